#include "typeset/paragraph.hpp"

#include "typeset/fonts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace playproof::typeset {
namespace {

double share_before(Align align, bool right_to_left) {
    if (align == Align::centre) return 0.5;
    if (align == Align::start || align == Align::justify) return right_to_left ? 1 : 0;
    return align == Align::right ? 1 : 0;
}

/// Makes the items of one line.
struct LineSetter {
    const TextStyle& style;
    Length size;
    const std::shared_ptr<const Origin>& origin;
    TextBlock::Line& line;

    void add_rule(Point from, Length width, Length thickness, const Brush& brush) const {
        const Path path = Path::line(from, {from.x + width, from.y});
        line.items.push_back({ShapeItem{path, {}, {brush, thickness}}, origin});
    }

    /// The digits are as small as the pip makes them, and lie on it by design.
    Item label_of(const BrokenText::Icon& icon, const Rect& box, Colour colour) const {
        const cairo_rectangle_t& ink = icon.label->ink;
        const double share = icon.pip->fill && !icon.pip->shows_icon ? 1 : 0.8;
        const Length letters =
            std::min(box.height * 0.8, box.width * 0.74 / std::max(ink.width, 0.01)) * share;
        const Point at{box.centre().x - letters * (ink.x + ink.width / 2),
                       box.centre().y - letters * (ink.y + ink.height / 2)};
        auto own = origin ? std::make_shared<Origin>(*origin) : nullptr;
        if (own) {
            own->allowed.insert(own->allowed.end(),
                                {Code::small_text, Code::overlapping_text, Code::hidden_text});
        }
        return {TextItem{icon.label, at, letters, colour}, std::move(own)};
    }

    void add_icon(const BrokenText::Icon& icon, Length middle) const {
        const Length height = size * style.icon_scale * icon.lettering.scale;
        const Rect box{line.left + size * icon.x, middle - height / 2, size * icon.width, height};
        const Colour colour =
            icon.colour.value_or(style.icon_colour.value_or(style.colour.average()));
        Items parts;
        const Pip* pip = icon.pip.get();
        if (pip && pip->fill) {
            const Stroke rim{mix(*pip->fill, black, 0.45), height * 0.04};
            parts.push_back(
                {ShapeItem{Path::ellipse(box.grown(height * -0.02)), *pip->fill, rim}, origin});
        }
        if (!pip || pip->shows_icon) {
            ImageItem image{icon.picture, box, colour, {}, true};
            if (style.vertical || (pip && pip->fill))
                image.box =
                    contained(icon.picture, box.grown(pip && pip->fill ? height * -0.16 : Length()))
                        .bounds();
            parts.push_back({std::move(image), origin});
        }
        if (icon.label) {
            const Colour on_icon = colour.luminance() < 0.3 ? white : black;
            parts.push_back(label_of(icon, box, pip->text_colour.value_or(on_icon)));
        }
        if (style.vertical)
            parts = {{GroupItem{std::move(parts), Transform::turn(-90, box.centre())}, origin}};
        std::ranges::move(parts, std::back_inserter(line.items));
    }

    void add(const BrokenText::Line& source, Length middle, Length cap_height) const {
        if (source.glyphs->ink.width > 0) {
            const TextItem text{
                source.glyphs, {line.left, line.baseline}, size, style.colour, style.outline};
            line.items.push_back({text, origin});
        }
        for (const BrokenText::Icon& icon : source.icons) {
            const Length below_middle =
                cap_height * (source.height.scale - icon.lettering.scale) / 2;
            add_icon(icon, middle + below_middle - size * icon.lettering.rise);
        }
        for (const BrokenText::Rule& rule : source.rules) {
            add_rule({line.left + size * rule.x, line.baseline + size * rule.y}, size * rule.width,
                     size * rule.thickness, rule.colour ? Brush(*rule.colour) : style.colour);
        }
        for (const BrokenText::Link& link : source.links) {
            const Rect box{line.left + size * link.x, line.top, size * link.width,
                           line.bottom - line.top};
            line.items.push_back({ShapeItem{Path::rectangle(box)},
                                  std::make_shared<const Origin>(Origin{.link = link.target})});
        }
    }
};

} // namespace

Paragraph::Paragraph(Fonts& fonts, RichText text, TextStyle style)
    : fonts_(&fonts), text_(std::move(text)), style_(std::move(style)),
      needs_planner_(style_.hyphenate || std::ranges::any_of(text_, [](const Span& span) {
                         return span.role != Span::Role::words;
                     })) {}

void Paragraph::flow_in(Outline outline) {
    outline_ = std::move(outline);
    planned_.clear();
}

BrokenText& Paragraph::planned(Length size, double limit) {
    const auto [known, is_new] = planned_.try_emplace({size, limit, style_.split_words});
    if (!is_new) return known->second;
    const LinePlanner& planner =
        planners_.try_emplace(style_.split_words, *fonts_, text_, style_).first->second;
    const LinePlanner::Outline outline = [&](double middle) {
        const auto [left, right] = outline_(size * (middle - 0.5), size * (middle + 0.55));
        return Margins{left / size, right / size};
    };
    return known->second = planner.plan(style_, limit, style_.paragraph_gap / size,
                                        outline_ ? outline : nullptr);
}

BrokenText& Paragraph::broken(Length size, Length width) {
    constexpr double rounding = 1e-4;
    const double limit = style_.wrap ? std::max(0.0, width / size) + rounding
                                     : std::numeric_limits<double>::infinity();
    if (needs_planner_ || outline_) return planned(size, std::max(0.0, width / size) + rounding);
    for (BrokenText& earlier : tried_) {
        if (earlier.splits_words != style_.split_words) continue;
        if (limit >= std::min(earlier.width, earlier.widest_limit) &&
            limit <= earlier.widest_limit) {
            return earlier;
        }
    }
    return tried_.emplace_back(break_lines(*fonts_, text_, style_, limit));
}

Length Paragraph::balanced_width(Length size, Length width) {
    const std::size_t lines = broken(size, width).lines.size();
    if (std::isinf(broken(size, width).widest_limit) || style_.split_words || outline_)
        return width;
    Length too_narrow = width / 2;
    while (width - too_narrow > size) {
        const Length middle = (too_narrow + width) / 2;
        const BrokenText& text = broken(size, middle);
        const bool will_do = text.lines.size() == lines && size * text.width <= middle;
        (will_do ? width : too_narrow) = middle;
    }
    return width;
}

Size Paragraph::measure(Length size, Length width) {
    const BrokenText& text = broken(size, width);
    Length height;
    for (const BrokenText::Line& line : text.lines) {
        height += size * (line.skipped + line.height.pitch) +
                  (line.follows_typed_break ? style_.paragraph_gap : Length());
    }
    return {size * text.width, height};
}

TextBlock Paragraph::set(Length size, Point at, Length width,
                         const std::shared_ptr<const Origin>& origin) {
    BrokenText& text = broken(size, is_balanced_ ? balanced_width(size, width) : width);
    for (BrokenText::Line& line : text.lines) {
        if (!line.glyphs) shape_line(*fonts_, style_, line, text);
    }
    TextBlock block{.width = size * text.width,
                    .cap_height = size * text.cap_height,
                    .missing_glyphs = text.missing_glyphs,
                    .font_is_missing = fonts_->choose(style_.font, style_.language).is_missing};
    for (const BrokenText::Line& source : text.lines) {
        TextBlock::Line& line = block.lines.emplace_back();
        line.top = at.y + block.height + size * source.skipped +
                   (source.follows_typed_break ? style_.paragraph_gap : Length());
        line.bottom = line.top + size * source.height.pitch;
        block.height = line.bottom - at.y;
        // Capitals and icons share the line's middle, whatever fonts it mixes.
        const Length middle = (line.top + size * source.height.headroom + line.bottom) / 2;
        line.baseline = middle + block.cap_height * source.height.scale / 2;
        const Length room = width - size * (source.left + source.right);
        line.width = source.is_divider ? room : size * source.width;
        line.left = at.x + size * source.left +
                    (room - line.width) * share_before(style_.align, source.right_to_left);
        const LineSetter setter{style_, size, origin, line};
        setter.add(source, middle, block.cap_height);
        if (!source.is_divider) continue;
        Colour faint = style_.colour.average();
        faint.alpha *= 0.45;
        setter.add_rule({line.left, middle}, room, size * 0.05,
                        style_.divider_colour.value_or(faint));
    }
    return block;
}

Item TextBlock::placed(Point at, std::size_t first, std::size_t count) const {
    GroupItem group;
    if (first >= lines.size()) return {group};
    group.transform = Transform::move({at.x, at.y - lines[first].top});
    for (std::size_t index = first; index < lines.size() && index - first < count; ++index) {
        group.items.insert(group.items.end(), lines[index].items.begin(), lines[index].items.end());
    }
    return {std::move(group)};
}

} // namespace playproof::typeset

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

} // namespace

Paragraph::Paragraph(Fonts& fonts, RichText text, TextStyle style)
    : fonts_(&fonts), text_(std::move(text)), style_(std::move(style)) {}

const BrokenText& Paragraph::broken(Length size, Length width) {
    constexpr double rounding = 1e-4;
    const double limit = style_.wrap ? std::max(0.0, width / size) + rounding
                                     : std::numeric_limits<double>::infinity();
    for (const BrokenText& earlier : tried_) {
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
    if (std::isinf(broken(size, width).widest_limit) || style_.split_words) return width;
    Length too_narrow = width / 2;
    while (width - too_narrow > size) {
        const Length middle = (too_narrow + width) / 2;
        const BrokenText& text = broken(size, middle);
        const bool will_do = text.lines.size() == lines && size * text.width <= middle;
        (will_do ? width : too_narrow) = middle;
    }
    return width;
}

double Paragraph::pitch(const BrokenText::Line& line) const {
    return line.icons.empty() ? style_.line_height
                              : std::max(style_.line_height, style_.icon_scale);
}

Size Paragraph::measure(Length size, Length width) {
    const BrokenText& text = broken(size, width);
    Length height;
    for (const BrokenText::Line& line : text.lines) {
        height += size * pitch(line) + (line.follows_typed_break ? style_.paragraph_gap : Length());
    }
    return {size * text.width, height};
}

TextBlock Paragraph::set(Length size, Point at, Length width,
                         const std::shared_ptr<const Origin>& origin) {
    const BrokenText& text = broken(size, is_balanced_ ? balanced_width(size, width) : width);
    TextBlock block{.width = size * text.width,
                    .cap_height = size * text.cap_height,
                    .missing_glyphs = text.missing_glyphs,
                    .font_is_missing = fonts_->choose(style_.font, style_.language).is_missing};
    for (const BrokenText::Line& source : text.lines) {
        TextBlock::Line& line = block.lines.emplace_back();
        line.top =
            at.y + block.height + (source.follows_typed_break ? style_.paragraph_gap : Length());
        line.bottom = line.top + size * pitch(source);
        block.height = line.bottom - at.y;
        // Capitals and icons share the line's middle, whatever fonts it mixes.
        const Length middle = (line.top + line.bottom) / 2;
        line.baseline = middle + block.cap_height / 2;
        line.width = size * source.width;
        line.left = at.x + (width - line.width) * share_before(style_.align, source.right_to_left);
        if (source.glyphs->ink.width > 0) {
            line.items.push_back({TextItem{source.glyphs,
                                           {line.left, line.baseline},
                                           size,
                                           style_.colour,
                                           style_.outline},
                                  origin});
        }
        for (const BrokenText::Icon& icon : source.icons) {
            const Length height = size * style_.icon_scale;
            const Rect box{line.left + size * icon.x, middle - height / 2, size * icon.width,
                           height};
            const Colour colour =
                icon.colour.value_or(style_.icon_colour.value_or(style_.colour.average()));
            line.items.push_back({ImageItem{icon.picture, box, colour, {}, true}, origin});
        }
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

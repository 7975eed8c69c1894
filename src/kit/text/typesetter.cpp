#include "kit/text/typesetter.hpp"

#include "base/text.hpp"
#include "kit/pages/title_band.hpp"

#include <algorithm>

namespace playproof::kit {
namespace {

constexpr Length list_indent = 5.5_mm;
constexpr Length box_padding = 3.5_mm;

std::string words_of(const typeset::RichText& text) {
    std::string words;
    for (const typeset::Span& span : text) words += span.icon ? "" : span.text;
    return std::string(trim(words));
}

bool runs_from_the_right(const std::string& language) {
    const std::string code = lower(language.substr(0, language.find_first_of("-_")));
    return std::ranges::count(split("ar ckb dv fa he ps sd ug ur yi", ' '), code) > 0;
}

face::Item unpainted(const Rect& box, face::Origin meaning) {
    face::Item item{.origin = std::make_shared<const face::Origin>(std::move(meaning))};
    std::get<face::ShapeItem>(item.what).path = face::Path::rectangle(box);
    return item;
}

void draw_page_foot(Drawing& drawing, Size page, const std::string& left,
                    const std::string& right) {
    const Rect area = text_area(page);
    const Rect foot{area.x, area.bottom() + 5_mm, area.width, 4_mm};
    const auto style = aligned(Theme::body(7_pt, Theme::muted), typeset::Align::left);
    drawing.fitted(plain(left), style, {foot.x, foot.y, foot.width * 0.85, foot.height});
    drawing.fitted(plain(right), aligned(style, typeset::Align::right), foot);
}

} // namespace

Rect text_area(Size page) {
    const Length side = std::min(page.width * 0.082, 24_mm);
    return {side, side * 0.95, page.width - side * 2, page.height - side * 1.95 - 5_mm};
}

Typesetter::Typesetter(const Kit& kit, Size page, int columns, std::string language, double scale)
    : kit_(kit), theme_(kit.settings), columns_{page, text_area(page), columns},
      language_(std::move(language)), size_((page.width < 170_mm ? 9_pt : 9.5_pt) * scale) {
    columns_.from_the_right = runs_from_the_right(language_);
}

Length Typesetter::width() const { return columns_.width() - box_padding * (box_start_ ? 2 : 0); }

typeset::TextStyle Typesetter::styled(typeset::TextStyle style) const {
    style.language = language_;
    if (columns_.from_the_right && style.align == typeset::Align::start) {
        style.align = typeset::Align::right;
    }
    style.icon_colour =
        style.colour.average() == Theme::ink ? theme_.accent : style.colour.average();
    return style;
}

typeset::TextBlock Typesetter::set(const typeset::RichText& text, typeset::TextStyle style,
                                   Length width) const {
    return set_text(kit_, text, styled(std::move(style)), width, place_);
}

std::size_t Typesetter::add_lines(const typeset::TextBlock& block, Length indent, Length space) {
    const std::size_t first = strips_.size();
    const std::size_t count = block.lines.size();
    for (std::size_t index = 0; index < count; ++index) {
        const auto& line = block.lines[index];
        // Neither the first line nor the last is left alone in a column.
        strips_.push_back({.height = line.bottom - line.top,
                           .items = {block.placed({indent, {}}, index, 1)},
                           .space = index == 0 ? space : Length(),
                           .keeps_next = count > 1 && (index == 0 || index + 2 == count)});
    }
    if (count == 0) strips_.push_back({.height = size_, .space = space});
    return first;
}

void Typesetter::title(const std::string& above, const typeset::RichText& text,
                       const std::string& below) {
    const Length band = columns_.area.width;
    if (const auto own =
            own_title_band(kit_, language_, columns_.area.size(), above, words_of(text), below)) {
        strips_.push_back({.height = own->size.height + 3_mm, .items = own->items, .spans = true});
        return;
    }
    const Length padding = band * 0.045;
    const Length inner = band - padding * 2;
    Drawing words(kit_);
    Length y = padding;
    const auto add = [&](const typeset::RichText& line, typeset::TextStyle style, Length after) {
        if (words_of(line).empty()) return;
        y += words.text(line, styled(std::move(style)), {padding, y}, inner) + after;
    };
    const Length size = std::min(band / 17, 30_pt) * (words_of(text).size() > 32 ? 0.8 : 1);
    add(plain(above), Theme::label(theme_.on_solid), 1.5_mm);
    add(text, theme_.display(size, theme_.on_solid), 1.5_mm);
    add(plain(below), Theme::body(size_, theme_.on_solid), 1_mm);
    const Rect box{{}, {}, band, y + padding - 1.5_mm};
    Drawing drawing(kit_);
    drawing.fill(face::Path::rectangle(box, 2.5_mm), theme_.solid);
    drawing.stroke(face::Path::rectangle(box, 2.5_mm), theme_.accent, 0.3_mm);
    drawing.add(words.take());
    strips_.push_back({.height = box.height + 3_mm, .items = drawing.take(), .spans = true});
}

void Typesetter::heading(int level, const typeset::RichText& text) {
    const bool is_major = level <= 2;
    const auto style = is_major ? theme_.display(size_ * (level == 1 ? 1.8 : 1.45), theme_.accent)
                                : Theme::strong(size_ * (level == 3 ? 1.1 : 1), theme_.accent);
    const typeset::TextBlock block = set(text, style, width());
    Drawing drawing(kit_);
    drawing.add({block.placed({})});
    Length height = block.height;
    if (is_major) {
        drawing.line({{}, height + 0.8_mm}, {width(), height + 0.8_mm}, theme_.accent, 0.25_mm);
        height += 1.4_mm;
    }
    strips_.push_back({height, drawing.take(), is_major ? 6_mm : 4_mm, true});
    if (level <= 3) strips_.back().bookmark = {.title = words_of(text), .depth = level};
}

void Typesetter::anchor(const std::string& name) {
    Strip& strip = strips_.back();
    strip.items.push_back(unpainted({{}, {}, width(), strip.height}, {.anchor = name}));
}

void Typesetter::contents_line(int depth, const typeset::RichText& text, const std::string& anchor,
                               std::size_t page) {
    constexpr Length number_room = 9_mm;
    const Length indent = list_indent * depth;
    const bool mirrors = columns_.from_the_right;
    const auto style = depth == 0 ? Theme::strong(size_) : Theme::body(size_);
    const typeset::TextBlock words = set(text, style, width() - indent - number_room);
    if (words.lines.empty()) return;
    const auto side = mirrors ? typeset::Align::left : typeset::Align::right;
    const typeset::TextBlock number =
        set(plain(std::to_string(page + 1)), aligned(style, side), width());
    const auto& last = words.lines.back();
    const Length x = mirrors ? number_room : indent;
    const Length from = mirrors ? number.width : x + last.left + last.width;
    const Length to = mirrors ? x + last.left : width() - number.width;
    Drawing drawing(kit_);
    drawing.add({words.placed({x, {}}), number.placed({{}, last.top}),
                 unpainted({{}, {}, width(), words.height}, {.link = '#' + anchor})});
    drawing.stroke(face::Path::line({from + 1.5_mm, last.baseline}, {to - 1.5_mm, last.baseline}),
                   Theme::muted, 0.2_mm, {0.2_mm, 0.9_mm});
    add_drawing(drawing.take(), words.height, depth == 0 ? 1.2_mm : Length());
}

void Typesetter::paragraph(const typeset::RichText& text, int depth, const std::string& marker) {
    const Length indent = std::min(list_indent * depth, width() / 2);
    const bool after_heading = !strips_.empty() && strips_.back().bookmark;
    const Length space = after_heading || !marker.empty() ? 1.2_mm : 2.2_mm;
    const std::size_t first = add_lines(set(text, Theme::body(size_), width() - indent),
                                        columns_.from_the_right ? Length() : indent, space);
    if (marker.empty()) return;
    typeset::TextStyle style = aligned(Theme::strong(size_, theme_.accent), typeset::Align::left);
    style.wrap = style.split_words = false;
    const bool mirrors = columns_.from_the_right;
    // A number's full stop stands between it and the text.
    const bool turns = mirrors && marker.ends_with('.');
    const typeset::TextBlock sign =
        set(plain(turns ? '.' + marker.substr(0, marker.size() - 1) : marker), style, list_indent);
    const Length x = mirrors ? width() - indent + 1.8_mm : indent - sign.width - 1.8_mm;
    strips_[first].items.push_back(sign.placed({x, {}}));
}

void Typesetter::rule() {
    Drawing drawing(kit_);
    drawing.line({{}, 1_mm}, {width(), 1_mm});
    add_drawing(drawing.take(), 2_mm, 3_mm);
}

void Typesetter::add_drawing(face::Items items, Length height, Length space) {
    strips_.push_back({height, std::move(items), space});
}

void Typesetter::begin_box() {
    box_start_ = strips_.size();
    // Pictures just before an example belong to it.
    if (figures_end_ == strips_.size() && figures_end_ > box_end_ + 1)
        strips_.back().keeps_next = true;
}

void Typesetter::end_box() {
    const std::size_t first = *box_start_;
    box_start_.reset();
    box_end_ = strips_.size();
    Length whole;
    for (const Strip& strip : std::span(strips_).subspan(first))
        whole += strip.space + strip.height;
    const bool stays_whole =
        strips_.size() - first < 12 || (figures_end_ > first && whole < columns_.area.height * 0.8);
    for (std::size_t index = first; index < strips_.size(); ++index) {
        Strip& strip = strips_[index];
        const bool is_last = index + 1 == strips_.size();
        const Length above = index == first ? 2.2_mm : strip.space;
        const Length height = above + strip.height + (is_last ? 2.2_mm : Length());
        // Reaching under the strip before leaves no hairline between them on a screen.
        const Length seam = index == first ? Length() : 0.15_mm;
        Drawing drawing(kit_);
        drawing.fill(face::Path::rectangle({{}, -seam, width(), height + seam}), theme_.tint);
        const Length bar = columns_.from_the_right ? width() - 0.8_mm : Length();
        drawing.fill(face::Path::rectangle({bar, -seam, 0.8_mm, height + seam}), theme_.accent);
        drawing.add(std::move(strip.items), face::Transform::move({box_padding + 0.4_mm, above}));
        strip.items = drawing.take();
        strip.height = height;
        strip.space = index == first ? 3_mm : Length();
        strip.keeps_next = !is_last && (strip.keeps_next || stays_whole);
        strip.header = nullptr;
    }
}

void Typesetter::span_headings() {
    for (auto strip = strips_.rbegin(); strip != strips_.rend() && strip->bookmark; ++strip) {
        strip->spans = true;
    }
}

KitPart Typesetter::finish(const std::string& name) {
    Pagination pagination = paginate(strips_, columns_);
    KitPart part{.bookmarks = std::move(pagination.bookmarks)};
    for (face::Items& items : pagination.pages) {
        Drawing drawing(kit_);
        drawing.add(std::move(items));
        const std::string number = std::to_string(part.pages.size() + 1);
        draw_page_foot(drawing, columns_.page, name, pagination.pages.size() > 1 ? number : "");
        part.pages.push_back(drawing.page(columns_.page));
    }
    if (part.pages.size() > 1) part.sides = sheet::Sides::duplex;
    return part;
}

} // namespace playproof::kit

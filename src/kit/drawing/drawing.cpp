#include "kit/drawing/drawing.hpp"

#include "base/text.hpp"
#include "layout/fan.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::kit {

namespace {

constexpr const char* strong_font = "Noto Sans Bold";

} // namespace

Theme::Theme(const Settings& settings)
    : heading_font(settings.heading_font), accent(settings.accent) {
    while (face::contrast(accent, face::white) < 4.5) accent = mix(accent, face::black, 0.08);
    tint = mix(settings.accent, face::white, settings.low_ink ? 0.97 : 0.91);
    solid = settings.low_ink ? face::white : accent;
    on_solid = settings.low_ink ? accent : face::white;
}

typeset::TextStyle Theme::body(Length size, face::Colour colour) {
    return {.size = size, .colour = colour, .line_height = 1.38, .split_words = true};
}

typeset::TextStyle Theme::strong(Length size, face::Colour colour) {
    typeset::TextStyle style = body(size, colour);
    style.font = strong_font;
    return style;
}

typeset::TextStyle Theme::display(Length size, face::Colour colour) const {
    typeset::TextStyle style = body(size, colour);
    style.font = heading_font;
    style.line_height = 1.18;
    return style;
}

typeset::TextStyle Theme::label(face::Colour colour) {
    typeset::TextStyle style = strong(7.5_pt, colour);
    style.letter_spacing = 0.06;
    return style;
}

/// Embedding a second Han font costs tens of megabytes of memory: too much for headings.
std::string font_in(const std::string& font, const std::string& language) {
    const std::string script = split(language, '-').front();
    const bool is_han = script == "ja" || script == "zh" || script == "ko";
    return is_han && font.starts_with("Noto Serif") ? strong_font : font;
}

typeset::TextStyle aligned(typeset::TextStyle style, typeset::Align align) {
    style.align = align;
    return style;
}

typeset::RichText plain(std::string text) { return {{.text = std::move(text)}}; }

typeset::TextBlock set_text(const Kit& kit, const typeset::RichText& text,
                            const typeset::TextStyle& style, Length width, const Place& place) {
    typeset::TextStyle in_language = style;
    if (style.language.empty()) in_language.language = kit.language();
    in_language.font = font_in(style.font, in_language.language);
    typeset::TextBlock block = kit.composer.set(text, in_language, std::max(width, 1_mm));
    if (block.font_is_missing) {
        kit.diagnostics.error(
            Code::missing_font,
            fmt::format("there is no font \"{}\" for the kit", in_language.font),
            style.font == kit.settings.heading_font ? kit.settings.heading_font_place : Place(),
            "install it, or put its file in the game's fonts folder");
    }
    if (!block.missing_glyphs.empty()) {
        kit.diagnostics.error(Code::missing_glyph,
                              fmt::format("no font has {}, which the kit would print",
                                          listed(block.missing_glyphs, "or")),
                              place.source ? place : kit.game.place,
                              "put a font that has it in the game's fonts folder, or remove it");
    }
    return block;
}

Length Drawing::text(const typeset::RichText& text, const typeset::TextStyle& style, Point at,
                     Length width) {
    const typeset::TextBlock block = set_text(kit_, text, style, width);
    items_.push_back(block.placed(at));
    return block.height;
}

void Drawing::fitted(const typeset::RichText& text, typeset::TextStyle style, Rect box) {
    style.split_words = false;
    typeset::TextBlock block = set_text(kit_, text, style, box.width);
    while (!sheet::fits({block.width, block.height}, box.size()) && style.size > 1_pt) {
        style.size = style.size * 0.93;
        block = set_text(kit_, text, style, box.width);
    }
    items_.push_back(block.placed({box.x, box.y + (box.height - block.height) / 2}));
}

void Drawing::fill(face::Path path, face::Colour colour) {
    items_.push_back({face::ShapeItem{std::move(path), colour}});
}

void Drawing::stroke(face::Path path, face::Colour colour, Length width,
                     std::vector<Length> dashes) {
    items_.push_back({face::ShapeItem{std::move(path), {}, {colour, width, std::move(dashes)}}});
}

void Drawing::line(Point from, Point to, face::Colour colour, Length width) {
    stroke(face::Path::line(from, to), colour, width);
}

void Drawing::cut_line(const face::Path& path) {
    if (path.empty()) return;
    stroke(path, face::white, 0.3_mm);
    stroke(path, Theme::ink, 0.12_mm);
}

void Drawing::component(const face::FacePtr& face, const face::Transform& transform) {
    std::ranges::move(layout::pictured(face, transform, Theme::muted), std::back_inserter(items_));
}

void Drawing::add(face::Items items, const face::Transform& transform, face::Path clip) {
    items_.push_back({face::GroupItem{std::move(items), transform, std::move(clip)}});
}

face::FacePtr Drawing::face(Size size) {
    return std::make_shared<const face::Face>(face::Face{.size = size, .items = take()});
}

face::Transform centred_on(Size size, Point place, double degrees, double scale) {
    using face::Transform;
    return Transform::move({size.width / -2, size.height / -2})
        .then(Transform::scale(scale, scale))
        .then(Transform::turn(degrees))
        .then(Transform::move(place));
}

} // namespace playproof::kit

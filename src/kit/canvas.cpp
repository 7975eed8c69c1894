#include "kit/canvas.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace playproof::kit {

namespace {

constexpr const char* strong_font = "Noto Sans Bold";

} // namespace

Look::Look(const Settings& settings)
    : heading_font(settings.heading_font), accent(settings.accent) {
    while (layout::contrast(accent, layout::white) < 4.5) accent = mix(accent, layout::black, 0.08);
    tint = mix(settings.accent, layout::white, settings.low_ink ? 0.97 : 0.91);
    solid = settings.low_ink ? layout::white : accent;
    on_solid = settings.low_ink ? accent : layout::white;
}

layout::TextStyle Look::body(Length size, layout::Colour colour) {
    return {.size = size, .colour = colour, .line_height = 1.38, .split_words = true};
}

layout::TextStyle Look::strong(Length size, layout::Colour colour) {
    layout::TextStyle style = body(size, colour);
    style.font = strong_font;
    return style;
}

layout::TextStyle Look::display(Length size, layout::Colour colour) const {
    layout::TextStyle style = body(size, colour);
    style.font = heading_font;
    style.line_height = 1.18;
    return style;
}

layout::TextStyle Look::label(layout::Colour colour) {
    layout::TextStyle style = strong(7.5_pt, colour);
    style.letter_spacing = 0.06;
    return style;
}

layout::TextStyle aligned(layout::TextStyle style, layout::Align align) {
    style.align = align;
    return style;
}

layout::RichText plain(std::string text) { return {{.text = std::move(text)}}; }

layout::TextBlock set_text(const Job& job, const layout::RichText& text,
                           const layout::TextStyle& style, Length width, const Place& place) {
    layout::TextStyle in_language = style;
    if (style.language.empty()) in_language.language = job.language();
    // Embedding a second Han font costs tens of megabytes of memory: too much for headings.
    const std::string script = split(in_language.language, '-').front();
    if (style.font.starts_with("Noto Serif") &&
        (script == "ja" || script == "zh" || script == "ko")) {
        in_language.font = strong_font;
    }
    layout::TextBlock block = job.composer.set(text, in_language, std::max(width, 1_mm));
    if (block.font_is_missing) {
        job.diagnostics.error(
            Code::missing_font,
            fmt::format("there is no font \"{}\" for the kit", in_language.font),
            style.font == job.settings.heading_font ? job.settings.heading_font_place : Place(),
            "install it, or put its file in the game's fonts folder");
    }
    if (!block.missing_glyphs.empty()) {
        job.diagnostics.error(Code::missing_glyph,
                              fmt::format("no font has {}, which the kit would print",
                                          listed(block.missing_glyphs, "or")),
                              place.source ? place : job.game.place,
                              "put a font that has it in the game's fonts folder, or remove it");
    }
    return block;
}

Length Canvas::text(const layout::RichText& text, const layout::TextStyle& style, Point at,
                    Length width) {
    const layout::TextBlock block = set_text(job_, text, style, width);
    items_.push_back(block.placed(at));
    return block.height;
}

void Canvas::fitted(const layout::RichText& text, layout::TextStyle style, Rect box) {
    style.split_words = false;
    layout::TextBlock block = set_text(job_, text, style, box.width);
    while (!sheet::fits({block.width, block.height}, box.size()) && style.size > 1_pt) {
        style.size = style.size * 0.93;
        block = set_text(job_, text, style, box.width);
    }
    items_.push_back(block.placed({box.x, box.y + (box.height - block.height) / 2}));
}

void Canvas::fill(layout::Path path, layout::Colour colour) {
    items_.push_back({layout::ShapeItem{std::move(path), colour}});
}

void Canvas::stroke(layout::Path path, layout::Colour colour, Length width,
                    std::vector<Length> dashes) {
    items_.push_back({layout::ShapeItem{std::move(path), {}, {colour, width, std::move(dashes)}}});
}

void Canvas::line(Point from, Point to, layout::Colour colour, Length width) {
    stroke(layout::Path::line(from, to), colour, width);
}

void Canvas::icon(std::string_view name, Rect box, layout::Colour colour) {
    if (auto picture = job_.composer.icon(name)) {
        items_.push_back(layout::contained(std::move(picture), box, colour));
    }
}

void Canvas::component(const layout::FacePtr& face, const layout::Transform& transform) {
    const Length radius = face->shape == Shape::card ? 3_mm : Length();
    const auto outline =
        layout::cut_outline(face->shape, face->trim(), {}, radius).transformed(transform);
    fill(outline, layout::white);
    items_.push_back({layout::FaceItem{face, transform, {}, radius}});
    stroke(outline, Look::muted, 0.15_mm);
}

void Canvas::add(layout::Items items, const layout::Transform& transform, layout::Path clip) {
    items_.push_back({layout::GroupItem{std::move(items), transform, std::move(clip)}});
}

layout::FacePtr Canvas::face(Size size) {
    return std::make_shared<const layout::Face>(layout::Face{.size = size, .items = take()});
}

layout::Transform centred_on(Size size, Point place, double degrees, double scale) {
    using layout::Transform;
    return Transform::move({size.width / -2, size.height / -2})
        .then(Transform::scale(scale, scale))
        .then(Transform::turn(degrees))
        .then(Transform::move(place));
}

} // namespace playproof::kit

#include "preflight/face_check.hpp"

#include "base/text.hpp"
#include "face/shaped_line.hpp"
#include "layout/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::preflight {
namespace {

constexpr Length smallest_text = 6_pt;
constexpr double least_dpi = 300;
/// A letter's overhang, or the difference between 3 mm and 1/8 in, is no fault.
constexpr Length leeway = 0.25_mm;
/// What ends this near the cut was meant to reach it.
constexpr Length near_the_cut = 0.6_mm;

bool is_for_reading(const Leaf& leaf) {
    const auto* text = std::get_if<TextItem>(&leaf.item->what);
    if (!text || !leaf.item->origin || leaf.item->origin->is_decoration) return false;
    const bool is_faint =
        leaf.opacity * std::max(text->fill.average().alpha, text->outline.brush.average().alpha) <
        0.5;
    return !is_faint || text->size < 24_pt;
}

/// The box round a line's marks as it lies on the face, which may be at a slant.
Path ink_outline(const Leaf& leaf, Length margin) {
    const Rect ink = std::get<TextItem>(leaf.item->what).ink();
    return Path::rectangle(ink.grown(std::max(margin, -std::min(ink.width, ink.height) * 0.45)))
        .transformed(leaf.transform);
}

/// A notch in the cut can lie between two corners that are both inside it.
std::vector<Point> spots_along(const std::vector<Point>& corners) {
    constexpr int steps = 24;
    std::vector<Point> spots;
    Point from = corners.back();
    for (const Point to : corners) {
        for (int step = 0; step < steps; ++step) {
            spots.push_back(
                {from.x + (to.x - from.x) * step / steps, from.y + (to.y - from.y) * step / steps});
        }
        from = to;
    }
    return spots;
}

/// Two convex outlines are apart if all of one lies beyond a side of either.
bool has_a_side_between(const std::vector<Point>& a, const std::vector<Point>& b) {
    for (std::size_t index = 0; index < a.size(); ++index) {
        const Point from = a[index];
        const Point to = a[(index + 1) % a.size()];
        const auto side = [&](Point point) {
            return (to.x - from.x).pt() * (point.y - from.y).pt() -
                   (to.y - from.y).pt() * (point.x - from.x).pt();
        };
        const double inside = side(a[(index + 2) % a.size()]);
        if (std::ranges::all_of(b, [&](Point point) { return side(point) * inside <= 0; }))
            return true;
    }
    return false;
}

bool letters_collide(const Leaf& a, const Leaf& b) {
    if (!overlap(a.bounds, b.bounds)) return false;
    // One line's descenders may reach among the next one's ascenders without touching them.
    const auto core = [](const Leaf& leaf) {
        return ink_outline(leaf, std::get<TextItem>(leaf.item->what).size * -0.08).points;
    };
    return !has_a_side_between(core(a), core(b)) && !has_a_side_between(core(b), core(a));
}

/// An image, or one tile of the texture that fills a shape or letters.
std::optional<ImageItem> picture_in(const Item& item) {
    if (const auto* image = std::get_if<ImageItem>(&item.what)) return *image;
    const auto* shape = std::get_if<ShapeItem>(&item.what);
    const Brush& fill = shape ? shape->fill : std::get<TextItem>(item.what).fill;
    if (!fill.texture) return std::nullopt;
    return ImageItem{fill.texture, {{}, {}, fill.to.x - fill.from.x, fill.to.y - fill.from.y}};
}

bool is_all_emoji(const TextItem& text) {
    return std::ranges::all_of(text.line->runs, [](const GlyphRun& run) {
        return run.font->has_colour || run.ink.width <= 0;
    });
}

} // namespace

bool is_cut_off(const Leaf& text) {
    const Rect whole =
        text.transform.apply(std::get<TextItem>(text.item->what).ink()).grown(-leeway);
    return text.bounds.width < whole.width || text.bounds.height < whole.height;
}

bool lies_within(const Rect& box, const Path& outline) {
    const std::array<Point, 4> corners{
        {{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}}};
    return outline.contains_all(corners);
}

FaceCheck::FaceCheck(const Face& face, render::Painter& painter, Diagnostics& findings)
    : face_(face), painter_(painter), findings_(findings), leaves_(face::leaves(face)) {
    for (const Leaf& leaf : leaves_) {
        if (is_for_reading(leaf)) texts_.push_back(&leaf);
    }
}

void FaceCheck::report(const Origin& origin, Severity severity, Code code, std::string message,
                       std::string hint) {
    std::string key = name_of(code) + origin.place.to_text() + origin.field;
    if (std::ranges::find(reported_, key) != reported_.end()) return;
    reported_.push_back(std::move(key));
    // Where text overflows, all else that is wrong with it follows from that.
    const bool overflows = std::ranges::any_of(
        face_.findings, [](const Diagnostic& each) { return each.code == Code::text_overflow; });
    if (overflows && (code == Code::outside_safe_zone || code == Code::overlapping_text ||
                      code == Code::hidden_text || code == Code::text_overflow))
        return;
    if (auto finding =
            layout::finding_at(origin, severity, code, std::move(message), std::move(hint))) {
        findings_.add(std::move(*finding));
    }
}

void FaceCheck::warn(const Leaf& leaf, Code code, std::string message, std::string hint) {
    report(*leaf.item->origin, Severity::warning, code, std::move(message), std::move(hint));
}

void FaceCheck::run(Length bleed, Length safe) {
    const Length margin = safe_margin_of(face_.size, safe);
    const Path safe_zone = cut_outline(face_.shape, face_.trim(), leeway - margin);
    for (const Leaf* text : texts_) check_text(*text, safe_zone, margin);
    for (const Leaf& leaf : leaves_) {
        if (!leaf.item->origin) continue;
        check_symbol(leaf);
        check_resolution(leaf);
        check_profile(leaf);
        // Finding out may mean drawing it, which is wasted where the finding is allowed.
        if (bleed > Length() &&
            std::ranges::count(leaf.item->origin->allowed, Code::short_bleed) == 0)
            check_bleed(leaf, bleed);
    }
    check_overlaps();
    check_masks();
    for (const Leaf* text : texts_) {
        if (!is_all_emoji(std::get<TextItem>(text->item->what))) check_contrast(*text);
        check_cover(*text);
    }
}

void FaceCheck::check_text(const Leaf& leaf, const Path& safe_zone, Length safe) {
    const auto& text = std::get<TextItem>(leaf.item->what);
    const Origin& origin = *leaf.item->origin;
    if (is_cut_off(leaf)) {
        report(origin, Severity::error, Code::text_overflow,
               layout::subject_of(origin) + " is cut off by the group that clips it",
               "move the text inside the group, or take it out of the group");
    }
    // Letters are round, and do not reach the corners of their box.
    const bool is_curved = !face_.shape.is_rectangular();
    std::vector<Point> corners = ink_outline(leaf, is_curved ? text.size * -0.08 : Length()).points;
    if (face_.shape.outline()) corners = spots_along(corners);
    if (!safe_zone.contains_all(corners)) {
        const bool is_cut = !cut_outline(face_.shape, face_.trim()).contains_all(corners);
        warn(leaf, Code::outside_safe_zone,
             layout::subject_of(origin) +
                 (is_cut ? " runs past the cut"
                         : " is outside the safe zone, where a cut may clip it"),
             fmt::format("keep text {} inside the edge; --guides draws the zone", to_text(safe)));
    }
    // Raised and lowered letters are meant to be small.
    double scale = 1;
    for (const GlyphRun& run : text.line->runs)
        scale = std::min(scale, run.rise == 0 ? run.scale : 1);
    if (const Length size = text.size * scale * leaf.transform.magnification();
        size < smallest_text - 0.05_pt) {
        warn(leaf, Code::small_text,
             fmt::format("{} is set at {}, too small to read", layout::subject_of(origin),
                         layout::in_points(size)),
             "print needs 6 pt or more: raise the size, or shorten text that shrinks to fit");
    }
}

/// Large or faint icons are ornament, and may run off the edge.
void FaceCheck::check_symbol(const Leaf& leaf) {
    const auto* image = std::get_if<ImageItem>(&leaf.item->what);
    const bool is_symbol = image && image->is_icon && leaf.opacity * image->colour.alpha >= 0.5 &&
                           leaf.bounds.width < std::min(face_.size.width, face_.size.height) / 2;
    if (!is_symbol && !leaf.item->origin->is_qr_code) return;
    // An icon seldom reaches the corners of its box.
    const Length slack =
        is_symbol ? std::min(leaf.bounds.width, leaf.bounds.height) * 0.15 : Length();
    if (lies_within(leaf.bounds, Path::rectangle(face_.trim().grown(leeway))) &&
        (!face_.shape.outline() ||
         lies_within(leaf.bounds.grown(-slack), cut_outline(face_.shape, face_.trim(), leeway))))
        return;
    warn(leaf, Code::outside_safe_zone,
         layout::subject_of(*leaf.item->origin) + " runs past the cut",
         "move it onto the card; if it is ornament, give it allow = [\"outside-safe-zone\"]");
}

void FaceCheck::check_resolution(const Leaf& leaf) {
    const std::optional<ImageItem> image = picture_in(*leaf.item);
    if (!image || image->picture->format == Picture::Format::svg || image->picture->pdf) return;
    const Picture& picture = *image->picture;
    const Size printed{image->box.width * leaf.transform.magnification(),
                       image->box.height * leaf.transform.magnification()};
    const double dpi =
        std::min(picture.width / printed.width.in(), picture.height / printed.height.in());
    // Art made for a printer's template is a few pixels short of another's.
    if (dpi >= least_dpi * 0.985) return;
    warn(leaf, Code::low_resolution,
         fmt::format("\"{}\" prints at {:.0f} dpi, so it will look blurred", picture.path.string(),
                     dpi),
         fmt::format("it has {:g} x {:g} pixels; 300 dpi at this size needs {:.0f} x {:.0f}",
                     picture.width, picture.height,
                     std::ceil(printed.width.in() * least_dpi - 0.01),
                     std::ceil(printed.height.in() * least_dpi - 0.01)));
}

void FaceCheck::check_profile(const Leaf& leaf) {
    const auto* image = std::get_if<ImageItem>(&leaf.item->what);
    if (!image || image->tint || image->picture->profile_fault.empty()) return;
    warn(leaf, Code::bad_profile,
         fmt::format("\"{}\" {}, so its colours may print wrongly", image->picture->path.string(),
                     image->picture->profile_fault),
         "export the picture again, with its profile or converted to sRGB");
}

void FaceCheck::check_bleed(const Leaf& leaf, Length bleed) {
    const auto* shape = std::get_if<ShapeItem>(&leaf.item->what);
    const auto* image = std::get_if<ImageItem>(&leaf.item->what);
    const Colour fill = shape ? shape->fill.average() : black;
    const bool is_paper = fill == white && &leaf == leaves_.data();
    if ((!shape && (!image || image->is_icon)) || fill.alpha == 0 || is_paper) return;

    const Rect& box = leaf.bounds;
    constexpr Length rim = 0.6_mm;
    const std::tuple<const char*, Length, Rect> edges[] = {
        {"left", -box.x, {box.x, box.y, rim, box.height}},
        {"right", box.right() - face_.size.width, {box.right() - rim, box.y, rim, box.height}},
        {"top", -box.y, {box.x, box.y, box.width, rim}},
        {"bottom", box.bottom() - face_.size.height, {box.x, box.bottom() - rim, box.width, rim}}};
    std::vector<std::string> sides;
    for (const auto& [side, reach, strip] : edges) {
        const bool falls_short =
            reach > -near_the_cut && reach < std::min(bleed, full_bleed) - leeway;
        if (falls_short && (shape || has_paint(leaf, strip))) sides.emplace_back(side);
    }
    // A dot or a star that happens to end near the cut is no background.
    const bool is_ornament =
        shape && shape->path.points.size() > 4 &&
        std::max(box.width, box.height) < std::min(face_.size.width, face_.size.height) / 2;
    if (sides.empty() || is_ornament) return;
    Origin element = *leaf.item->origin;
    element.field.clear();
    element.field_place = {};
    report(element, Severity::warning, Code::short_bleed,
           fmt::format("{} stops short of the bleed at the {}, so a cut that is slightly off will "
                       "show its edge",
                       layout::subject_of(element), listed(sides, "and")),
           fmt::format("write {} = \"bleed\" in its box, or box = \"bleed\" for all four sides",
                       sides.front()));
}

void FaceCheck::check_overlaps() {
    const auto allows = [](const Leaf* leaf) {
        return std::ranges::find(leaf->item->origin->allowed, Code::overlapping_text) !=
               leaf->item->origin->allowed.end();
    };
    for (std::size_t later = 1; later < texts_.size(); ++later) {
        for (const Leaf* earlier : std::span(texts_).first(later)) {
            const Leaf& leaf = *texts_[later];
            if (earlier->item->origin == leaf.item->origin || !letters_collide(*earlier, leaf) ||
                allows(earlier))
                continue;
            warn(leaf, Code::overlapping_text,
                 fmt::format("{} overlaps {}", layout::subject_of(*leaf.item->origin),
                             layout::subject_of(*earlier->item->origin)),
                 "move or shrink one of the boxes, or put both in a group");
            break;
        }
    }
}

} // namespace playproof::preflight

#include "render/painter.hpp"

#include "render/glyphs.hpp"

#include <algorithm>

namespace playproof::render {
namespace {

using namespace face;

constexpr Colour low_ink_line = Colour::rgb(0x707070);
constexpr double low_ink_art = 0.16;
/// Low ink keeps a dark shape filled up to this size: it is a pip or a bullet, and says something.
constexpr Length largest_pip = 3.5_mm;

void apply(cairo_t* context, const Transform& map) {
    const cairo_matrix_t matrix{map.xx, map.yx, map.xy, map.yy, map.shift.x.pt(), map.shift.y.pt()};
    cairo_transform(context, &matrix);
}

bool covers(const Rect& outer, const Rect& inner) {
    return outer.x <= inner.x && outer.y <= inner.y && outer.right() >= inner.right() &&
           outer.bottom() >= inner.bottom();
}

/// One call of `paint`. Copies of it carry what changes on the way down the items.
struct Pass {
    cairo_t* context;
    Pictures& pictures;
    const PaintOptions& options;
    const Painter::Filter* wanted = nullptr;
    bool low_ink = false;
    /// With low ink, a picture that covers this is a background, and is left out.
    std::optional<Rect> backdrop;

    void draw(const Items& items) const {
        for (const Item& item : items) {
            const bool is_leaf = !std::holds_alternative<GroupItem>(item.what) &&
                                 !std::holds_alternative<FaceItem>(item.what) &&
                                 !std::holds_alternative<DeferredItems>(item.what);
            if (is_leaf && wanted && !(*wanted)(item)) continue;
            Pass inner = *this;
            if (low_ink && item.origin) {
                if (item.origin->low_ink == LowInk::hide || item.origin->is_decoration) continue;
                inner.low_ink = item.origin->low_ink == LowInk::convert;
            }
            std::visit([&](const auto& what) { inner.draw(what); }, item.what);
        }
    }

    void draw_plainly(const ShapeItem& shape) const {
        if (!shape.fill.empty()) {
            trace(context, shape.path);
            use_brush(context, shape.fill);
            cairo_fill(context);
        }
        if (shape.stroke.brush.empty()) return;
        trace(context, shape.path);
        stroke_path(context, shape.stroke);
    }

    void draw(const ShapeItem& shape) const {
        if (!low_ink) return draw_plainly(shape);
        const Colour fill = shape.fill.average();
        // A wash or a shadow is only decoration.
        if (fill.alpha < 0.55 && shape.stroke.brush.average().alpha < 0.3) return;
        const Rect box = shape.path.bounds();
        const bool is_pip = std::max(box.width, box.height) <= largest_pip && fill.alpha > 0.55 &&
                            fill.luminance() < 0.7;
        const bool is_background = backdrop && covers(box, *backdrop);
        draw_plainly({shape.path,
                      fill.alpha < 0.55 ? Brush()
                      : is_pip          ? low_ink_line
                                        : white,
                      {is_background ? Brush() : low_ink_line, 0.15_mm, shape.stroke.dashes}});
    }

    void draw(const TextItem& text) const {
        if (!low_ink) return draw_text(context, text, pictures, false);
        const Colour ink{0, 0, 0,
                         text.fill.average().alpha < 0.5 && !text.fill.empty() ? low_ink_art : 1};
        draw_text(context, {text.line, text.origin, text.size, ink}, pictures, true);
    }

    void draw(const ImageItem& image) const {
        if (!low_ink) return pictures.draw(context, image);
        if (!image.is_icon && backdrop && covers(image.box, *backdrop)) return;
        ImageItem dark = image;
        const bool is_watermark = image.tint.value_or(image.colour).alpha < 0.5;
        const bool is_large = std::min(image.box.width, image.box.height) > 15_mm;
        dark.colour = image.is_icon && is_large ? low_ink_line : black;
        if (image.tint || (image.is_icon && pictures.is_pale(dark))) dark.tint = dark.colour;
        const bool is_small = std::max(image.box.width, image.box.height) < 12_mm;
        pictures.draw(context, dark,
                      (image.is_icon || is_small) && !is_watermark ? 1 : low_ink_art);
    }

    void draw(const GroupItem& group) const {
        const Saved saved(context);
        apply(context, group.transform);
        if (!group.clip.empty()) {
            trace(context, group.clip);
            cairo_clip(context);
        }
        if (group.opacity >= 1 || (low_ink && group.opacity >= 0.5)) return draw(group.items);
        // The layer is no larger than what is on it.
        trace(context, Path::rectangle(Item{GroupItem{group.items}}.bounds().grown(2_mm)));
        cairo_clip(context);
        cairo_push_group(context);
        draw(group.items);
        cairo_pop_group_to_source(context);
        cairo_paint_with_alpha(context, group.opacity);
    }

    void draw(const FaceItem& nested) const {
        if (nested.transform.magnification() < 1e-6) return;
        const Saved saved(context);
        apply(context, nested.transform);
        draw_face(*nested.face, nested.bleed, nested.corner_radius);
    }

    void draw(const DeferredItems& deferred) const { draw(deferred.make()->items); }

    void draw_face(const Face& face, Length bleed, Length corner_radius) const {
        Pass inner = *this;
        inner.low_ink = options.low_ink;
        // On a face without text, the picture is all there is to tell it by.
        if (inner.low_ink && std::ranges::any_of(leaves(face), [](const Leaf& leaf) {
                return std::holds_alternative<TextItem>(leaf.item->what);
            })) {
            inner.backdrop = face.trim().grown(-0.1_mm);
        }
        const Saved saved(context);
        trace(context, cut_outline(face.shape, face.trim(), bleed, corner_radius));
        cairo_clip(context);
        inner.draw(face.items);
        if (options.guides) draw_guides(face, corner_radius);
    }

    void draw_guides(const Face& face, Length corner_radius) const {
        const auto guide = [&](Length margin, Length radius, unsigned colour,
                               std::vector<Length> dashes) {
            const Path path = cut_outline(face.shape, face.trim(), margin, radius);
            draw_plainly({path, {}, {Colour{1, 1, 1, 0.8}, 0.4_mm}});
            draw_plainly({path, {}, {Colour::rgb(colour), 0.2_mm, std::move(dashes)}});
        };
        guide(full_bleed - 0.2_mm, {}, 0x1E6FE0, {});
        guide({}, corner_radius, 0xE0202A, {});
        guide(-safe_margin_of(face.size, options.safe), {}, 0x0A9A3C, {1.2_mm, 0.8_mm});
    }
};

} // namespace

void Painter::paint(cairo_t* context, const face::Face& face, Length bleed, Length corner_radius) {
    Pass{context, pictures_, options_}.draw_face(face, bleed, corner_radius);
}

void Painter::paint(cairo_t* context, const face::Items& items, const Filter& wanted) {
    const Saved saved(context);
    Pass{context, pictures_, options_, wanted ? &wanted : nullptr}.draw(items);
}

void trace(cairo_t* context, const face::Path& path) {
    path.for_each_step([&](Path::Verb verb, std::span<const Point> at) {
        if (verb == Path::Verb::close) return cairo_close_path(context);
        if (verb == Path::Verb::move) return cairo_move_to(context, at[0].x.pt(), at[0].y.pt());
        if (verb == Path::Verb::line) return cairo_line_to(context, at[0].x.pt(), at[0].y.pt());
        cairo_curve_to(context, at[0].x.pt(), at[0].y.pt(), at[1].x.pt(), at[1].y.pt(),
                       at[2].x.pt(), at[2].y.pt());
    });
}

} // namespace playproof::render

#include "render/painter.hpp"

#include "render/effects.hpp"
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

/// Whether the shape is the ground of the number or icon that is drawn next.
bool bears_sign(const Item& shape, const Item& next) {
    if (!std::holds_alternative<TextItem>(next.what) &&
        !std::holds_alternative<ImageItem>(next.what))
        return false;
    const Rect ground = shape.bounds();
    return covers(ground.grown(ground.height / 4), next.bounds());
}

bool has_blend(const Items& items) {
    return std::ranges::any_of(items, [](const Item& item) {
        const auto* group = std::get_if<GroupItem>(&item.what);
        return group && ((group->effects && group->effects->blend != Blend::normal) ||
                         has_blend(group->items));
    });
}

/// As far as its header tells.
bool is_opaque(const Picture& picture) {
    constexpr std::size_t colour_type = 25;
    constexpr int with_alpha = 4;
    if (picture.format != Picture::Format::png) return picture.format == Picture::Format::jpeg;
    const std::string bytes = picture.bytes();
    const std::string_view head = std::string_view(bytes).substr(0, bytes.find("IDAT"));
    return head.size() > colour_type && (head[colour_type] & with_alpha) == 0 &&
           head.find("tRNS") == std::string_view::npos;
}

/// An opaque picture casts the shadow of its box, so it need not be decoded for that.
Items with_pictures_as_boxes(Items items) {
    for (Item& item : items) {
        if (auto* group = std::get_if<GroupItem>(&item.what))
            group->items = with_pictures_as_boxes(std::move(group->items));
        const auto* image = std::get_if<ImageItem>(&item.what);
        if (!image || image->tint || !is_opaque(*image->picture)) continue;
        const Path box = Path::rectangle(image->box);
        item.what = ShapeItem{box, black};
    }
    return items;
}

/// What casts a group's shadow. Where a solid panel holds all the rest, that is the panel alone,
/// so that cards whose words differ still share one.
Items silhouette_of(const GroupItem& group) {
    const Effects& effects = *group.effects;
    if (!effects.mask.empty() || effects.blur > Length()) {
        auto own = std::make_shared<const Effects>(
            Effects{effects.blur, effects.keeps_edges, effects.mask});
        return {{GroupItem{.items = group.items, .effects = std::move(own)}}};
    }
    const auto* panel = std::get_if<ShapeItem>(&group.items.front().what);
    if (!panel || panel->fill.average().alpha < 1 || panel->fill.texture) return group.items;
    Items parts{{ShapeItem{panel->path, black}}};
    for (const Item& item : std::span(group.items).subspan(1)) {
        if (!panel->path.contains_all(Path::rectangle(item.bounds()).points)) parts.push_back(item);
    }
    return parts;
}

/// One call of `paint`. Copies of it carry what changes on the way down the items.
struct Pass {
    cairo_t* context;
    Pictures& pictures;
    const PaintOptions& options;
    const Painter::Filter* wanted = nullptr;
    bool low_ink = false;
    /// With low ink, even a small shape is then white, or what is on it could not be read.
    bool is_under_sign = false;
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
            inner.is_under_sign = low_ink && std::holds_alternative<ShapeItem>(item.what) &&
                                  &item != &items.back() && bears_sign(item, *(&item + 1));
            std::visit([&](const auto& what) { inner.draw(what); }, item.what);
        }
    }

    void draw_plainly(const ShapeItem& shape) const {
        if (!shape.fill.empty()) {
            trace(context, shape.path);
            use_brush(context, shape.fill, pictures);
            cairo_fill(context);
        }
        if (shape.stroke.brush.empty()) return;
        trace(context, shape.path);
        stroke_path(context, shape.stroke, pictures);
    }

    void draw(const ShapeItem& shape) const {
        if (!low_ink) return draw_plainly(shape);
        const Colour fill = shape.fill.average();
        // A wash or a shadow is only decoration.
        if (fill.alpha < 0.55 && shape.stroke.brush.average().alpha < 0.3) return;
        const Rect box = shape.path.bounds();
        const bool is_pip = std::max(box.width, box.height) <= largest_pip && fill.alpha > 0.55 &&
                            fill.luminance() < 0.7 && !is_under_sign;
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
        const bool is_solid = group.opacity >= 1 || (low_ink && group.opacity >= 0.5);
        if (group.effects) return draw_with_effects(group, is_solid ? 1 : group.opacity);
        if (is_solid) return draw(group.items);
        // The layer is no larger than what is on it.
        trace(context, Path::rectangle(bounds_of(group.items).grown(2_mm)));
        cairo_clip(context);
        cairo_push_group(context);
        draw(group.items);
        cairo_pop_group_to_source(context);
        cairo_paint_with_alpha(context, group.opacity);
    }

    /// The items must outlive it.
    EffectSource source_of(const Items& items) const {
        const auto paint = [this, &items](cairo_t* own) {
            Pass{own, pictures, options}.draw(items);
        };
        return {paint, bounds_of(items), fingerprint(items)};
    }

    /// Low ink and preflight's samples go without all but the mask.
    void draw_with_effects(const GroupItem& group, double opacity) const {
        const Effects& effects = *group.effects;
        const bool is_plain = low_ink || wanted;
        const bool is_layer = opacity < 1 || (effects.blend != Blend::normal && !low_ink);
        const Item whole{GroupItem{.items = group.items, .effects = group.effects}};
        trace(context, Path::rectangle(whole.bounds().grown(2_mm)));
        cairo_clip(context);
        if (is_layer) cairo_push_group(context);
        if (!is_plain && !effects.halos.empty()) {
            const Items silhouette = with_pictures_as_boxes(silhouette_of(group));
            for (const Halo& halo : effects.halos)
                paint_halo(context, pictures, source_of(silhouette), halo);
        }
        if (!effects.mask.empty()) cairo_push_group(context);
        if (effects.blur > Length() && !is_plain) {
            paint_blurred(context, pictures, source_of(group.items), effects.blur,
                          effects.keeps_edges);
        } else {
            draw(group.items);
        }
        if (!effects.mask.empty()) {
            cairo_pop_group_to_source(context);
            paint_through(context, pictures, source_of(effects.mask));
        }
        if (!is_layer) return;
        cairo_pop_group_to_source(context);
        if (!low_ink) cairo_set_operator(context, operator_of(effects.blend));
        cairo_paint_with_alpha(context, opacity);
    }

    void draw(const FaceItem& nested) const {
        if (nested.transform.magnification() < 1e-6) return;
        const Saved saved(context);
        apply(context, nested.transform);
        draw_face(*nested.face, nested.bleed, nested.corner_radius);
    }

    void draw(const DeferredItems& deferred) const {
        const FacePtr face = deferred.make();
        if (has_blend(face->items))
            draw_plainly({Path::rectangle(face->trim().grown(full_bleed)), white});
        draw(face->items);
    }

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
        // A document has no paper to blend with, as a picture has.
        if (has_blend(face.items)) draw_plainly({Path::rectangle(face.trim().grown(bleed)), white});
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

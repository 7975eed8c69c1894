#include "exports/press/layers.hpp"

#include "face/shaped_line.hpp"
#include "pdf/image_data.hpp"
#include "pdf/press_document.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::exports {
namespace {

using face::GroupItem;
using face::Item;
using face::Items;

/// A clear spot too small to show at this size is too small to print.
constexpr double most_checked_pixels = 2000;

/// With deferred items made, and other faces as groups, so that all can be reached alike.
Items opened(const Items& items) {
    Items all;
    for (const Item& item : items) {
        if (const auto* deferred = std::get_if<face::DeferredItems>(&item.what)) {
            std::ranges::move(opened(deferred->make()->items), std::back_inserter(all));
        } else if (const auto* nested = std::get_if<face::FaceItem>(&item.what)) {
            const face::Face& face = *nested->face;
            // A blend needs the paper that a face is given.
            const bool may_blend = std::ranges::any_of(face::leaves(face), &face::Leaf::is_altered);
            const auto outline =
                face::cut_outline(face.shape, face.trim(), nested->bleed, nested->corner_radius);
            all.push_back(
                may_blend ? item : Item{GroupItem{opened(face.items), nested->transform, outline}});
        } else if (auto* group = std::get_if<GroupItem>(&all.emplace_back(item).what)) {
            group->items = opened(group->items);
        }
    }
    return all;
}

bool is_solid(const face::Brush& brush) {
    return !brush.texture && std::ranges::all_of(brush.stops, [](const face::Brush::Stop& stop) {
        return stop.colour.alpha >= 1;
    });
}

bool is_solid(const face::TextItem& text) {
    return is_solid(text.fill) && is_solid(text.outline.brush) &&
           std::ranges::all_of(text.line->runs, [](const face::GlyphRun& run) {
               return !run.font->has_colour && !run.font->colour_glyphs &&
                      (!run.colour || run.colour->alpha >= 1);
           });
}

/// Whether its only effect is the shadow of a panel that comes first and holds all the rest, which
/// can then be lifted off without changing that shadow.
bool is_shadowed_panel(const GroupItem& group) {
    const face::Effects& effects = *group.effects;
    if (effects.blur > Length() || !effects.mask.empty() || effects.blend != face::Blend::normal)
        return false;
    const auto* panel =
        group.items.empty() ? nullptr : std::get_if<face::ShapeItem>(&group.items.front().what);
    return panel && !panel->fill.empty() && is_solid(panel->fill) &&
           std::all_of(group.items.begin() + 1, group.items.end(), [&](const Item& item) {
               return panel->path.contains_all(face::Path::rectangle(item.bounds()).points);
           });
}

bool has_no_clear_pixel(render::Painter& painter, const face::PicturePtr& picture) {
    const double scale =
        std::min(1.0, most_checked_pixels / std::max(picture->width, picture->height));
    const double width = std::ceil(picture->width * scale);
    const double height = std::ceil(picture->height * scale);
    const render::Surface image =
        render::blank_image(CAIRO_FORMAT_ARGB32, static_cast<int>(width), static_cast<int>(height));
    const render::Context context(cairo_create(image.get()));
    painter.paint(context.get(),
                  {{face::ImageItem{picture, {{}, {}, 1_pt * width, 1_pt * height}}}});
    return std::ranges::min(pdf::pixels_of(image.get())) >> 24U == 255;
}

} // namespace

/// Goes through one face from the top down.
struct LayerSplitter::Walk {
    LayerSplitter& splitter;
    render::Painter& painter;
    std::vector<Rect> flattened; ///< on the face

    /// `seen` is what the enclosing groups leave of the face.
    PressLayers split(const Items& items, const face::Transform& map, const Rect& seen,
                      bool first_is_flattened = false) {
        PressLayers layers;
        for (std::size_t index = items.size(); index-- > 0;) {
            const Item& item = items[index];
            const std::optional<Rect> box = face::overlap(map.apply(item.bounds()), seen);
            const bool must_flatten = first_is_flattened && index == 0;
            if (!must_flatten && (!box || is_unpainted(item))) continue;
            const auto* group = std::get_if<GroupItem>(&item.what);
            if (group && group->opacity >= 1 && (!group->effects || is_shadowed_panel(*group))) {
                add_group(layers, item, map, *box);
            } else if (!must_flatten && !is_covered(*box) && is_opaque(item)) {
                layers.opaque.push_back(item);
            } else {
                layers.flattened.push_back(item);
                if (box) flattened.push_back(*box);
            }
        }
        std::ranges::reverse(layers.flattened);
        std::ranges::reverse(layers.opaque);
        return layers;
    }

    void add_group(PressLayers& layers, const Item& item, const face::Transform& map,
                   const Rect& box) {
        const auto& group = std::get<GroupItem>(item.what);
        const bool has_shadow = group.effects != nullptr;
        PressLayers inner = split(group.items, group.transform.then(map), box, has_shadow);
        if (has_shadow) flattened.push_back(box);
        if (!inner.opaque.empty())
            layers.opaque.push_back(
                {GroupItem{std::move(inner.opaque), group.transform, group.clip}});
        if (inner.flattened.empty()) return;
        layers.flattened.push_back(
            {GroupItem{std::move(inner.flattened), group.transform, group.clip, 1, group.effects}});
    }

    bool is_covered(const Rect& box) const {
        return std::ranges::any_of(
            flattened, [&](const Rect& above) { return face::overlap(above, box).has_value(); });
    }

    static bool is_unpainted(const Item& item) {
        const auto* shape = std::get_if<face::ShapeItem>(&item.what);
        return shape && shape->fill.empty() && shape->stroke.brush.empty();
    }

    bool is_opaque(const Item& item) const {
        if (const auto* shape = std::get_if<face::ShapeItem>(&item.what))
            return is_solid(shape->fill) && is_solid(shape->stroke.brush);
        if (const auto* text = std::get_if<face::TextItem>(&item.what)) return is_solid(*text);
        const auto* image = std::get_if<face::ImageItem>(&item.what);
        return image && splitter.is_opaque(painter, *image);
    }
};

bool LayerSplitter::is_opaque(render::Painter& painter, const face::ImageItem& image) {
    using Format = face::Picture::Format;
    const Format format = image.picture->format;
    // A page of a PDF has no resolution of its own to keep.
    if (image.tint || format == Format::pdf) return false;
    if (format == Format::jpeg) return true;
    const std::string key = render::drawing_key(image);
    {
        const std::scoped_lock lock(lock_);
        if (const auto known = opaque_pictures_.find(key); known != opaque_pictures_.end())
            return known->second;
    }
    const bool opaque = format == Format::svg ? pdf::stays_vectors(image)
                                              : has_no_clear_pixel(painter, image.picture);
    const std::scoped_lock lock(lock_);
    return opaque_pictures_[key] = opaque;
}

PressLayers LayerSplitter::split(render::Painter& painter, const face::Face& face) {
    return Walk{*this, painter}.split(opened(face.items), {},
                                      face.trim().grown(face::full_bleed + 1_mm));
}

} // namespace playproof::exports

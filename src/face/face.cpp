#include "face/face.hpp"

#include "base/fingerprint.hpp"
#include "face/shaped_line.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::face {
namespace {

Rect stroked(const Rect& box, const Stroke& stroke) {
    return stroke.brush.empty() ? box : box.grown(stroke.width / 2);
}

Rect bounds_of(const ShapeItem& shape) { return stroked(shape.path.bounds(), shape.stroke); }
Rect bounds_of(const TextItem& text) { return stroked(text.ink(), text.outline); }
Rect bounds_of(const ImageItem& image) { return image.box; }

Rect bounds_of(const FaceItem& nested) {
    return nested.transform.apply(nested.face->trim().grown(nested.bleed));
}

Rect bounds_of(const GroupItem& group) {
    std::optional<Rect> all;
    if (!group.items.empty()) all = face::bounds_of(group.items);
    if (all && group.effects) {
        if (!group.effects->keeps_edges) all = all->grown(group.effects->blur);
        const Rect sharp = *all;
        for (const Halo& halo : group.effects->halos)
            all = united(*all, Transform::move(halo.offset).apply(sharp.grown(halo.reach())));
    }
    if (all && !group.clip.empty()) all = overlap(*all, group.clip.bounds());
    return group.transform.apply(all.value_or(Rect()));
}

Rect bounds_of(const DeferredItems& deferred) {
    return bounds_of(GroupItem{deferred.make()->items});
}

const DeferredItems* deferred_in(const Items& items) {
    return items.empty() ? nullptr : std::get_if<DeferredItems>(&items.front().what);
}

void note_effects(const GroupItem& group, Leaf& leaf) {
    const Effects& effects = *group.effects;
    leaf.is_altered = leaf.is_altered || effects.blur > Length() || !effects.mask.empty() ||
                      effects.blend != Blend::normal;
    // Behind a panel it does nothing for the letters on that panel.
    if (group.items.empty() || std::holds_alternative<ShapeItem>(group.items.front().what)) return;
    for (const Halo& halo : effects.halos) {
        if (std::hypot(halo.offset.x.pt(), halo.offset.y.pt()) <= halo.reach().pt() / 2)
            leaf.halo = halo.colour;
    }
}

/// `outer` holds what the enclosing groups add, with their crop as its bounds.
void collect_leaves(const Items& items, const Leaf& outer, std::vector<Leaf>& found) {
    for (const Item& item : items) {
        Leaf leaf = outer;
        const auto crop_to = [&](const Rect& box) {
            const auto shown = overlap(outer.bounds, leaf.transform.apply(box));
            if (shown) leaf.bounds = *shown;
            return shown.has_value();
        };
        if (const auto* group = std::get_if<GroupItem>(&item.what)) {
            leaf.transform = group->transform.then(outer.transform);
            leaf.opacity *= group->opacity;
            if (group->effects) note_effects(*group, leaf);
            if (group->clip.empty() || crop_to(group->clip.bounds())) {
                collect_leaves(group->items, leaf, found);
            }
        } else if (const auto* nested = std::get_if<FaceItem>(&item.what)) {
            leaf.transform = nested->transform.then(outer.transform);
            if (crop_to(nested->face->trim().grown(nested->bleed))) {
                collect_leaves(nested->face->items, leaf, found);
            }
        } else if (const auto* deferred = std::get_if<DeferredItems>(&item.what)) {
            leaf.owner = deferred->make();
            collect_leaves(leaf.owner->items, leaf, found);
        } else if (crop_to(item.bounds())) {
            leaf.item = &item;
            found.push_back(leaf);
        }
    }
}

/// Numbers are rounded, so that the last bits of arithmetic are no change.
class FaceHasher {
public:
    explicit FaceHasher(bool sees_numbering = true) : sees_numbering_(sees_numbering) {}

    std::uint64_t number() const { return hash_.number(); }
    bool met_numbering() const { return met_numbering_; }
    void add_items(const Items& items) { add(items); }

    void add(const Face& face) {
        add_all(face.size.width, face.size.height, static_cast<double>(face.shape.kind()),
                face.items);
        if (face.shape.outline()) add(cut_outline(face.shape, face.trim()));
    }

private:
    template <typename... Parts>
    void add_all(const Parts&... parts) {
        (add(parts), ...);
    }

    template <typename Part>
    void add(const std::vector<Part>& parts) {
        hash_.add(parts.size());
        for (const Part& part : parts) add(part);
    }

    /// Deferred items count as those that they stand for.
    void add(const Items& items) {
        const DeferredItems* deferred = deferred_in(items);
        if (!deferred) return add<Item>(items);
        Items all = deferred->make()->items;
        all.insert(all.end(), items.begin() + 1, items.end());
        add<Item>(all);
    }

    void add(const DeferredItems& deferred) { hash_.add(deferred.fingerprint); }
    void add(double number) { hash_.add(static_cast<std::uint64_t>(std::llround(number * 1000))); }
    void add(const std::string& text) { hash_.add(text); }
    void add(Length length) { add(length.pt() / 10); }
    void add(Point point) { add_all(point.x, point.y); }
    void add(const Colour& colour) { add(colour.to_text()); }
    void add(const std::optional<Colour>& colour) { add(colour ? colour->to_text() : ""); }
    void add(const Brush::Stop& stop) { add_all(stop.at, stop.colour); }
    void add(const Brush& brush) {
        add_all(brush.stops, brush.from, brush.to, brush.radial ? 1.0 : 0.0);
        if (brush.texture) hash_.add(brush.texture->fingerprint);
    }
    void add(Path::Verb verb) { hash_.add(static_cast<std::uint64_t>(verb)); }
    void add(const Path& path) { add_all(path.verbs, path.points); }
    void add(const Transform& map) { add_all(map.xx, map.yx, map.xy, map.yy, map.shift); }
    void add(const Stroke& stroke) { add_all(stroke.brush, stroke.width, stroke.dashes); }
    void add(const ShapeItem& shape) { add_all(shape.path, shape.fill, shape.stroke); }
    void add(const cairo_glyph_t& glyph) { add_all(static_cast<double>(glyph.index), glyph.x); }
    // What a release did not have counts only where it is used, so that its manifests still match.
    void add(const GlyphRun& run) {
        add_all(run.text, run.font->name, run.colour, run.glyphs);
        if (run.scale != 1 || run.rise != 0) add_all(run.scale, run.rise);
    }
    void add(const Halo& halo) { add_all(halo.colour, halo.blur, halo.spread, halo.offset); }
    void add(const Effects& effects) {
        add_all(effects.blur, effects.keeps_edges ? 1.0 : 0.0, effects.mask, effects.halos,
                static_cast<double>(effects.blend));
    }
    void add(const GroupItem& group) {
        add_all(group.items, group.transform, group.clip, group.opacity);
        if (group.effects) add(*group.effects);
    }

    void add(const TextItem& text) {
        add_all(text.line->runs, text.origin, text.size, text.fill, text.outline);
    }

    void add(const ImageItem& image) {
        hash_.add(image.picture->fingerprint).add(image.is_icon ? 1U : 0U);
        add_all(image.box.x, image.box.y, image.box.width, image.box.height, image.tint);
        if (image.picture->svg.find("currentColor") != std::string::npos) add(image.colour);
    }

    void add(const FaceItem& nested) {
        add_all(*nested.face, nested.transform, nested.bleed, nested.corner_radius);
    }

    void add(const Item& item) {
        hash_.add(item.what.index());
        hash_.add(static_cast<std::uint64_t>(item.origin ? item.origin->low_ink : LowInk::convert));
        const auto* text = std::get_if<TextItem>(&item.what);
        const bool is_numbering = text && item.origin && item.origin->unnumbered;
        met_numbering_ = met_numbering_ || is_numbering;
        if (is_numbering && !sees_numbering_)
            return add_all(*item.origin->unnumbered, text->origin.y, text->size, text->fill);
        std::visit([this](const auto& what) { this->add(what); }, item.what);
    }

    bool sees_numbering_;
    bool met_numbering_ = false;
    Fingerprint hash_;
};

} // namespace

const std::string& TextItem::text() const { return line->text; }

Rect TextItem::ink() const {
    const cairo_rectangle_t& box = line->ink;
    return {origin.x + size * box.x, origin.y + size * box.y, size * box.width, size * box.height};
}

Rect Item::bounds() const {
    return std::visit([](const auto& each) { return bounds_of(each); }, what);
}

std::uint64_t fingerprint(const Face& face) {
    const DeferredItems* deferred = deferred_in(face.items);
    if (deferred && face.items.size() == 1) return deferred->fingerprint;
    if (const std::uint64_t known = face.known.whole) return known;
    FaceHasher hasher;
    hasher.add(face);
    if (!hasher.met_numbering()) face.known.unnumbered = hasher.number();
    return face.known.whole = hasher.number();
}

std::uint64_t unnumbered_fingerprint(const Face& face) {
    const DeferredItems* deferred = deferred_in(face.items);
    if (deferred && face.items.size() == 1) return deferred->unnumbered;
    fingerprint(face); // which settles both, unless the face is numbered
    if (const std::uint64_t known = face.known.unnumbered) return known;
    FaceHasher hasher(false);
    hasher.add(face);
    return face.known.unnumbered = hasher.number();
}

std::uint64_t fingerprint(const Items& items) {
    FaceHasher hasher;
    hasher.add_items(items);
    return hasher.number();
}

Rect bounds_of(const Items& items) {
    std::optional<Rect> all;
    for (const Item& item : items) all = all ? united(*all, item.bounds()) : item.bounds();
    return all.value_or(Rect());
}

FacePtr made_in_full(const FacePtr& face) {
    const DeferredItems* deferred = deferred_in(face->items);
    return deferred && face->items.size() == 1 ? deferred->make() : face;
}

std::vector<Leaf> leaves(const Face& face) {
    std::vector<Leaf> found;
    collect_leaves(face.items, {.bounds = face.trim().grown(1'000'000_mm)}, found);
    return found;
}

Item contained(PicturePtr picture, const Rect& box, Colour colour) {
    const Length unit = std::min(box.width / picture->width, box.height / picture->height);
    const Size size{unit * picture->width, unit * picture->height};
    const Point centre = box.centre();
    const Rect place{centre.x - size.width / 2, centre.y - size.height / 2, size.width,
                     size.height};
    return {ImageItem{std::move(picture), place, colour}};
}

} // namespace playproof::face

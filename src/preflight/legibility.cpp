
#include "base/text.hpp"
#include "layout/findings.hpp"
#include "preflight/face_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace playproof::preflight {
namespace {

constexpr std::int64_t most_sampled = 100'000;
constexpr double least_contrast = 3;
constexpr double least_contrast_when_large = 2;
constexpr Length large_text = 16_pt;

bool only_frames(const Leaf& leaf, const Rect& box) {
    const auto* shape = std::get_if<ShapeItem>(&leaf.item->what);
    return shape && shape->fill.empty() &&
           lies_within(box.grown(shape->stroke.width * leaf.transform.magnification()),
                       shape->path.transformed(leaf.transform));
}

/// Of `candidates`, the shapes and images that reach into the box.
std::vector<const Leaf*> touching(std::span<const Leaf> candidates, const Rect& box) {
    std::vector<const Leaf*> found;
    for (const Leaf& leaf : candidates) {
        if (std::holds_alternative<TextItem>(leaf.item->what)) continue;
        if (leaf.item->origin && leaf.item->origin->is_decoration) continue;
        if (overlap(leaf.bounds, box) && !only_frames(leaf, box)) found.push_back(&leaf);
    }
    return found;
}

/// The colour of a plain shape that lies under the whole box.
std::optional<Colour> solid_cover(const Leaf& leaf, const Rect& box) {
    const auto* shape = std::get_if<ShapeItem>(&leaf.item->what);
    if (!shape || leaf.opacity < 1 || leaf.is_altered || shape->fill.texture ||
        shape->fill.stops.size() != 1 || shape->fill.average().alpha < 1)
        return {};
    if (!lies_within(box, Path::rectangle(leaf.bounds)) ||
        !lies_within(box, shape->path.transformed(leaf.transform))) {
        return std::nullopt;
    }
    return shape->fill.average();
}

Colour over(Colour top, Colour below, double opacity = 1) {
    const double share = top.alpha * opacity;
    top.alpha = 1;
    return mix(below, top, share);
}

std::vector<Colour> colours_of(const render::Surface& image) {
    std::vector<Colour> colours;
    const auto* data =
        reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(image.get()));
    const int count =
        cairo_image_surface_get_width(image.get()) * cairo_image_surface_get_height(image.get());
    for (const std::uint32_t pixel : std::span(data, static_cast<std::size_t>(count))) {
        const double alpha = std::max(1U, pixel >> 24U);
        colours.push_back({(pixel >> 16U & 255U) / alpha, (pixel >> 8U & 255U) / alpha,
                           (pixel & 255U) / alpha, (pixel >> 24U) / 255.0});
    }
    return colours;
}

double contrast_on(const Colour& behind, const TextItem& text, Colour fill, double opacity) {
    const Colour ink = over(fill, behind, opacity);
    const double plain = contrast(ink, behind);
    if (text.outline.brush.empty()) return plain;
    const Colour rim = over(text.outline.brush.average(), behind, opacity);
    return std::max({plain, contrast(ink, rim), contrast(rim, behind)});
}

/// What the groups round an item may hide it by.
struct Veils {
    Transform to_face;
    std::vector<Path> clips; ///< on the face
    bool has_mask = false;
};

/// The texts that are under a mask, or whose box passes the outline of a group that clips;
/// each with whether it is under a mask.
void find_veiled_texts(const Items& items, const Veils& outer, std::map<const Item*, bool>& found) {
    for (const Item& item : items) {
        if (const auto* group = std::get_if<GroupItem>(&item.what)) {
            Veils inner = outer;
            inner.to_face = group->transform.then(outer.to_face);
            if (!group->clip.empty()) inner.clips.push_back(group->clip.transformed(inner.to_face));
            inner.has_mask = outer.has_mask || (group->effects && !group->effects->mask.empty());
            find_veiled_texts(group->items, inner, found);
        }
        const auto* text = std::get_if<TextItem>(&item.what);
        const auto cuts = [&](const Path& clip) {
            return !lies_within(outer.to_face.apply(text->ink()), clip);
        };
        if (text && (outer.has_mask || std::ranges::any_of(outer.clips, cuts)))
            found[&item] = outer.has_mask;
    }
}

/// As much as a quarter of one letter, however long the line.
double harmless_share(const TextItem& text, const Rect& box) {
    return 0.25 / std::max(1.0, std::max(box.width, box.height) / (text.size / 2));
}

} // namespace

std::vector<Colour> FaceCheck::painted(const Items& items, const render::Painter::Filter& wanted,
                                       const Rect& box) {
    // One scale for all texts, so that each picture is scaled once.
    const double per_point =
        std::min(0.7, 400 / std::max(face_.size.width, face_.size.height).pt());
    const int width = std::clamp(static_cast<int>(box.width.pt() * per_point), 1, 1000);
    const int height = std::clamp(static_cast<int>(box.height.pt() * per_point), 1, 1000);
    const render::Surface image = render::blank_image(CAIRO_FORMAT_ARGB32, width, height);
    const render::Context context(cairo_create(image.get()));
    cairo_translate(context.get(), std::round(width / 2.0 - box.centre().x.pt() * per_point),
                    std::round(height / 2.0 - box.centre().y.pt() * per_point));
    cairo_scale(context.get(), per_point, per_point);
    painter_.paint(context.get(), items, wanted);
    cairo_surface_flush(image.get());
    return colours_of(image);
}

std::vector<Colour> FaceCheck::sample(std::span<const Leaf* const> only, const Rect& box) {
    std::set<const Item*> wanted;
    for (const Leaf* leaf : only) wanted.insert(leaf->item);
    sampled_ += std::ssize(only);
    if (sampled_ > most_sampled) {
        throw Failure(
            Code::too_large,
            fmt::format("texts overlap shapes and pictures more than {} times on one face",
                        thousands(most_sampled)),
            only.front()->item->origin ? only.front()->item->origin->place : Place(),
            "repeat less, or draw the pattern in an SVG");
    }
    return painted(
        face_.items, [&](const Item& item) { return wanted.contains(&item); }, box);
}

bool FaceCheck::has_paint(const Leaf& picture, const Rect& part) {
    const std::vector<Colour> colours = sample(std::array{&picture}, part);
    const auto is_painted = [](const Colour& each) { return each.alpha > 0.4; };
    return std::ranges::count_if(colours, is_painted) * 5 > std::ssize(colours);
}

std::vector<Colour> FaceCheck::background(const Leaf& leaf, const Rect& box) {
    std::vector<const Leaf*> below = touching({leaves_.data(), &leaf}, box);
    // A text's own icons stand beside its letters, not behind them.
    std::erase_if(below, [&](const Leaf* other) {
        return other->item->origin == leaf.item->origin &&
               std::holds_alternative<ImageItem>(other->item->what);
    });
    std::size_t first = below.size();
    std::optional<Colour> ground;
    while (first > 0 && !(ground = solid_cover(*below[first - 1], box))) --first;
    if (first == below.size()) return {ground.value_or(white)};
    std::vector<Colour> colours = sample(std::span(below).subspan(first), box);
    for (Colour& colour : colours) colour = over(colour, ground.value_or(white));
    return colours;
}

Colour FaceCheck::average_of(const Brush& texture) {
    constexpr int side = 16;
    const render::Surface image = render::blank_image(CAIRO_FORMAT_ARGB32, side, side);
    const render::Context context(cairo_create(image.get()));
    painter_.paint(context.get(),
                   Items{{ImageItem{texture.texture, {{}, {}, 1_pt * side, 1_pt * side}}}});
    cairo_surface_flush(image.get());
    Colour mean;
    double count = 0;
    for (const Colour& colour : colours_of(image)) mean = mix(mean, colour, 1 / ++count);
    return mean;
}

void FaceCheck::check_contrast(const Leaf& leaf) {
    const auto& text = std::get<TextItem>(leaf.item->what);
    std::vector<Colour> behind = background(leaf, leaf.transform.apply(text.ink()));
    // Beside a letter, a glow is about half as strong as its colour.
    for (Colour& colour : behind) colour = leaf.halo ? over(*leaf.halo, colour, 0.55) : colour;
    const auto ratio_of = [&](Colour fill) {
        std::vector<double> ratios;
        for (std::size_t index = 0; index < behind.size(); index += 1 + behind.size() / 100) {
            ratios.push_back(contrast_on(behind[index], text, fill, leaf.opacity));
        }
        // A speck of the wrong colour behind a word does no harm; a quarter of it does.
        std::ranges::sort(ratios);
        return ratios[ratios.size() / 4];
    };
    for (const GlyphRun& run : text.line->runs) {
        // A word that was coloured to stand out is held only to the mark for large text.
        if (!run.colour || ratio_of(*run.colour) >= least_contrast_when_large) continue;
        warn(leaf, Code::low_contrast,
             fmt::format("the words coloured {} in {} are hard to read on what is behind them",
                         run.colour->to_text(), layout::subject_of(*leaf.item->origin)),
             "give them another colour, in their cell or their style");
        break;
    }
    const double ratio = ratio_of(text.fill.texture ? average_of(text.fill) : text.fill.average());
    const bool is_large = text.size * leaf.transform.magnification() >= large_text;
    const double least = is_large ? least_contrast_when_large : least_contrast;
    if (ratio >= least) return;
    warn(leaf, Code::low_contrast,
         fmt::format("{} is hard to read: its contrast with what is behind it is {:.1f} to 1",
                     layout::subject_of(*leaf.item->origin), std::floor(ratio * 10) / 10),
         fmt::format("it needs {:g} to 1: change a colour, or give the text an outline or a panel",
                     least));
}

void FaceCheck::check_cover(const Leaf& leaf) {
    const auto& text = std::get<TextItem>(leaf.item->what);
    const Rect box = leaf.transform.apply(text.ink());
    auto above = touching({&leaf + 1, leaves_.data() + leaves_.size()}, box.grown(-0.2_mm));
    std::erase_if(above, [&](auto* other) { return other->item->origin == leaf.item->origin; });
    if (above.empty()) return;
    const std::vector<Colour> cover = sample(above, box);
    const auto hidden = static_cast<double>(
        std::ranges::count_if(cover, [](const Colour& each) { return each.alpha > 0.85; }));
    if (hidden <= static_cast<double>(cover.size()) * harmless_share(text, box)) return;
    const auto smallest = std::ranges::min(above, {}, [](const Leaf* each) {
        return each->bounds.width.pt() * each->bounds.height.pt();
    });
    warn(leaf, Code::hidden_text,
         fmt::format("{} is partly covered by {}", layout::subject_of(*leaf.item->origin),
                     layout::subject_of(*smallest->item->origin)),
         "move one of them, or put the text later in the layout");
}

void FaceCheck::check_masks() {
    // A mask that lets less than this through leaves a letter too faint to read.
    constexpr double least_shown = 0.35;
    std::map<const Item*, bool> veiled;
    find_veiled_texts(face_.items, {}, veiled);
    for (const Leaf* leaf : texts_) {
        if (!veiled.contains(leaf->item) || is_cut_off(*leaf)) continue;
        const auto& text = std::get<TextItem>(leaf->item->what);
        const Rect box = leaf->transform.apply(text.ink());
        const std::vector<Colour> shown = sample(std::array{leaf}, box);
        const std::vector<Colour> whole =
            painted({{GroupItem{{*leaf->item}, leaf->transform, {}, leaf->opacity}}}, {}, box);
        double ink = 0, lost = 0;
        for (std::size_t index = 0; index < whole.size(); ++index) {
            ink += whole[index].alpha;
            lost += shown[index].alpha < whole[index].alpha * least_shown ? whole[index].alpha : 0;
        }
        if (lost <= ink * harmless_share(text, box)) continue;
        // A letter that a round badge crops is often meant so.
        const bool is_masked = veiled.at(leaf->item);
        const Origin& origin = *leaf->item->origin;
        report(origin, is_masked ? Severity::warning : Severity::note, Code::hidden_text,
               fmt::format("{} is {}hidden by {}", layout::subject_of(origin),
                           lost < ink * 0.95 ? "partly " : "",
                           is_masked ? "a mask" : "the shape of a group that clips it"),
               "move the text to where it shows, give it padding, or take it out of the group");
    }
}

} // namespace playproof::preflight

#include "preflight/proofread.hpp"

#include "layout/findings.hpp"
#include "preflight/face_check.hpp"
#include "render/pictures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::preflight {
namespace {

using face::Colour;
using face::Leaf;

constexpr double least_contrast = 3;
constexpr double least_contrast_when_large = 2;
constexpr Length large_text = 16_pt;

bool only_frames(const Leaf& leaf, const Rect& box) {
    const auto* shape = std::get_if<face::ShapeItem>(&leaf.item->what);
    return shape && shape->fill.empty() &&
           lies_within(box.grown(shape->stroke.width * leaf.transform.magnification()),
                       shape->path.transformed(leaf.transform));
}

/// Of `candidates`, the shapes and images that reach into the box.
std::vector<const Leaf*> touching(std::span<const Leaf> candidates, const Rect& box) {
    std::vector<const Leaf*> found;
    for (const Leaf& leaf : candidates) {
        if (std::holds_alternative<face::TextItem>(leaf.item->what)) continue;
        if (leaf.item->origin && leaf.item->origin->is_decoration) continue;
        if (face::overlap(leaf.bounds, box) && !only_frames(leaf, box)) found.push_back(&leaf);
    }
    return found;
}

/// The colour of a plain shape that lies under the whole box.
std::optional<Colour> solid_cover(const Leaf& leaf, const Rect& box) {
    const auto* shape = std::get_if<face::ShapeItem>(&leaf.item->what);
    if (!shape || leaf.opacity < 1 || shape->fill.stops.size() != 1 ||
        shape->fill.average().alpha < 1)
        return {};
    if (!lies_within(box, face::Path::rectangle(leaf.bounds)) ||
        !lies_within(box, shape->path.transformed(leaf.transform))) {
        return std::nullopt;
    }
    return shape->fill.average();
}

/// The colours in the box when only those leaves are painted, on nothing.
std::vector<Colour> sample(render::Painter& painter, const face::Face& face,
                           std::span<const Leaf* const> only, const Rect& box) {
    // One scale for all texts, so that each picture is scaled once.
    const double per_point = std::min(0.7, 400 / std::max(face.size.width, face.size.height).pt());
    const int width = std::clamp(static_cast<int>(box.width.pt() * per_point), 1, 1000);
    const int height = std::clamp(static_cast<int>(box.height.pt() * per_point), 1, 1000);
    const render::Surface image = render::blank_image(CAIRO_FORMAT_ARGB32, width, height);
    const render::Context context(cairo_create(image.get()));
    cairo_translate(context.get(), std::round(width / 2.0 - box.centre().x.pt() * per_point),
                    std::round(height / 2.0 - box.centre().y.pt() * per_point));
    cairo_scale(context.get(), per_point, per_point);
    painter.paint(context.get(), face.items, [&](const face::Item& item) {
        return std::ranges::find(only, &item, &Leaf::item) != only.end();
    });
    cairo_surface_flush(image.get());
    std::vector<Colour> colours;
    const auto* data =
        reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(image.get()));
    for (const std::uint32_t pixel : std::span(data, static_cast<std::size_t>(width * height))) {
        const double alpha = std::max(1U, pixel >> 24U);
        colours.push_back({(pixel >> 16U & 255U) / alpha, (pixel >> 8U & 255U) / alpha,
                           (pixel & 255U) / alpha, (pixel >> 24U) / 255.0});
    }
    return colours;
}

Colour over(Colour top, Colour below, double opacity = 1) {
    const double share = top.alpha * opacity;
    top.alpha = 1;
    return face::mix(below, top, share);
}

class TextCheck {
public:
    TextCheck(render::Painter& painter, FaceCheck& inspection, const Leaf& leaf)
        : painter_(painter), inspection_(inspection), leaf_(leaf),
          text_(std::get<face::TextItem>(leaf.item->what)), box_(leaf.transform.apply(text_.ink())),
          index_(static_cast<std::size_t>(&leaf - inspection.leaves().data())) {}

    void check_contrast() {
        const std::vector<Colour> behind = background();
        std::vector<double> ratios;
        for (std::size_t index = 0; index < behind.size(); index += 1 + behind.size() / 100) {
            ratios.push_back(contrast_on(behind[index]));
        }
        // A speck of the wrong colour behind a word does no harm; a quarter of it does.
        std::ranges::sort(ratios);
        const double ratio = ratios[ratios.size() / 4];
        const bool is_large = text_.size * leaf_.transform.magnification() >= large_text;
        const double least = is_large ? least_contrast_when_large : least_contrast;
        if (ratio >= least) return;
        inspection_.warn(
            leaf_, Code::low_contrast,
            fmt::format("{} is hard to read: its contrast with what is behind it is {:.1f} to 1",
                        layout::subject_of(*leaf_.item->origin), std::floor(ratio * 10) / 10),
            fmt::format(
                "it needs {:g} to 1: change a colour, or give the text an outline or a panel",
                least));
    }

    void check_cover() {
        std::vector<const Leaf*> above =
            touching(std::span(inspection_.leaves()).subspan(index_ + 1), box_.grown(-0.2_mm));
        std::erase_if(above,
                      [&](const Leaf* other) { return other->item->origin == leaf_.item->origin; });
        if (above.empty()) return;
        const std::vector<Colour> cover = sample(painter_, inspection_.face(), above, box_);
        const auto hidden = static_cast<double>(
            std::ranges::count_if(cover, [](const Colour& each) { return each.alpha > 0.85; }));
        // As much as a quarter of one letter, however long the line.
        const double letters = std::max(1.0, std::max(box_.width, box_.height) / (text_.size / 2));
        if (hidden <= static_cast<double>(cover.size()) / letters / 4) return;
        const auto smallest = std::ranges::min(above, {}, [](const Leaf* each) {
            return each->bounds.width.pt() * each->bounds.height.pt();
        });
        inspection_.warn(leaf_, Code::hidden_text,
                         fmt::format("{} is partly covered by {}",
                                     layout::subject_of(*leaf_.item->origin),
                                     layout::subject_of(*smallest->item->origin)),
                         "move one of them, or put the text later in the layout");
    }

private:
    std::vector<Colour> background() {
        std::vector<const Leaf*> below =
            touching(std::span(inspection_.leaves()).first(index_), box_);
        // A text's own icons stand beside its letters, not behind them.
        std::erase_if(below, [&](const Leaf* other) {
            return other->item->origin == leaf_.item->origin &&
                   std::holds_alternative<face::ImageItem>(other->item->what);
        });
        std::size_t first = below.size();
        std::optional<Colour> ground;
        while (first > 0 && !(ground = solid_cover(*below[first - 1], box_))) --first;
        if (first == below.size()) return {ground.value_or(face::white)};
        std::vector<Colour> colours =
            sample(painter_, inspection_.face(), std::span(below).subspan(first), box_);
        for (Colour& colour : colours) colour = over(colour, ground.value_or(face::white));
        return colours;
    }

    double contrast_on(const Colour& behind) const {
        const Colour ink = over(text_.fill.average(), behind, leaf_.opacity);
        const double plain = face::contrast(ink, behind);
        if (text_.outline.brush.empty()) return plain;
        const Colour rim = over(text_.outline.brush.average(), behind, leaf_.opacity);
        return std::max({plain, face::contrast(ink, rim), face::contrast(rim, behind)});
    }

    render::Painter& painter_;
    FaceCheck& inspection_;
    const Leaf& leaf_;
    const face::TextItem& text_;
    Rect box_;
    std::size_t index_;
};

} // namespace

void proofread(render::Painter& painter, const face::Face& face, Length bleed, Length safe,
               Diagnostics& findings) {
    FaceCheck inspection(face, findings);
    inspection.check_geometry(bleed, safe, [&](const Leaf& picture, const Rect& part) {
        const std::vector<Colour> colours = sample(painter, face, std::array{&picture}, part);
        return std::ranges::count_if(colours, [](const Colour& each) { return each.alpha > 0.4; }) *
                   5 >
               std::ssize(colours);
    });
    for (const Leaf* leaf : inspection.texts()) {
        TextCheck check(painter, inspection, *leaf);
        if (!is_all_emoji(std::get<face::TextItem>(leaf->item->what))) check.check_contrast();
        check.check_cover();
    }
}

} // namespace playproof::preflight

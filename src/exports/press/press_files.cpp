#include "base/text.hpp"
#include "exports/face_files.hpp"
#include "exports/press/layers.hpp"
#include "exports/press/separation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::exports {
namespace {

using layout::Side;

constexpr double lettering_dpi = 600;
constexpr double artwork_dpi = 300;

bool is_lettering(const face::Leaf& leaf) {
    const bool is_shadow = leaf.item->origin && leaf.item->origin->is_decoration;
    return !is_shadow && std::holds_alternative<face::TextItem>(leaf.item->what);
}

/// Whether it would lose by `artwork_dpi`. A finished page or a fine picture may hold lettering.
bool is_fine(const face::Leaf& leaf) {
    using Format = face::Picture::Format;
    const auto* image = std::get_if<face::ImageItem>(&leaf.item->what);
    if (!image) return is_lettering(leaf);
    const face::Picture& picture = *image->picture;
    if (picture.format == Format::svg) return image->is_icon;
    const double inches = image->box.width.in() * leaf.transform.magnification();
    return picture.format == Format::pdf || picture.width > inches * artwork_dpi * 1.05;
}

/// Something to be turned into one picture of inks.
struct Patch {
    face::Face face;
    double dpi = 0;
    Length bleed;
};

/// The pictures of one press file, each made once however many faces show it.
class Patches {
public:
    explicit Patches(std::optional<double> dpi) : dpi_(dpi) {}

    /// With the bleed. It lies where the face does, to the nearest pixel that it is drawn on.
    face::Item of_flattened(face::Face face, Length bleed) {
        const double dpi = dpi_.value_or(
            std::ranges::any_of(face::leaves(face), is_fine) ? lettering_dpi : artwork_dpi);
        const Rect area = face.trim().grown(bleed);
        const auto whole = [&](Length side) {
            return 1_in * (std::max(1.0, std::round(side.in() * dpi)) / dpi);
        };
        // Never short of the page, which would leave a pale line along its edge.
        const Size size{std::max(area.width, whole(area.width)),
                        std::max(area.height, whole(area.height))};
        return {face::ImageItem{add({std::move(face), dpi, bleed}),
                                sheet::centred(size, area.centre())}};
    }

    /// Replaces each picture of pixels by the part of it that is `seen`, in the items' coordinates.
    void replace_pictures(face::Items& items, const Rect& seen, double magnification) {
        for (face::Item& item : items) {
            if (auto* group = std::get_if<face::GroupItem>(&item.what)) {
                const double scale = group->transform.magnification();
                if (scale < 1e-6) continue;
                Rect inner = group->transform.inverse().apply(seen);
                if (!group->clip.empty())
                    inner = face::overlap(inner, group->clip.bounds()).value_or(inner);
                replace_pictures(group->items, inner, magnification * scale);
            } else if (auto* image = std::get_if<face::ImageItem>(&item.what)) {
                if (image->picture->format != face::Picture::Format::svg)
                    *image = of_picture(*image, seen, magnification);
            }
        }
    }

    const std::vector<Patch>& all() const { return all_; }

private:
    /// At the picture's own resolution, unless that is finer than the one asked for.
    face::ImageItem of_picture(const face::ImageItem& image, const Rect& seen,
                               double magnification) {
        const Rect& box = image.box;
        const auto pixels = [&](double own, Length side) {
            return std::max(1.0, std::round(std::min(own, side.in() * magnification *
                                                              dpi_.value_or(lettering_dpi))));
        };
        const double across = pixels(image.picture->width, box.width);
        const double down = pixels(image.picture->height, box.height);
        const Size pixel{box.width / across, box.height / down};
        const Rect part = face::overlap(box, seen).value_or(box);
        const double left = std::clamp(std::floor((part.x - box.x) / pixel.width), 0.0, across - 1);
        const double top = std::clamp(std::floor((part.y - box.y) / pixel.height), 0.0, down - 1);
        const double width =
            std::clamp(std::ceil((part.right() - box.x) / pixel.width), left + 1, across) - left;
        const double height =
            std::clamp(std::ceil((part.bottom() - box.y) / pixel.height), top + 1, down) - top;
        // A point for each pixel, so that none is resampled.
        face::Face face{{1_pt * width, 1_pt * height}, Shape::oblong};
        face.items.push_back({face::ImageItem{
            image.picture, {1_pt * -left, 1_pt * -top, 1_pt * across, 1_pt * down}}});
        return {add({std::move(face), 72}),
                {box.x + pixel.width * left, box.y + pixel.height * top, pixel.width * width,
                 pixel.height * height}};
    }

    face::PicturePtr add(Patch patch) {
        const auto [at, is_new] =
            positions_.try_emplace(face::fingerprint(patch.face), all_.size());
        if (is_new) all_.push_back(std::move(patch));
        return pdf::in_place_of_inks(at->second);
    }

    std::optional<double> dpi_; ///< as asked for
    std::vector<Patch> all_;
    std::map<std::uint64_t, std::size_t> positions_;
};

/// Gives the document its faces and their pictures. Returns how many have text in a picture.
int add_faces(const ExportRun& run, const Separation& separation, LayerSplitter& splitter,
              const std::vector<face::FacePtr>& faces, pdf::PressDocument& document) {
    std::vector<PressLayers> layers(faces.size());
    run.paint_each(faces.size(), [&](std::size_t index, render::Painter& painter) {
        layers[index] = splitter.split(painter, *faces[index]);
    });
    Patches patches(run.options.dpi);
    int with_flattened_text = 0;
    for (std::size_t index = 0; index < faces.size(); ++index) {
        const face::Face& whole = *faces[index];
        face::Face face{whole.size, whole.shape, std::move(layers[index].opaque)};
        mark_black_text(face.items);
        patches.replace_pictures(face.items, face.trim().grown(document.bleed), 1);
        face::Face beneath{whole.size, whole.shape, std::move(layers[index].flattened)};
        with_flattened_text += std::ranges::any_of(face::leaves(beneath), is_lettering) ? 1 : 0;
        if (!beneath.items.empty())
            face.items.insert(face.items.begin(),
                              patches.of_flattened(std::move(beneath), document.bleed));
        document.faces.push_back(std::make_shared<const face::Face>(std::move(face)));
    }
    document.pictures.resize(patches.all().size());
    run.paint_each(patches.all().size(), [&](std::size_t index, render::Painter& painter) {
        const Patch& patch = patches.all()[index];
        document.pictures[index] = separation.separate(painter, patch.face, patch.dpi, patch.bleed);
    });
    return with_flattened_text;
}

/// Lists the pages, and returns the distinct faces that they show.
std::vector<face::FacePtr> add_pages(ExportRun& run, const kit::PrintList& entries,
                                     const std::string& file, Side first, bool turn_upright,
                                     pdf::PressDocument& document) {
    std::vector<face::FacePtr> faces;
    std::map<std::uint64_t, std::size_t> positions;
    const auto position_of = [&](const kit::PrintEntry& entry, Side side) {
        face::FacePtr face = side_of(entry, side);
        if (turn_upright) face = upright(face, side);
        const auto [at, added] = positions.try_emplace(face::fingerprint(*face), faces.size());
        if (added) faces.push_back(face);
        return at->second;
    };
    for (const kit::PrintEntry& entry : entries) {
        const std::size_t page = document.pages.size() + 1;
        run.output.list(entry, {{"file", file},
                                {"front_page", first == Side::front ? page : page + 1},
                                {"back_page", first == Side::front ? page + 1 : page}});
        const auto sides = {position_of(entry, first),
                            position_of(entry, first == Side::front ? Side::back : Side::front)};
        for (int copy = 0; copy < entry.count; ++copy)
            document.pages.insert(document.pages.end(), sides);
    }
    return faces;
}

} // namespace

void write_press_files(ExportRun& run, Side first, bool turn_upright) {
    const Separation separation(run.options.profile);
    LayerSplitter splitter;
    for (const kit::PrintList& entries : run.by_deck()) {
        const Deck& deck = *entries.front().deck;
        const std::string file = file_stem(deck.id) + ".pdf";
        pdf::PressDocument document{
            run.kit.title() + ": " + run.kit.deck_name(deck), separation.profile(),
            separation.condition(),
            [&](const face::Colour& colour) { return separation.inks_of(colour); },
            run.options.bleed.value_or(face::full_bleed)};
        const auto faces = add_pages(run, entries, file, first, turn_upright, document);
        if (const int flat = add_faces(run, separation, splitter, faces, document); flat > 0) {
            run.kit.diagnostics
                .note(Code::flattened,
                      fmt::format("on {} of \"{}\", some text is part of a picture",
                                  counted(flat, "face"), deck.id),
                      deck.place,
                      "text stays sharp at any size if it is opaque, has no effects, and is drawn "
                      "after anything transparent that overlaps it")
                .details.set("deck", deck.id);
        }
        run.output.add(file, pdf::press_pdf(std::move(document)));
    }
}

} // namespace playproof::exports

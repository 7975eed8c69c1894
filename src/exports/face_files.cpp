#include "exports/face_files.hpp"

#include "kit/drawing/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::exports {
namespace {

constexpr face::Colour tablecloth = face::Colour::rgb(0xECE8DF);
constexpr double show_pixels = 2400;

face::FacePtr on_cloth(const kit::Kit& kit, Size size, face::Items items) {
    kit::Drawing page(kit);
    page.fill(face::Path::rectangle(Rect{{}, {}, size.width, size.height}.grown(5_mm)), tablecloth);
    page.add(std::move(items));
    return page.face(size);
}

/// Designs from all through the game, in rows.
face::FacePtr contact_sheet(const ExportRun& run) {
    constexpr std::size_t most = 240;
    constexpr Length gap = 5_mm;
    const std::size_t stride = (run.entries.size() + most - 1) / most;
    const std::size_t shown = run.entries.size() / stride;
    const double across = std::ceil(std::sqrt(1.8 * static_cast<double>(shown)));
    const Size first = run.entries.front().front->size;
    const Length width = (first.width + gap) * across + gap;
    kit::Drawing drawing(run.kit);
    Point at{gap, gap};
    Length row;
    for (std::size_t index = 0; index < run.entries.size(); index += stride) {
        const face::FacePtr& face = run.entries[index].front;
        const double scale =
            std::min({1.0, first.height / face->size.height, (width - gap * 2) / face->size.width});
        if (at.x + face->size.width * scale > width - gap / 2) {
            at = {gap, at.y + std::exchange(row, {}) + gap};
        }
        drawing.component(face,
                          face::Transform::scale(scale, scale).then(face::Transform::move(at)));
        at.x += face->size.width * scale + gap;
        row = std::max(row, face->size.height * scale);
    }
    return on_cloth(run.kit, {width, at.y + row + gap}, drawing.take());
}

face::FacePtr fanned_hand(const ExportRun& run) {
    const Size card = run.entries.front().front->size;
    const Size size{card.width * 5.4, card.height * 1.35 + card.width * 0.5};
    kit::Drawing drawing(run.kit);
    drawing.fan(run.entries, 5, Rect{{}, {}, size.width, size.height}.grown(card.width * -0.1));
    return on_cloth(run.kit, size, drawing.take());
}

} // namespace

void write_face_files(ExportRun& run, std::string_view ending, const Encoder& encode) {
    struct File {
        std::string name;
        face::FacePtr face;
        bool is_page = false;
    };
    std::vector<File> files{{fmt::format("contact-sheet.{}", ending), contact_sheet(run), true},
                            {fmt::format("hand.{}", ending), fanned_hand(run), true}};
    const std::vector<std::string> stems = file_stems(run.entries);
    for (std::size_t index = 0; index < stems.size(); ++index) {
        const kit::PrintEntry& entry = run.entries[index];
        const auto name = [&](const char* side) {
            return fmt::format("{}/{}-{}.{}", file_stem(entry.deck->id), stems[index], side,
                               ending);
        };
        files.push_back({name("front"), entry.front});
        if (entry.back) files.push_back({name("back"), entry.back});
        run.output.list(entry,
                        {{"front", name("front")}, {"back", entry.back ? name("back") : Value()}});
    }
    // A back that many cards share is drawn once.
    std::map<std::uint64_t, std::size_t> positions;
    std::vector<std::vector<const File*>> alike;
    for (const File& file : files) {
        const auto [at, added] = positions.try_emplace(face::fingerprint(*file.face), alike.size());
        if (added) alike.emplace_back();
        alike[at->second].push_back(&file);
    }
    const ExportOptions& asked = run.options;
    run.paint_each(alike.size(), [&](std::size_t index, render::Painter& painter) {
        const File& first = *alike[index].front();
        const face::Face& face = *first.face;
        const bool cut_out = asked.corners || !face.shape.is_rectangular();
        const double page_dpi = show_pixels / std::max(face.size.width, face.size.height).in();
        const std::string bytes =
            encode(painter, face,
                   first.is_page ? render::RasterOptions{.dpi = page_dpi, .is_page = true}
                                 : render::RasterOptions{asked.dpi.value_or(300),
                                                         asked.bleed.value_or(Length()), cut_out,
                                                         asked.corners.value_or(Length())});
        for (const File* file : alike[index]) run.output.add(file->name, bytes);
    });
}

std::string vendor_png(render::Painter& painter, const face::FacePtr& face, layout::Side side,
                       const Product& product) {
    const Size size = face->size;
    const bool is_wide = product.shape == Shape::hex || product.width > product.height;
    const bool turns = is_wide ? size.height > size.width : size.width > size.height;
    const face::FacePtr laid = turns ? on_its_side(face, side) : face;
    const auto painted = render::rasterise(painter, *laid, {vendor_dpi, face::full_bleed});
    const int width = cairo_image_surface_get_width(painted.get());
    const int height = cairo_image_surface_get_height(painted.get());
    if (width == product.width && height == product.height)
        return render::encode_png(painted.get(), vendor_dpi);
    const auto image = render::blank_image(CAIRO_FORMAT_RGB24, product.width, product.height);
    const render::Context context(cairo_create(image.get()));
    // Whole pixels, so that nothing is resampled. An image past the bleed repeats its edge.
    const int left = (product.width - width) / 2;
    const int top = (product.height - height) / 2;
    cairo_set_source_surface(context.get(), painted.get(), left, top);
    cairo_pattern_set_extend(cairo_get_source(context.get()), CAIRO_EXTEND_PAD);
    cairo_paint(context.get());
    return render::encode_png(image.get(), vendor_dpi);
}

} // namespace playproof::exports

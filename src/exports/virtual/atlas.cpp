#include "exports/virtual/atlas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <mutex>

namespace playproof::exports {
namespace {

constexpr std::size_t most_in_atlas = 69;
constexpr double largest_texture = 4096;

std::string grid_png(const ExportRun& run, const std::vector<face::FacePtr>& faces, int columns,
                     int rows) {
    const Size size = faces.front()->size;
    const double dpi = std::min({run.options.dpi.value_or(300),
                                 std::floor(largest_texture / columns) / size.width.in(),
                                 std::floor(largest_texture / rows) / size.height.in()});
    const int width = std::max(1, static_cast<int>(std::round(size.width.in() * dpi)));
    const int height = std::max(1, static_cast<int>(std::round(size.height.in() * dpi)));
    const auto grid = render::blank_image(CAIRO_FORMAT_RGB24, width * columns, height * rows);
    const render::Context context(cairo_create(grid.get()));
    std::mutex pasting;
    run.paint_each(faces.size(), [&](std::size_t index, render::Painter& painter) {
        const render::Surface cell = render::rasterise(painter, *faces[index], {dpi});
        const auto [row, column] = std::div(static_cast<int>(index), columns);
        const std::scoped_lock lock(pasting);
        cairo_set_source_surface(context.get(), cell.get(), column * width, row * height);
        cairo_paint(context.get());
    });
    return render::encode_png(grid.get(), dpi);
}

/// A table cuts the outline itself, so the picture runs on into the corners. Its hexes are wide.
face::FacePtr as_a_cell(face::FacePtr face, layout::Side side) {
    if (face->shape.is_rectangular()) return face;
    if (face->shape == Shape::hex && face->size.height > face->size.width)
        face = on_its_side(face, side);
    return std::make_shared<const face::Face>(face::Face{face->size, Shape::oblong, face->items});
}

Atlas write_atlas(ExportRun& run, kit::PrintList entries, std::size_t number) {
    const int places = static_cast<int>(entries.size()) + 1;
    const int columns =
        std::clamp(static_cast<int>(std::ceil(std::sqrt(places * 10.0 / 7))), 2, 10);
    const int rows = std::max(2, (places + columns - 1) / columns);
    std::vector<face::FacePtr> fronts;
    std::vector<face::FacePtr> backs;
    for (const kit::PrintEntry& entry : entries) {
        fronts.push_back(as_a_cell(entry.front, layout::Side::front));
        backs.push_back(as_a_cell(side_of(entry, layout::Side::back), layout::Side::back));
    }
    const bool backs_differ =
        std::ranges::any_of(backs, [first = face::fingerprint(*backs.front())](const auto& back) {
            return face::fingerprint(*back) != first;
        });
    const std::string stem =
        fmt::format("{}/sheet-{}", file_stem(entries.front().deck->id), number);
    Atlas atlas{std::move(entries),
                columns,
                rows,
                stem + "-fronts.png",
                stem + (backs_differ ? "-backs.png" : "-back.png"),
                backs_differ};
    run.output.add(atlas.fronts, grid_png(run, fronts, columns, rows));
    run.output.add(atlas.backs, backs_differ ? grid_png(run, backs, columns, rows)
                                             : grid_png(run, {backs.front()}, 1, 1));
    for (std::size_t index = 0; index < atlas.entries.size(); ++index) {
        run.output.list(atlas.entries[index], {{"front", atlas.fronts},
                                               {"back", atlas.backs},
                                               {"columns", columns},
                                               {"rows", rows},
                                               {"place", index + 1},
                                               {"back_is_grid", backs_differ}});
    }
    return atlas;
}

} // namespace

std::vector<Atlas> write_atlases(ExportRun& run, const kit::PrintList& entries) {
    std::vector<Atlas> atlases;
    for (std::size_t first = 0; first < entries.size(); first += most_in_atlas) {
        const auto some =
            std::span(entries).subspan(first, std::min(most_in_atlas, entries.size() - first));
        atlases.push_back(write_atlas(run, {some.begin(), some.end()}, atlases.size() + 1));
    }
    return atlases;
}

std::vector<std::pair<std::string, std::string>>
write_tiles(ExportRun& run, const kit::PrintList& entries, bool cut_out) {
    const Size size = entries.front().deck->size;
    const double dpi = std::min(run.options.dpi.value_or(300),
                                largest_texture / std::max(size.width, size.height).in());
    const std::vector<std::string> stems = file_stems(entries);
    std::vector<std::pair<std::string, std::string>> files;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const std::string stem = file_stem(entries[index].deck->id) + '/' + stems[index];
        const auto& [front, back] = files.emplace_back(
            stem + "-front.png", stem + (entries[index].back ? "-back.png" : "-front.png"));
        run.output.list(entries[index], {{"front", front}, {"back", back}});
    }
    run.paint_each(entries.size(), [&](std::size_t index, render::Painter& painter) {
        const auto add = [&](const std::string& name, const face::FacePtr& face) {
            if (face) run.output.add(name, render::png_of(painter, *face, {dpi, {}, cut_out}));
        };
        add(files[index].first, entries[index].front);
        add(files[index].second, entries[index].back);
    });
    return files;
}

} // namespace playproof::exports

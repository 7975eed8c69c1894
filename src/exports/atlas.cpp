#include "exports/atlas.hpp"

#include "render/pictures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::exports {
namespace {

constexpr std::size_t most_in_atlas = 69;
constexpr double largest_texture = 4096;

std::string grid_png(const Order& order, const std::vector<face::FacePtr>& faces, int columns,
                     int rows) {
    const Size size = faces.front()->size;
    const double dpi = std::min({order.options.dpi.value_or(300),
                                 std::floor(largest_texture / columns) / size.width.in(),
                                 std::floor(largest_texture / rows) / size.height.in()});
    const int width = std::max(1, static_cast<int>(std::round(size.width.in() * dpi)));
    const int height = std::max(1, static_cast<int>(std::round(size.height.in() * dpi)));
    const auto grid = render::blank_image(CAIRO_FORMAT_RGB24, width * columns, height * rows);
    const render::Context context(cairo_create(grid.get()));
    std::mutex pasting;
    order.paint_each(faces.size(), [&](std::size_t index, render::Painter& painter) {
        const render::Surface cell = render::rasterise(painter, *faces[index], {dpi});
        const auto [row, column] = std::div(static_cast<int>(index), columns);
        const std::scoped_lock lock(pasting);
        cairo_set_source_surface(context.get(), cell.get(), column * width, row * height);
        cairo_paint(context.get());
    });
    return render::encode_png(grid.get(), dpi);
}

Atlas write_atlas(const Order& order, kit::Prints prints, std::size_t number) {
    const int places = static_cast<int>(prints.size()) + 1;
    const int columns =
        std::clamp(static_cast<int>(std::ceil(std::sqrt(places * 10.0 / 7))), 2, 10);
    const int rows = std::max(2, (places + columns - 1) / columns);
    std::vector<face::FacePtr> fronts;
    std::vector<face::FacePtr> backs;
    for (const kit::Print& print : prints) {
        fronts.push_back(print.front);
        backs.push_back(back_or_blank(print));
    }
    const bool backs_differ =
        std::ranges::any_of(backs, [first = face::fingerprint(*backs.front())](const auto& back) {
            return face::fingerprint(*back) != first;
        });
    const std::string stem = fmt::format("{}/sheet-{}", file_stem(prints.front().deck->id), number);
    Atlas atlas{std::move(prints),
                columns,
                rows,
                stem + "-fronts.png",
                stem + (backs_differ ? "-backs.png" : "-back.png"),
                backs_differ};
    order.parcel.add(atlas.fronts, grid_png(order, fronts, columns, rows));
    order.parcel.add(atlas.backs, backs_differ ? grid_png(order, backs, columns, rows)
                                               : grid_png(order, {backs.front()}, 1, 1));
    for (std::size_t index = 0; index < atlas.prints.size(); ++index) {
        order.parcel.list(atlas.prints[index], {{"front", atlas.fronts},
                                                {"back", atlas.backs},
                                                {"columns", columns},
                                                {"rows", rows},
                                                {"place", index + 1},
                                                {"back_is_grid", backs_differ}});
    }
    return atlas;
}

} // namespace

std::vector<Atlas> write_atlases(const Order& order, const kit::Prints& prints) {
    std::vector<Atlas> atlases;
    for (std::size_t first = 0; first < prints.size(); first += most_in_atlas) {
        const auto some =
            std::span(prints).subspan(first, std::min(most_in_atlas, prints.size() - first));
        atlases.push_back(write_atlas(order, {some.begin(), some.end()}, atlases.size() + 1));
    }
    return atlases;
}

std::vector<std::pair<std::string, std::string>>
write_tiles(const Order& order, const kit::Prints& prints, bool cut_out) {
    const Size size = prints.front().deck->size;
    const double dpi = std::min(order.options.dpi.value_or(300),
                                largest_texture / std::max(size.width, size.height).in());
    const std::vector<std::string> stems = file_stems(prints);
    std::vector<std::pair<std::string, std::string>> files;
    for (std::size_t index = 0; index < prints.size(); ++index) {
        const std::string stem = file_stem(prints[index].deck->id) + '/' + stems[index];
        const auto& [front, back] = files.emplace_back(
            stem + "-front.png", stem + (prints[index].back ? "-back.png" : "-front.png"));
        order.parcel.list(prints[index], {{"front", front}, {"back", back}});
    }
    order.paint_each(prints.size(), [&](std::size_t index, render::Painter& painter) {
        const auto add = [&](const std::string& name, const face::FacePtr& face) {
            if (!face) return;
            order.parcel.add(name,
                             render::encode_png(
                                 render::rasterise(painter, *face, {dpi, {}, cut_out}).get(), dpi));
        };
        add(files[index].first, prints[index].front);
        add(files[index].second, prints[index].back);
    });
    return files;
}

} // namespace playproof::exports

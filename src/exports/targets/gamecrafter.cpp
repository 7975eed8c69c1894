#include "exports/face_files.hpp"

#include <fmt/core.h>

#include <array>

namespace playproof::exports {
namespace {

constexpr std::array gamecrafter_products{
    Product{"poker", 825, 1125}, Product{"standard", 825, 1125}, Product{"bridge", 750, 1125},
    Product{"tarot", 900, 1500}, Product{"jumbo", 1125, 1725},   Product{"square", 1125, 1125}};

void write_gamecrafter(ExportRun& run) {
    const std::vector<std::string> stems = file_stems(run.entries);
    const auto name = [&](std::size_t index, layout::Side side) {
        const kit::PrintEntry& entry = run.entries[index];
        const std::string tag =
            side == layout::Side::front ? fmt::format("face,{}", entry.count) : "back";
        return fmt::format("{}/{}[{}].png", file_stem(entry.deck->id), stems[index], tag);
    };
    run.paint_each(stems.size(), [&](std::size_t index, render::Painter& painter) {
        const kit::PrintEntry& entry = run.entries[index];
        const Product& product = *product_for(gamecrafter_products, entry.deck->size);
        for (const auto side : {layout::Side::front, layout::Side::back}) {
            run.output.add(name(index, side), vendor_png(painter, entry, side, product));
        }
    });
    for (std::size_t index = 0; index < stems.size(); ++index) {
        run.output.list(run.entries[index], {{"front", name(index, layout::Side::front)},
                                             {"back", name(index, layout::Side::back)}});
    }
}

} // namespace

ExportTarget gamecrafter_target() {
    return {.name = "gamecrafter",
            .about = "card pictures for The Game Crafter",
            .write = write_gamecrafter,
            .takes_tiles = false,
            .products = gamecrafter_products,
            .bleed = 0.125_in,
            .safe = 0.125_in,
            .next_step =
                "Upload each folder to one deck, and check its quantities against index.csv."};
}

} // namespace playproof::exports

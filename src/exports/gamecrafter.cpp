#include "exports/face_files.hpp"

#include <fmt/core.h>

#include <array>

namespace playproof::exports {
namespace {

constexpr std::array gamecrafter_products{
    Product{"poker", 825, 1125}, Product{"standard", 825, 1125}, Product{"bridge", 750, 1125},
    Product{"tarot", 900, 1500}, Product{"jumbo", 1125, 1725},   Product{"square", 1125, 1125}};

void write_gamecrafter(const Order& order) {
    const std::vector<std::string> stems = file_stems(order.prints);
    const auto name = [&](std::size_t index, layout::Side side) {
        const kit::Print& print = order.prints[index];
        const std::string tag =
            side == layout::Side::front ? fmt::format("face,{}", print.count) : "back";
        return fmt::format("{}/{}[{}].png", file_stem(print.deck->id), stems[index], tag);
    };
    order.paint_each(stems.size(), [&](std::size_t index, render::Painter& painter) {
        const kit::Print& print = order.prints[index];
        const Product& product = *product_for(gamecrafter_products, print.deck->size);
        for (const auto side : {layout::Side::front, layout::Side::back}) {
            const auto face = side == layout::Side::front ? print.front : back_or_blank(print);
            order.parcel.add(name(index, side), vendor_png(painter, face, side, product));
        }
    });
    for (std::size_t index = 0; index < stems.size(); ++index) {
        order.parcel.list(order.prints[index], {{"front", name(index, layout::Side::front)},
                                                {"back", name(index, layout::Side::back)}});
    }
}

} // namespace

Target gamecrafter_target() {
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

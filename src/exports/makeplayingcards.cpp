#include "exports/face_files.hpp"

#include <fmt/core.h>

#include <array>

namespace playproof::exports {
namespace {

constexpr std::array makeplayingcards_products{
    Product{"poker", 822, 1122}, Product{"standard", 816, 1110}, Product{"bridge", 747, 1122},
    Product{"tarot", 897, 1497}, Product{"jumbo", 1122, 1722},   Product{"square", 1122, 1122}};

/// Its editor fills a slot with each file, in order. So each copy is a file, with its slot first.
void write_slots(const Order& order, const kit::Prints& prints) {
    const std::vector<std::string> stems = file_stems(prints);
    const auto digits = std::max<std::size_t>(3, std::to_string(kit::copies_in(prints)).size());
    std::vector<int> first_slots{1};
    for (const kit::Print& print : prints) first_slots.push_back(first_slots.back() + print.count);
    const auto name = [&](std::size_t index, layout::Side side, int copy) {
        return fmt::format("{}/{}/{:0{}}-{}.png", file_stem(prints[index].deck->id),
                           side == layout::Side::front ? "fronts" : "backs",
                           first_slots[index] + copy, digits, stems[index]);
    };
    const Product& product = *product_for(makeplayingcards_products, prints.front().deck->size);
    order.paint_each(prints.size(), [&](std::size_t index, render::Painter& painter) {
        const kit::Print& print = prints[index];
        for (const auto side : {layout::Side::front, layout::Side::back}) {
            const auto face = side == layout::Side::front ? print.front : back_or_blank(print);
            const std::string png = vendor_png(painter, face, side, product);
            for (int copy = 0; copy < print.count; ++copy)
                order.parcel.add(name(index, side, copy), png);
        }
    });
    for (std::size_t index = 0; index < prints.size(); ++index) {
        order.parcel.list(prints[index], {{"front", name(index, layout::Side::front, 0)},
                                          {"back", name(index, layout::Side::back, 0)},
                                          {"slot", first_slots[index]}});
    }
}

} // namespace

Target makeplayingcards_target() {
    return {.name = "makeplayingcards",
            .about = "card pictures for MakePlayingCards",
            .write =
                [](const Order& order) {
                    for (const kit::Prints& prints : order.by_deck()) write_slots(order, prints);
                },
            .takes_tiles = false,
            .products = makeplayingcards_products,
            .bleed = 36 * (1_in / 300),
            .safe = 30 * (1_in / 300),
            .next_step =
                "For each deck, fill the slots from fronts in name order, and then from backs."};
}

} // namespace playproof::exports

#include "exports/face_files.hpp"

#include <fmt/core.h>

#include <array>

namespace playproof::exports {
namespace {

constexpr std::array makeplayingcards_products{
    Product{"poker", 822, 1122}, Product{"standard", 816, 1110}, Product{"bridge", 747, 1122},
    Product{"tarot", 897, 1497}, Product{"jumbo", 1122, 1722},   Product{"square", 1122, 1122}};

/// Its editor fills a slot with each file, in order. So each copy is a file, with its slot first.
void write_slots(ExportRun& run, const kit::PrintList& entries) {
    const std::vector<std::string> stems = file_stems(entries);
    const auto digits = std::max<std::size_t>(3, std::to_string(kit::copies_in(entries)).size());
    std::vector<int> first_slots{1};
    for (const kit::PrintEntry& entry : entries)
        first_slots.push_back(first_slots.back() + entry.count);
    const auto name = [&](std::size_t index, layout::Side side, int copy) {
        return fmt::format("{}/{}/{:0{}}-{}.png", file_stem(entries[index].deck->id),
                           side == layout::Side::front ? "fronts" : "backs",
                           first_slots[index] + copy, digits, stems[index]);
    };
    const Product& product = *product_for(makeplayingcards_products, entries.front().deck->size);
    run.paint_each(entries.size(), [&](std::size_t index, render::Painter& painter) {
        const kit::PrintEntry& entry = entries[index];
        for (const auto side : {layout::Side::front, layout::Side::back}) {
            const std::string png = vendor_png(painter, entry, side, product);
            for (int copy = 0; copy < entry.count; ++copy)
                run.output.add(name(index, side, copy), png);
        }
    });
    for (std::size_t index = 0; index < entries.size(); ++index) {
        run.output.list(entries[index], {{"front", name(index, layout::Side::front, 0)},
                                         {"back", name(index, layout::Side::back, 0)},
                                         {"slot", first_slots[index]}});
    }
}

} // namespace

ExportTarget makeplayingcards_target() {
    return {.name = "makeplayingcards",
            .about = "card pictures for MakePlayingCards",
            .write =
                [](ExportRun& run) {
                    for (const kit::PrintList& entries : run.by_deck()) write_slots(run, entries);
                },
            .takes_tiles = false,
            .products = makeplayingcards_products,
            .bleed = 36 * (1_in / 300),
            .safe = 30 * (1_in / 300),
            .next_step =
                "For each deck, fill the slots from fronts in name order, and then from backs."};
}

} // namespace playproof::exports

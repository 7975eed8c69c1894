#include "exports/face_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace playproof::exports {
namespace {

constexpr std::array makeplayingcards_products{
    Product{"poker", 822, 1122}, Product{"standard", 816, 1110}, Product{"bridge", 747, 1122},
    Product{"tarot", 897, 1497}, Product{"jumbo", 1122, 1722},   Product{"square", 1122, 1122}};

constexpr int most_slots = 612;

/// A design's copies may run on from one project into the next.
std::vector<kit::PrintList> projects_of(const kit::PrintList& entries) {
    std::vector<kit::PrintList> projects;
    int room = 0;
    for (const kit::PrintEntry& entry : entries) {
        for (int left = entry.count; left > 0;) {
            if (room == 0) {
                projects.emplace_back();
                room = most_slots;
            }
            const int taken = std::min(left, room);
            projects.back().emplace_back(entry).count = taken;
            left -= taken;
            room -= taken;
        }
    }
    return projects;
}

/// Its editor fills a slot with each file, in order. So each copy is a file, with its slot first.
void write_slots(ExportRun& run, const kit::PrintList& entries, const std::string& folder,
                 std::size_t project) {
    const std::vector<std::string> stems = file_stems(entries);
    std::vector<int> first_slots{1};
    for (const kit::PrintEntry& entry : entries)
        first_slots.push_back(first_slots.back() + entry.count);
    const auto name = [&](std::size_t index, layout::Side side, int copy) {
        return fmt::format("{}/{}/{:03}-{}.png", folder,
                           side == layout::Side::front ? "fronts" : "backs",
                           first_slots[index] + copy, stems[index]);
    };
    const Product& product = *product_for(makeplayingcards_products, entries.front());
    run.paint_each(entries.size(), [&](std::size_t index, render::Painter& painter) {
        const kit::PrintEntry& entry = entries[index];
        for (const auto side : {layout::Side::front, layout::Side::back}) {
            const std::string png = vendor_png(painter, side_of(entry, side), side, product);
            for (int copy = 0; copy < entry.count; ++copy)
                run.output.add(name(index, side, copy), png);
        }
    });
    for (std::size_t index = 0; index < entries.size(); ++index) {
        run.output.list(entries[index], {{"front", name(index, layout::Side::front, 0)},
                                         {"back", name(index, layout::Side::back, 0)},
                                         {"slot", first_slots[index]},
                                         {"project", project}});
    }
    run.order.push_back({fmt::format("{} cards", product.size), kit::copies_in(entries),
                         entries.front().deck->id, folder});
}

void write_projects(ExportRun& run, const kit::PrintList& entries) {
    const Deck& deck = *entries.front().deck;
    const std::vector<kit::PrintList> projects = projects_of(entries);
    if (projects.size() == 1) return write_slots(run, entries, file_stem(deck.id), 1);
    run.kit.diagnostics
        .note(Code::split_order,
              fmt::format("\"{}\" has {} cards and a project holds {}, so it is {} projects",
                          deck.id, kit::copies_in(entries), most_slots, projects.size()),
              deck.place, "order each of its folders")
        .details.set("deck", deck.id);
    for (std::size_t number = 1; number <= projects.size(); ++number) {
        write_slots(run, projects[number - 1],
                    fmt::format("{}/project-{}", file_stem(deck.id), number), number);
    }
}

} // namespace

ExportTarget makeplayingcards_target() {
    return {.name = "makeplayingcards",
            .about = "card pictures for MakePlayingCards",
            .write =
                [](ExportRun& run) {
                    for (const kit::PrintList& entries : run.by_deck())
                        write_projects(run, entries);
                },
            .takes_tiles = false,
            .dice = DiceAs::nothing,
            .needs_backs = true,
            .products = makeplayingcards_products,
            .bleed = 36 * (1_in / 300),
            .safe = 30 * (1_in / 300),
            .next_step =
                "For each project, fill the slots from fronts in name order, and then from backs."};
}

} // namespace playproof::exports

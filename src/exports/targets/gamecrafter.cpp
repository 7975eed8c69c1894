#include "base/text.hpp"
#include "exports/face_files.hpp"
#include "exports/gamecrafter/catalogue.hpp"
#include "exports/gamecrafter/packaging.hpp"
#include "kit/drawing/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::exports {
namespace {

using layout::Side;

constexpr int most_copies = 99;

/// A design with more copies than one upload may ask for is there several times.
kit::PrintList within_most_copies(const ExportRun& run, const kit::PrintList& entries) {
    kit::PrintList uploads;
    for (const kit::PrintEntry& entry : entries) {
        for (int left = entry.count; left > 0; left -= most_copies)
            uploads.emplace_back(entry).count = std::min(left, most_copies);
        if (entry.count <= most_copies) continue;
        run.kit.diagnostics
            .note(Code::split_order,
                  fmt::format("\"{}\" has {} copies and the vendor takes {} of a picture, so it "
                              "has {} files",
                              entry.card->title(), entry.count, most_copies,
                              (entry.count + most_copies - 1) / most_copies),
                  entry.card->place, "upload them all to the one product")
            .details.set("deck", entry.deck->id)
            .set("card", entry.card->id);
    }
    return uploads;
}

/// A token without a back is the same on both sides, and anything else is white behind.
face::FacePtr vendor_back(const kit::PrintEntry& entry) {
    const bool repeats_front = !entry.back && entry.deck->kind == ComponentKind::token;
    return repeats_front ? entry.front : side_of(entry, Side::back);
}

std::string about_backs(const kit::PrintList& entries, const Product& product) {
    if (product.is_one_sided) return "printed on one side";
    if (std::ranges::count(entries, nullptr, &kit::PrintEntry::back) == 0) return "";
    return entries.front().deck->kind == ComponentKind::token ? "fronts serve as missing backs"
                                                              : "missing backs are white";
}

void write_pieces(ExportRun& run, const kit::PrintList& entries, const Product& product) {
    const Deck& deck = *entries.front().deck;
    const kit::PrintList uploads = within_most_copies(run, entries);
    const std::vector<std::string> stems = file_stems(uploads);
    const auto name = [&](std::size_t index, Side side) {
        const std::string tag =
            side == Side::front ? fmt::format("face,{}", uploads[index].count) : "back";
        return fmt::format("{}/{}[{}].png", file_stem(deck.id), stems[index], tag);
    };
    run.paint_each(uploads.size(), [&](std::size_t index, render::Painter& painter) {
        const auto add = [&](const face::FacePtr& face, Side side) {
            run.output.add(name(index, side), vendor_png(painter, face, side, product));
        };
        add(uploads[index].front, Side::front);
        if (!product.is_one_sided) add(vendor_back(uploads[index]), Side::back);
    });
    for (std::size_t index = 0; index < uploads.size(); ++index) {
        run.output.list(uploads[index],
                        {{"front", name(index, Side::front)},
                         {"back", product.is_one_sided ? Value() : name(index, Side::back)},
                         {"product", product.name}});
    }
    run.order.push_back({std::string(product.name), kit::copies_in(entries), deck.id,
                         file_stem(deck.id), about_backs(entries, product)});
    const auto has_back = [](const kit::PrintEntry& entry) { return entry.back != nullptr; };
    if (product.is_one_sided && std::ranges::any_of(entries, has_back)) {
        run.leave_out(deck.id,
                      fmt::format("the back of \"{}\" is left out, as a {} is printed on one side",
                                  deck.id, product.name),
                      deck.place, "make the back a [[board]] of its own");
    }
}

void write_cube(ExportRun& run, const kit::PrintList& entries, const Product& product) {
    const Deck& die = *entries.front().deck;
    const std::vector<const kit::PrintEntry*> sides = sides_of_die(entries);
    render::Painter painter;
    for (std::size_t side = 0; side < 6; ++side) {
        const kit::PrintEntry& entry = *sides[side % sides.size()];
        const std::string name = fmt::format("{}/side-{}.png", file_stem(die.id), side + 1);
        // The picture is the whole side, so the face is scaled to it and has no bleed.
        const Size size = entry.front->size;
        const Length longest = std::max(size.width, size.height);
        const Length shown = 1_in * (product.width / vendor_dpi);
        face::Face scaled{{shown, shown}, Shape::square};
        scaled.items.push_back({face::FaceItem{
            entry.front, kit::centred_on(size, scaled.trim().centre(), 0, shown / longest),
            face::full_bleed}});
        run.output.add(name, render::png_of(painter, scaled, {.dpi = vendor_dpi}));
        kit::PrintEntry one_each = entry;
        one_each.count = die.pieces();
        run.output.list(one_each, {{"front", name}, {"back", Value()}, {"product", product.name}});
    }
    run.order.push_back(
        {std::string(product.name), die.pieces(), die.id, file_stem(die.id), "a picture a side"});
}

void write_gamecrafter(ExportRun& run) {
    for (const kit::PrintList& entries : run.by_deck()) {
        const Product& product = *product_for(gamecrafter_components(), entries.front());
        if (product.stock == Stock::dice) {
            write_cube(run, entries, product);
        } else {
            write_pieces(run, entries, product);
        }
    }
    if (run.is_whole_game) write_booklet_and_box(run);
}

} // namespace

ExportTarget gamecrafter_target() {
    return {.name = "gamecrafter",
            .about = "pictures and an order list for The Game Crafter",
            .write = write_gamecrafter,
            .dice = DiceAs::whole,
            .needs_backs = true,
            .products = gamecrafter_components(),
            .bleed = 0.125_in,
            .safe = 0.125_in,
            .next_step = "Add each product to one game, upload its files, and check the "
                         "quantities against index.csv."};
}

} // namespace playproof::exports

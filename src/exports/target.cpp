#include "exports/target.hpp"

#include "base/parallel.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "kit/drawing/drawing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::exports {
namespace {

double mm_apart(const Product& product, Size size) {
    const Size made = *parse_card_size(product.preset);
    if (size.width > size.height) size = size.turned();
    return std::hypot((made.width - size.width).mm(), (made.height - size.height).mm());
}

} // namespace

const std::vector<ExportTarget>& targets() {
    static const std::vector<ExportTarget> all{png_target(),
                                               svg_target(),
                                               gamecrafter_target(),
                                               makeplayingcards_target(),
                                               drivethrucards_target(),
                                               press_target(),
                                               tts_target(),
                                               screentop_target(),
                                               cutter_target()};
    return all;
}

void ExportRun::paint_each(std::size_t count,
                           const std::function<void(std::size_t, render::Painter&)>& work) const {
    std::vector<render::Painter> painters(static_cast<std::size_t>(jobs));
    Progress progress("Drawing", static_cast<std::int64_t>(count));
    parallel_for(count, jobs, [&](std::size_t index, int worker) {
        work(index, painters[static_cast<std::size_t>(worker)]);
        progress.advance();
    });
}

std::vector<kit::PrintList> ExportRun::by_deck() const {
    std::vector<kit::PrintList> decks;
    for (const kit::PrintEntry& entry : entries) {
        if (decks.empty() || decks.back().back().deck != entry.deck) decks.emplace_back();
        decks.back().push_back(entry);
    }
    return decks;
}

const Product* product_for(std::span<const Product> products, Size size) {
    const auto found = std::ranges::find_if(
        products, [&](const Product& product) { return mm_apart(product, size) < 0.15; });
    return found == products.end() ? nullptr : &*found;
}

void check_products(const ExportTarget& target, const ExportRun& run) {
    Diagnostics& diagnostics = run.kit.diagnostics;
    for (const kit::PrintList& entries : run.by_deck()) {
        const Deck& deck = *entries.front().deck;
        if (!target.takes_tiles &&
            std::ranges::count(entries, nullptr, &kit::PrintEntry::back) > 0) {
            diagnostics
                .warn(Code::blank_back,
                      fmt::format("\"{}\" has cards without a back; theirs is white", deck.id),
                      deck.place, "give it one, such as back = \"plain\"")
                .details.set("deck", deck.id);
        }
        if (target.products.empty() || product_for(target.products, deck.size)) continue;
        const Product& nearest = *std::ranges::min_element(
            target.products, {}, [&](const Product& each) { return mm_apart(each, deck.size); });
        diagnostics
            .error(Code::unsupported_size,
                   fmt::format("\"{}\" is {}, which is not among the sizes known for {}", deck.id,
                               to_text(deck.size), target.name),
                   deck.size_place,
                   fmt::format("the nearest is size = \"{}\" ({}); or leave it out with --deck",
                               nearest.preset, to_text(*parse_card_size(nearest.preset))))
            .details.set("deck", deck.id);
    }
}

face::FacePtr back_or_blank(const kit::PrintEntry& entry) {
    if (entry.back) return entry.back;
    return std::make_shared<const face::Face>(face::Face{entry.front->size, entry.front->shape});
}

face::FacePtr upright(const face::FacePtr& face, layout::Side side) {
    if (face->size.width <= face->size.height) return face;
    face::Face turned{face->size.turned(), face->shape};
    const double degrees = side == layout::Side::front ? 90 : -90;
    turned.items.push_back({face::GroupItem{
        face->items, kit::centred_on(face->size, turned.trim().centre(), degrees)}});
    return std::make_shared<const face::Face>(std::move(turned));
}

} // namespace playproof::exports

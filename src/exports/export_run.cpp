#include "exports/export_run.hpp"

#include "base/parallel.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "kit/drawing/drawing.hpp"

#include <fmt/core.h>

#include "preflight/preflight.hpp"
#include <algorithm>
#include <cmath>

namespace playproof::exports {
namespace {

double mm_apart(const Product& product, Size size) {
    const Size made = *parse_card_size(product.preset);
    if (size.width > size.height) size = size.turned();
    return std::hypot((made.width - size.width).mm(), (made.height - size.height).mm());
}

ExportOptions export_options(const ExportTarget& target, const ExportRequest& request) {
    ExportOptions options;
    for (const auto& [flag, typed] : request.options) {
        if (std::ranges::count(target.flags, flag) == 0) {
            throw Failure(Code::usage, fmt::format("--{} does not apply to {}", flag, target.name),
                          {},
                          target.flags.empty() ? "the vendor decides that; leave it out"
                                               : "it takes --" + join(target.flags, ", --"));
        }
        std::ranges::find(export_flags(), flag, &ExportFlag::name)->read(typed, options);
    }
    return options;
}

bool leaves_die_out(const kit::Kit& kit, const ExportTarget& target, const kit::PrintEntry& entry) {
    const bool takes_faces = target.takes_tiles && target.takes_stickers;
    if (takes_faces && entry.part == kit::ComponentPart::stickers) return false;
    const Deck& die = *entry.deck;
    kit.diagnostics.note(
        Code::not_exported,
        takes_faces
            ? fmt::format("the net of \"{}\" is left out, as it is only for folding", die.id)
            : fmt::format("the die \"{}\" is left out, as this target takes no dice", die.id),
        die.place,
        takes_faces || !die.dice.stickers ? "`playproof print --only nets` prints its net"
                                          : "--to png gives a picture of each face");
    return true;
}

/// Those in the one language that the target can make, with a note of any others.
kit::PrintList exportable_entries(const kit::Kit& kit, const ExportTarget& target,
                                  const std::vector<std::string>& decks) {
    kit::PrintList entries = kit::make_print_list(kit, kit::chosen_cards(kit, {decks}));
    std::erase_if(entries, [&](const kit::PrintEntry& entry) {
        if (entry.deck->kind == ComponentKind::die) return leaves_die_out(kit, target, entry);
        if (target.takes_tiles || entry.part == kit::ComponentPart::cards) return false;
        kit.diagnostics.note(
            Code::not_exported,
            fmt::format("\"{}\" is left out, as this target is for cards", entry.deck->id),
            entry.deck->place, "--to png gives its pictures");
        return true;
    });
    if (entries.empty() && !kit.diagnostics.refused()) {
        kit.diagnostics.refuse(Code::usage, "there is nothing to export", kit.game.place,
                               "add a [[deck]], or choose another target");
    }
    return entries;
}

/// Warns of missing backs. False if a deck is of a size that the target does not make.
bool check_products(const ExportRun& run) {
    const ExportTarget& target = run.target;
    bool all_fit = true;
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
        all_fit = false;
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
    return all_fit;
}

} // namespace

ExportRun::ExportRun(const Game& game, const ExportRequest& request, const OutputFolder& folder,
                     int threads, Diagnostics& diagnostics)
    : target(*std::ranges::find(export_targets(), request.target, &ExportTarget::name)),
      options(export_options(target, request)), composer(game),
      kit(composer, options.settings,
          request.language.empty() ? game.languages.front() : request.language, diagnostics),
      output(folder, target.name), entries(exportable_entries(kit, target, request.decks)),
      jobs(threads) {}

bool ExportRun::check() {
    if (kit.diagnostics.refused()) return false;
    preflight::PreflightOptions limits{
        {kit.language()}, {}, options.bleed.value_or(target.bleed), target.safe};
    for (const kit::PrintEntry& entry : entries) limits.cards.push_back(entry.card);
    preflight::check_cards(composer, limits, jobs, kit.diagnostics);
    return check_products(*this) && !kit.diagnostics.refused();
}

kit::Summary ExportRun::write() {
    target.write(*this);
    Value index = output.commit(target.name, kit.game.name, kit.diagnostics);
    const std::string folder = output.folder().string();
    std::string text =
        fmt::format("Wrote {}: {}, {} in {}. index.csv says what is where.\n", printable(folder),
                    target.about, counted(kit::copies_in(entries), "piece"),
                    counted(std::ssize(index["files"].map()) + 1, "file"));
    if (!target.next_step.empty()) text += fmt::format("{}\n", target.next_step);
    index.set("folder", folder).set("exported", true);
    return {text, std::move(index)};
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

face::FacePtr side_of(const kit::PrintEntry& entry, layout::Side side) {
    if (side == layout::Side::front) return entry.front;
    if (entry.back) return entry.back;
    return std::make_shared<const face::Face>(
        face::Face{entry.front->size, entry.front->shape.mirrored()});
}

face::FacePtr upright(const face::FacePtr& face, layout::Side side) {
    if (face->size.width <= face->size.height) return face;
    face::Face turned{face->size.turned(), face->shape.turned(side == layout::Side::front)};
    const double degrees = side == layout::Side::front ? 90 : -90;
    turned.items.push_back({face::GroupItem{
        face->items, kit::centred_on(face->size, turned.trim().centre(), degrees)}});
    return std::make_shared<const face::Face>(std::move(turned));
}

} // namespace playproof::exports

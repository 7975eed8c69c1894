#include "exports/export_run.hpp"

#include "base/csv.hpp"
#include "base/parallel.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "kit/drawing/drawing.hpp"
#include "preflight/preflight.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace playproof::exports {
namespace {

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

/// One for each side, whether or not the die has stickers. Each counts the dice.
kit::PrintList whole_die(const kit::Kit& kit, const Deck& die) {
    kit::PrintList sides;
    for (const Card& card : die.cards) {
        const std::string& language = card.lang.empty() ? kit.language() : card.lang;
        for (int copy = 0; copy < card.count; ++copy) {
            const face::FacePtr face =
                kit.composer.face({&die, &card, layout::Side::front, language, copy});
            if (copy == 0 || face->differs_by_copy)
                sides.push_back({&die, &card, language, kit::ComponentPart::stickers, 0, face});
            sides.back().count += die.pieces();
        }
    }
    return sides;
}

std::string nearest_size(const Product& nearest) {
    return fmt::format("the nearest is size = \"{}\" ({})", nearest.size, to_text(nearest.trim()));
}

/// Warns of missing backs. False if a deck is of a size that the target does not make.
bool check_products(const ExportRun& run) {
    const ExportTarget& target = run.target;
    bool all_fit = true;
    Diagnostics& diagnostics = run.kit.diagnostics;
    for (const kit::PrintList& entries : run.by_deck()) {
        const Deck& deck = *entries.front().deck;
        if (target.needs_backs && entries.front().part == kit::ComponentPart::cards &&
            std::ranges::count(entries, nullptr, &kit::PrintEntry::back) > 0) {
            diagnostics
                .warn(Code::blank_back,
                      fmt::format("\"{}\" has cards without a back; theirs is white", deck.id),
                      deck.place, "give it one, such as back = \"plain\"")
                .details.set("deck", deck.id);
        }
        if (target.products.empty() || product_for(target.products, entries.front())) continue;
        all_fit = false;
        diagnostics
            .error(Code::unsupported_size,
                   fmt::format("\"{}\" is {}, which is not among the sizes known for {}", deck.id,
                               to_text(deck.size), target.name),
                   deck.size_place,
                   nearest_size(*nearest_product(target.products, entries.front())) +
                       run.or_leave_out(deck))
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
      output(folder, target.name), jobs(threads), is_whole_game(request.decks.empty()),
      is_forced(request.force) {
    choose_entries(request.decks);
}

/// Those in the one language that the target can make, with a note of any others.
void ExportRun::choose_entries(const std::vector<std::string>& decks) {
    const std::vector<const Card*> cards = kit::chosen_cards(kit, {decks});
    const std::set<const Card*> is_chosen(cards.begin(), cards.end());
    for (const Deck& deck : kit.game.decks) {
        if (deck.cards.empty() || deck.pieces() == 0 || !is_chosen.contains(&deck.cards.front()))
            continue;
        std::vector<const Card*> own;
        for (const Card& card : deck.cards) own.push_back(&card);
        const bool is_die = deck.kind == ComponentKind::die;
        kit::PrintList all = is_die && target.dice == DiceAs::whole
                                 ? whole_die(kit, deck)
                                 : kit::make_print_list(kit, own);
        if (is_die && target.dice != DiceAs::whole) {
            std::erase_if(all, [&](const kit::PrintEntry& entry) { return !takes_die(entry); });
        } else if (!all.empty() && !takes(all.front())) {
            continue;
        }
        std::ranges::move(all, std::back_inserter(entries));
    }
    if (entries.empty() && !kit.diagnostics.refused()) {
        kit.diagnostics.refuse(Code::usage, "there is nothing to export", kit.game.place,
                               "add a [[deck]], or choose another target");
    }
}

bool ExportRun::takes_die(const kit::PrintEntry& entry) {
    const bool takes_faces = target.dice == DiceAs::stickers;
    if (takes_faces && entry.part == kit::ComponentPart::stickers) return true;
    const Deck& die = *entry.deck;
    leave_out(die.id,
              takes_faces
                  ? fmt::format("the net of \"{}\" is left out, as it is only for folding", die.id)
                  : fmt::format("the die \"{}\" is left out, as this target takes no dice", die.id),
              die.place,
              takes_faces || !die.dice.stickers ? "`playproof print --only nets` prints its net"
                                                : "--to png gives a picture of each face");
    return false;
}

/// Cards of a size that the vendor lacks are taken, for `check` to refuse.
bool ExportRun::takes(const kit::PrintEntry& entry) {
    if (entry.part == kit::ComponentPart::cards) return true;
    const Deck& deck = *entry.deck;
    const auto because = [&](const std::string& reason, const Place& place, std::string hint) {
        leave_out(deck.id, fmt::format("\"{}\" is left out, as {}", deck.id, reason), place,
                  std::move(hint));
        return false;
    };
    const std::string use_png = "--to png gives its pictures";
    if (!target.takes_tiles)
        return because("this target is for rectangular cards", deck.place, use_png);
    if (target.products.empty() || product_for(target.products, entry)) return true;
    const Product* nearest = nearest_product(target.products, entry);
    if (deck.kind == ComponentKind::die)
        return because("only the vendor's dice of six square sides are known", deck.place, use_png);
    if (!nearest || deck.is_standee())
        return because("no product of its shape is known", deck.place, use_png);
    return because(fmt::format("no product of its shape is {}", to_text(deck.size)),
                   deck.size_place.source ? deck.size_place : deck.place,
                   fmt::format("{}, a {}", nearest_size(*nearest), nearest->name));
}

std::string ExportRun::or_leave_out(const Deck& deck) const {
    std::string others;
    for (const kit::PrintList& each : by_deck()) {
        if (each.front().deck != &deck) others += " --deck " + each.front().deck->id;
    }
    return others.empty() ? "" : "; or export only the others:" + others;
}

void ExportRun::leave_out(const std::string& what, const std::string& message, const Place& place,
                          std::string hint) {
    const Value line = Value::Map{{"what", what}, {"why", message}};
    if (!left_out_.empty() && left_out_.back() == line) return;
    left_out_.push_back(line);
    kit.diagnostics.note(Code::not_exported, message, place, std::move(hint));
}

bool ExportRun::check() {
    if (kit.diagnostics.refused()) return false;
    preflight::PreflightOptions limits{
        {kit.language()}, {}, options.bleed.value_or(target.bleed), target.safe};
    // Other pieces than cards keep a print's safe zone, so those that passed still pass.
    preflight::PreflightOptions others = limits;
    others.safe = std::min(target.safe, face::safe_margin);
    for (const kit::PrintEntry& entry : entries) {
        const bool is_apart = entry.part != kit::ComponentPart::cards && others.safe < limits.safe;
        (is_apart ? others : limits).cards.push_back(entry.card);
    }
    if (!limits.cards.empty()) preflight::check_cards(composer, limits, jobs, kit.diagnostics);
    if (!others.cards.empty()) {
        preflight::check_cards(composer, others, jobs, kit.diagnostics);
        kit.diagnostics.drop_repeats();
    }
    return check_products(*this) && !kit.diagnostics.refused();
}

/// Adds it to the index, and returns it for the summary.
std::string ExportRun::write_order() {
    Value::List lines;
    std::vector<std::vector<std::string>> rows{{"product", "pieces", "files"}};
    for (const OrderLine& line : order) {
        lines.emplace_back(Value::Map{{"product", line.product},
                                      {"pieces", line.pieces},
                                      {"what", line.what},
                                      {"files", line.files},
                                      {"note", line.note}});
        rows.push_back({line.product, thousands(line.pieces), line.files, line.note});
    }
    output.describe("order", lines);
    std::vector<std::string> missing;
    for (const Value& each : left_out_) {
        lines.emplace_back(
            Value::Map{{"pieces", 0}, {"what", each["what"]}, {"note", each["why"]}});
        missing.push_back(each["what"].text());
    }
    output.add("order.csv", to_csv(1, {"product", "pieces", "what", "files", "note"}, lines));
    return fmt::format("To order, as in order.csv:\n{}{}", text_table(rows, "lr"),
                       missing.empty() ? "" : "Left out: " + listed(missing, "and") + ".\n");
}

kit::Summary ExportRun::write() {
    target.write(*this);
    const std::string ordered = order.empty() ? "" : write_order();
    output.describe("left_out", left_out_);
    Value index = output.commit(target.name, kit.game.name, kit.diagnostics);
    int pieces = 0;
    for (const kit::PrintList& own : by_deck()) {
        const Deck& deck = *own.front().deck;
        const bool is_whole_die = deck.kind == ComponentKind::die && target.dice == DiceAs::whole;
        pieces += is_whole_die ? deck.pieces() : kit::copies_in(own);
    }
    const std::string folder = output.folder().string();
    std::string text = fmt::format("Wrote {}: {}, {} in {}. index.csv says what is where.\n",
                                   printable(folder), target.about, counted(pieces, "piece"),
                                   counted(std::ssize(index["files"].map()) + 1, "file"));
    text += ordered;
    for (const std::string& remark : remarks) text += wrapped(remark);
    if (!remarks.empty()) index.set("remarks", Value::List(remarks.begin(), remarks.end()));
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

std::vector<const kit::PrintEntry*> sides_of_die(const kit::PrintList& entries) {
    std::vector<const kit::PrintEntry*> sides;
    for (const kit::PrintEntry& entry : entries) {
        sides.insert(sides.end(), static_cast<std::size_t>(entry.count / entry.deck->pieces()),
                     &entry);
    }
    return sides;
}

face::FacePtr side_of(const kit::PrintEntry& entry, layout::Side side) {
    if (side == layout::Side::front) return entry.front;
    if (entry.back) return entry.back;
    return std::make_shared<const face::Face>(
        face::Face{entry.front->size, entry.front->shape.mirrored()});
}

face::FacePtr upright(const face::FacePtr& face, layout::Side side) {
    return face->size.width > face->size.height ? on_its_side(face, side) : face;
}

face::FacePtr on_its_side(const face::FacePtr& face, layout::Side side) {
    face::Face turned{face->size.turned(), face->shape.turned(side == layout::Side::front)};
    const double degrees = side == layout::Side::front ? 90 : -90;
    turned.items.push_back({face::GroupItem{
        face->items, kit::centred_on(face->size, turned.trim().centre(), degrees)}});
    return std::make_shared<const face::Face>(std::move(turned));
}

} // namespace playproof::exports

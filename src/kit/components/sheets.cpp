#include "base/text.hpp"
#include "kit/components/sheet_run.hpp"
#include "kit/drawing/drawing.hpp"
#include "sheet/poster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace playproof::kit {
namespace {

void check_board_pages(const Kit& kit, const PrintList& boards) {
    constexpr std::int64_t most_pages = 1'000;
    std::int64_t pages = 0;
    for (const PrintEntry& entry : boards) {
        const Deck& board = *entry.deck;
        pages += sheet::poster_page_count({board.size, board.panels_across, board.panels_down},
                                          kit.settings.sheet) *
                 entry.count;
        if (pages <= most_pages) continue;
        throw Failure(
            Code::too_large,
            fmt::format("with \"{}\" ({}), the boards take {} pages of {}; the limit is {}",
                        board.id, to_text(board.size), thousands(pages),
                        kit.settings.sheet.paper.name, thousands(most_pages)),
            board.size_place.source ? board.size_place : board.place,
            "check its size, unit and count, or choose a larger --paper");
    }
}

void add_large_boards(const Kit& kit, const PrintList& boards, KitPart& made) {
    check_board_pages(kit, boards);
    for (const PrintEntry& entry : boards) {
        const Deck& board = *entry.deck;
        std::string name = kit.deck_name(board);
        if (board.cards.size() > 1) name += ": " + entry.card->title();
        auto pages = board_pages(kit, board, entry.front, name);
        if (pages.empty()) {
            report_too_large(kit, entry, kit.settings.sheet);
            continue;
        }
        note_text_on_folds(kit, entry);
        if (entry.back && sides_of(board, kit.settings) != sheet::Sides::fronts) {
            const auto back =
                board_pages(kit, board, entry.back, kit.say("{name}, back", {{"name", name}}));
            pages.insert(pages.end(), back.begin(), back.end());
        }
        made.bookmarks.push_back({name, made.pages.size()});
        made.pieces += entry.count;
        for (int copy = 0; copy < entry.count; ++copy) {
            for (const pdf::Page& page : pages) {
                made.pages.push_back(page);
                if (made.sides == sheet::Sides::duplex)
                    made.pages.push_back(blank_reverse(kit, page.size));
            }
        }
    }
}

/// A file is printed in one way: on both sides if any of its sheets needs that.
sheet::Sides sides_for(const std::vector<SheetRun>& runs) {
    for (const sheet::Sides sides : {sheet::Sides::duplex, sheet::Sides::fold}) {
        if (std::ranges::any_of(runs, [&](auto& run) { return run.setup.sides == sides; }))
            return sides;
    }
    return sheet::Sides::fronts;
}

/// The advice for the pages of a file, up to but not including `end`.
struct PagesAdvice {
    std::size_t end = 0;
    std::string text;
};

std::string joined_advice(const Kit& kit, const std::vector<PagesAdvice>& stretches) {
    std::vector<std::string> all;
    std::size_t first = 1;
    for (std::size_t at = 0; at < stretches.size(); ++at) {
        const PagesAdvice& stretch = stretches[at];
        const bool is_last = at + 1 == stretches.size();
        if (!is_last && stretches[at + 1].text == stretch.text) continue;
        if (is_last && all.empty()) return stretch.text;
        const std::string from = std::to_string(first);
        all.push_back(
            first == stretch.end
                ? kit.say("Page {n}: {advice}", {{"n", from}, {"advice", stretch.text}})
                : kit.say("Pages {from}–{to}: {advice}", {{"from", from},
                                                          {"to", std::to_string(stretch.end)},
                                                          {"advice", stretch.text}}));
        first = stretch.end + 1;
    }
    return join(all, " ");
}

KitPart make_part(const Kit& kit, ComponentPart part, const PrintList& entries) {
    PrintList boards;
    std::vector<SheetRun> runs = plan_runs(kit, part, entries, boards);
    std::ranges::for_each(runs, lay_out);
    KitPart made{
        .name = kind_of(part).name, .title = kind_of(part).title, .sides = sides_for(runs)};
    std::vector<PagesAdvice> advice;
    std::size_t pages = 0;
    for (const SheetRun& run : runs) {
        const bool is_padded = made.sides == sheet::Sides::duplex && run.setup.sides != made.sides;
        pages += run.sheets.size() * (is_padded ? 2 : 1);
        made.pieces += run.pieces;
        advice.push_back({pages, advice_for(kit, run)});
    }
    add_sheet_pages(kit, runs, pages, made);
    add_large_boards(kit, boards, made);
    if (made.pages.size() > pages)
        advice.push_back({made.pages.size(), advice_for_boards(kit, boards)});
    made.advice = joined_advice(kit, advice);
    return made;
}

void check_backs(const Kit& kit, const PrintList& entries) {
    std::set<const Deck*> reported;
    for (const PrintEntry& entry : entries) {
        const Deck& deck = *entry.deck;
        const sheet::Sides sides = sides_of(deck, kit.settings).value_or(sheet::Sides::fronts);
        // A component that states its own sides has said whether it needs a back.
        const bool needs_back =
            deck.sides ? deck.sides != sheet::Sides::fronts
                       : deck.kind == ComponentKind::deck && entry.part == ComponentPart::cards;
        if (entry.back || !needs_back || sides == sheet::Sides::fronts ||
            !reported.insert(&deck).second)
            continue;
        const bool some = std::ranges::any_of(deck.cards, [](auto& card) { return !!card.back; });
        kit.diagnostics
            .error(Code::missing_back,
                   fmt::format("{} \"{}\" has no back{}, which {} printing needs",
                               kind_name(deck.kind), deck.id,
                               some ? fmt::format(" for \"{}\"", entry.card->title()) : "",
                               sides_names()[static_cast<std::size_t>(sides)]),
                   some ? entry.card->place : deck.place,
                   deck.sides ? R"(give it back = "plain", or remove its sides)"
                              : "give the deck back = \"plain\" in the game file, which `playproof "
                                "new DIR --from TABLE` writes for a bare table; or print with "
                                "--sides fronts")
            .details.set("deck", deck.id);
    }
}

/// A deck's cards have one size, so one with a back and one without stand for all.
std::vector<const Card*> sample_of_cards(const Game& game) {
    std::vector<const Card*> cards;
    for (const Deck& deck : game.decks) {
        std::set<bool> seen;
        for (const Card& card : deck.cards) {
            const bool counts = card.count > 0 && seen.insert(card.back.has_value()).second;
            if (counts || deck.kind == ComponentKind::die) cards.push_back(&card);
        }
    }
    return cards;
}

} // namespace

void note_unprintable_components(layout::Composer& composer, Diagnostics& diagnostics) {
    Diagnostics found;
    const Kit kit(composer, {}, "", found);
    try {
        const PrintList entries = make_print_list(kit, sample_of_cards(kit.game));
        check_backs(kit, entries);
        check_template_is_used(kit, entries);
        for (const ComponentPart part : all_component_parts) {
            PrintList boards;
            KitPart unused;
            plan_runs(kit, part, entries, boards);
            add_large_boards(kit, boards, unused);
        }
    } catch (const Failure& failure) {
        found.add(failure.diagnostic());
    }
    found.drop_repeats();
    for (Diagnostic& finding : found.all()) {
        if (finding.severity != Severity::error) continue;
        finding.severity = Severity::note;
        finding.not_understood = false;
        finding.notes.emplace_back("`print` stops at this, unless its flags settle it");
        diagnostics.add(std::move(finding));
    }
}

Parts component_parts(const Kit& kit, const PrintList& entries) {
    check_backs(kit, entries);
    check_template_is_used(kit, entries);
    Parts parts;
    for (const ComponentPart part : all_component_parts) {
        KitPart made = make_part(kit, part, entries);
        if (!made.pages.empty()) parts.push_back(std::move(made));
    }
    return parts;
}

} // namespace playproof::kit

#include "game/counts.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace playproof {
namespace {

int count_matching(const Deck& deck, const Expectation& expected) {
    if (expected.field.empty()) return deck.total();
    int sum = 0;
    for (const Card& card : deck.cards) {
        const Field* field = card.field(expected.field);
        const std::string text = expected.field == "lang" ? card.lang : field ? field->text() : "";
        if (text == expected.value) sum += card.count;
    }
    return sum;
}

Diagnostic& report_mismatch(std::string message, int found, const Expectation& expected,
                            Diagnostics& diagnostics) {
    const std::string hint =
        fmt::format("{} {}, or correct expect", found > expected.count ? "take out" : "add",
                    thousands(std::abs(found - expected.count)));
    Diagnostic& added =
        diagnostics.error(Code::count_mismatch, std::move(message), expected.place, hint);
    added.details.set("expected", expected.count).set("found", found);
    return added;
}

void check_deck_counts(const Deck& deck, Diagnostics& diagnostics) {
    for (const Expectation& expected : deck.expectations) {
        const int found = count_matching(deck, expected);
        if (found == expected.count) continue;
        const auto noun = deck.kind == ComponentKind::deck ? "card" : kind_name(deck.kind);
        const std::string which =
            expected.field.empty() ? ""
                                   : fmt::format(" with {} \"{}\"", expected.field, expected.value);
        report_mismatch(fmt::format("\"{}\" has {}{}, but should have {}", deck.id,
                                    counted(found, noun), which, thousands(expected.count)),
                        found, expected, diagnostics)
            .details.set("deck", deck.id);
    }
}

} // namespace

void check_counts(const Game& game, Diagnostics& diagnostics) {
    if (game.expect && game.expect->count != game.total()) {
        std::vector<std::string> parts;
        for (const Deck& deck : game.decks) {
            if (deck.in_box) parts.push_back(deck.id + ' ' + thousands(deck.total()));
        }
        report_mismatch(fmt::format("the game has {}, but the box says {}",
                                    counted(game.total(), "card"), thousands(game.expect->count)),
                        game.total(), *game.expect, diagnostics)
            .notes.push_back("counted: " + listed(parts, "and"));
    }
    for (const Deck& deck : game.decks) check_deck_counts(deck, diagnostics);
}

void refuse_too_many_cards(Game& game, Diagnostics& diagnostics) {
    int sum = 0;
    for (const Deck& deck : game.decks) {
        for (const Card& card : deck.cards) {
            sum += card.count;
            if (sum <= most_cards) continue;
            diagnostics.refuse(Code::too_large,
                               fmt::format("with this card the game has more than {}",
                                           counted(most_cards, "card")),
                               card.place, "check the counts, or split the game");
            for (Deck& each : game.decks) each.cards.clear();
            return;
        }
    }
}

} // namespace playproof

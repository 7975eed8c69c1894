#include "game/counts.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace playproof {
namespace {

template <typename Cards>
int count_matching(const Cards& cards, const Expectation& expected) {
    int sum = 0;
    for (const Card& card : cards) {
        const Field* field = card.field(expected.field);
        const std::string text = expected.field == "lang" ? card.lang : field ? field->text() : "";
        if (expected.field.empty() || text == expected.value) sum += card.count;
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
        const int found = deck.spaces.empty() ? count_matching(deck.cards, expected)
                                              : count_matching(deck.spaces, expected);
        if (found == expected.count) continue;
        const bool is_listed = deck.kind == ComponentKind::deck ||
                               deck.kind == ComponentKind::die || !deck.spaces.empty();
        const auto noun = is_listed ? listed_noun(deck) : kind_name(deck.kind);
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
            if (deck.in_box) parts.push_back(deck.id + ' ' + thousands(deck.pieces()));
        }
        report_mismatch(fmt::format("the game has {}, but the box says {}",
                                    counted(game.total(), "card"), thousands(game.expect->count)),
                        game.total(), *game.expect, diagnostics)
            .notes.push_back("counted: " + listed(parts, "and"));
    }
    for (const Deck& deck : game.decks) check_deck_counts(deck, diagnostics);
}

std::string_view listed_noun(const Deck& deck) {
    return deck.kind == ComponentKind::die ? "face" : deck.spaces.empty() ? "card" : "space";
}

void check_sides(const Deck& die, const Place& place, Diagnostics& diagnostics) {
    const int sides = die.total();
    if (sides >= 2 && sides <= most_sides) return;
    diagnostics.refuse(sides < 2 ? Code::bad_value : Code::too_large,
                       fmt::format("the die \"{}\" has {}", die.id, counted(sides, "side")), place,
                       fmt::format("give it from 2 to {}, such as faces = [1, 2, 3, 4, 5, 6]",
                                   thousands(most_sides)));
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

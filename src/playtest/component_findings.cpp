#include "playtest/component_findings.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::playtest {
namespace {

/// Up to so many designs of a deck are findings of their own, which `[[accept]]` can name.
constexpr std::size_t most_designs_apart = 3;

std::vector<const Card*> lacking(const std::vector<DesignUse>& designs, CardFate fate) {
    std::vector<const Card*> cards;
    for (const DesignUse& design : designs) {
        if ((design.fate & left_the_box) != 0 && (design.fate & fate) == 0)
            cards.push_back(design.card);
    }
    return cards;
}

std::string describe_unused(const Deck& deck, const std::vector<DesignUse>& designs, int copies) {
    const std::string_view noun = deck.kind == ComponentKind::deck ? "card" : kind_name(deck.kind);
    if (copies == deck.total()) {
        return fmt::format("\"{}\" ({}) never left the box", deck.id, counted(copies, noun));
    }
    if (designs.size() > 1) {
        return fmt::format("{} of the {} of \"{}\" never left the box", thousands(copies),
                           counted(deck.total(), noun), deck.id);
    }
    const Card& card = *designs.front().card;
    const std::string part =
        copies < card.count ? fmt::format("{} of the {} copies of ", copies, card.count) : "";
    return fmt::format(R"({}"{}" in "{}" never left the box)", part, card.title(), deck.id);
}

void report_designs(const Deck& deck, const std::vector<DesignUse>& designs,
                    const std::string& doubt, Diagnostics& diagnostics) {
    int copies = 0;
    Value ids;
    std::vector<std::string> names;
    for (const DesignUse& design : designs) {
        copies += design.unused;
        ids.push(design.card->id);
        names.push_back(design.card->title() +
                        (design.unused > 1 ? fmt::format(" ({})", design.unused) : ""));
    }
    const bool whole = copies == deck.total();
    Diagnostic& finding = diagnostics.warn(
        Code::unused_component, describe_unused(deck, designs, copies),
        whole ? deck.place : designs.front().card->place,
        fmt::format("bring {} into play, from game.{}.{}, or leave {} out of the game",
                    copies == 1 ? "it" : "them",
                    deck.kind == ComponentKind::token ? "tokens" : "box", deck.id,
                    copies == 1 ? "it" : "them"));
    if (!whole && designs.size() > 1) finding.notes.push_back("they are " + listed(names, "and"));
    finding.details = Value::Map{{"deck", deck.id}, {"cards", ids}, {"copies", copies}};
    mark_doubt(finding, doubt);
    if (designs.size() == 1) finding.details.set("card", designs.front().card->id);
}

void report_unrolled(const Deck& die, const std::string& doubt, Diagnostics& diagnostics) {
    Diagnostic& finding = diagnostics.warn(
        Code::unused_component, fmt::format("the die \"{}\" was never rolled", die.id), die.place,
        fmt::format("roll it with game.dice.{}:roll(), or leave it out of the game", die.id));
    finding.details.set("deck", die.id);
    mark_doubt(finding, doubt);
}

/// A note, since pieces may only pass through a space, or be kept out of it by the rules.
void report_spaces(const Deck& board, const std::vector<const Space*>& spaces,
                   const std::string& doubt, Diagnostics& diagnostics) {
    Value ids;
    std::vector<std::string> names;
    for (const Space* space : spaces) {
        ids.push(space->id);
        names.push_back(space->title());
    }
    const bool whole = spaces.size() == board.spaces.size();
    const std::string what = whole ? "any space"
                             : spaces.size() == 1
                                 ? fmt::format("the space \"{}\"", names.front())
                                 : fmt::format("{} of the {}", thousands(std::ssize(spaces)),
                                               counted(std::ssize(board.spaces), "space"));
    Diagnostic& finding = diagnostics.note(
        Code::unused_component,
        fmt::format("no card or token was ever on {} of \"{}\"", what, board.id),
        whole || !spaces.front()->place.source ? board.place : spaces.front()->place,
        whole ? "put the pieces on its spaces, where bots and players can see them"
              : "if pieces should stop there, see that a move leads there");
    if (!whole && spaces.size() > 1) finding.notes.push_back("they are " + listed(names, "and"));
    finding.details = Value::Map{{"deck", board.id}, {"spaces", ids}};
    mark_doubt(finding, doubt);
}

} // namespace

void mark_doubt(Diagnostic& finding, const std::string& doubt) {
    if (!doubt.empty()) finding.message += fmt::format(" (inconclusive: {})", doubt);
    finding.details.set("inconclusive", !doubt.empty());
}

std::vector<const Space*> unused_spaces(const Game& game, const Deck& board,
                                        const CardFates& spaces) {
    std::size_t at = 0;
    for (const Deck* deck = game.decks.data(); deck != &board; ++deck) at += deck->spaces.size();
    std::vector<const Space*> unused;
    for (const Space& space : board.spaces) {
        if (spaces.bits.at(at++) == 0) unused.push_back(&space);
    }
    return unused;
}

std::vector<const Card*> ComponentFates::never_seen() const { return lacking(designs, was_seen); }

std::vector<const Card*> ComponentFates::never_played() const {
    const auto offered = [](const DesignUse& design) { return (design.fate & was_offered) != 0; };
    return std::ranges::any_of(designs, offered) ? lacking(designs, was_chosen)
                                                 : std::vector<const Card*>();
}

std::vector<ComponentFates> fates_by_component(const Game& game, const CardFates& fates) {
    std::vector<ComponentFates> components;
    std::size_t copy = 0;
    for (const Deck& deck : game.decks) {
        ComponentFates& component = components.emplace_back();
        for (const Card& card : deck.cards) {
            DesignUse& design = component.designs.emplace_back(DesignUse{&card});
            for (const std::size_t end = copy + card.count; copy < end; ++copy) {
                design.fate |= fates.bits.at(copy);
                if ((fates.bits[copy] & left_the_box) == 0) ++design.unused;
            }
        }
    }
    return components;
}

std::vector<Unused> find_unused(const Game& game, const Playtest& playtest) {
    std::vector<ComponentFates> components = fates_by_component(game, playtest.fates);
    std::vector<Unused> unused;
    for (std::size_t at = 0; at < components.size(); ++at) {
        const Deck& deck = game.decks[at];
        if (!deck.is_stock()) continue;
        if (deck.kind == ComponentKind::token && playtest.most_in_use[at] > 0) continue;
        std::vector<DesignUse>& designs = components[at].designs;
        std::erase_if(designs, [](const DesignUse& design) { return design.unused == 0; });
        if (!designs.empty()) unused.push_back({&deck, std::move(designs)});
    }
    return unused;
}

void report_unused(const Game& game, const Playtest& playtest, Diagnostics& diagnostics) {
    const std::string doubt = playtest.doubt();
    for (const auto& [deck, designs] : find_unused(game, playtest)) {
        if (designs.size() > most_designs_apart || designs.size() == deck->cards.size()) {
            report_designs(*deck, designs, doubt, diagnostics);
            continue;
        }
        for (const DesignUse& design : designs) report_designs(*deck, {design}, doubt, diagnostics);
    }
    for (std::size_t at = 0; at < game.decks.size(); ++at) {
        const Deck& deck = game.decks[at];
        if (deck.kind == ComponentKind::die && deck.pieces() > 0 && playtest.most_in_use[at] == 0) {
            report_unrolled(deck, doubt, diagnostics);
        }
        const std::vector<const Space*> spaces = unused_spaces(game, deck, playtest.spaces);
        if (!spaces.empty()) report_spaces(deck, spaces, doubt, diagnostics);
    }
}

} // namespace playproof::playtest

#include "bots/constraints.hpp"

#include "base/random.hpp"

#include <algorithm>

namespace playproof::bots {

using namespace rules;

void Constraints::trace(const History& history, HistoryMark from, std::size_t cards, Mixing mixing,
                        std::uint64_t salt) {
    const std::vector<Step>& steps = history.steps();
    card.resize(steps.size());
    avoid.resize(steps.size());
    kept.resize(history.shuffles() + 1);
    is_certain = true;
    for (std::size_t step = from.steps; step < steps.size(); ++step) {
        card[step].reset();
        avoid[step].clear();
        kept[steps[step].shuffle].clear();
        is_certain = is_certain && !steps[step].is_hidden;
    }
    for (std::size_t shuffle = from.shuffles + 1; shuffle < kept.size(); ++shuffle)
        kept[shuffle].clear();
    wanted_.assign(cards, std::nullopt);
    in_place_.assign(cards, false);

    for (std::size_t at = history.card_events().size(); at-- > from.card_events;) {
        const CardEvent& event = history.card_events()[at];
        if (event.seen) wanted_[index(event.card)] = event.card;
        if (event.kind == CardEvent::Kind::moved) {
            trace_move(event, mixing, mix(salt, at));
        } else if (event.kind == CardEvent::Kind::shuffled) {
            trace_shuffle(event, mixing, mix(salt, at));
        } else {
            card[event.step] = wanted_[index(event.card)];
            is_certain = is_certain && card[event.step];
            const std::uint32_t shuffle = steps[event.step].shuffle;
            if (card[event.step] && shuffle > 0 && shuffle <= from.shuffles) {
                kept[shuffle].push_back(*card[event.step]);
            }
        }
    }
}

void Constraints::trace_move(const CardEvent& event, Mixing mixing, std::uint64_t salt) {
    std::optional<CardId>& own = wanted_[index(event.card)];
    const bool was_chosen = event.step != no_step;
    if (was_chosen) card[event.step] = own;
    if (was_chosen && !own) {
        for (const CardId other : event.left) {
            if (wanted_[index(other)]) avoid[event.step].push_back(*wanted_[index(other)]);
        }
    }
    if (event.cards.empty() || mixing == Mixing::none) return;
    if (!was_chosen && mixing != Mixing::always) {
        in_place_[index(event.card)] = true;
        return;
    }
    is_certain = false;
    const std::size_t mate = Random(salt).below(static_cast<std::uint32_t>(event.cards.size()) + 1);
    if (mate == event.cards.size() || in_place_[index(event.cards[mate])]) return;
    std::swap(own, wanted_[index(event.cards[mate])]);
}

void Constraints::trace_shuffle(const CardEvent& event, Mixing mixing, std::uint64_t salt) {
    std::vector<CardId>& needed = kept[event.shuffle];
    for (const CardId member : event.cards) {
        if (const auto wanted = std::exchange(wanted_[index(member)], std::nullopt)) {
            needed.push_back(*wanted);
        }
        in_place_[index(member)] = false;
    }
    for (const CardId wanted : needed) wanted_[index(wanted)] = wanted;
    if (mixing == Mixing::none) return;
    // Any of the cards that went in unseen may be the one that came out.
    Random random(salt);
    std::vector<std::size_t> unseen;
    for (std::size_t member = 0; member < event.cards.size(); ++member) {
        if (event.lost_in[member] == 0) continue;
        unseen.push_back(member);
        const std::size_t other = unseen[random.below(static_cast<std::uint32_t>(unseen.size()))];
        if (event.lost_in[other] != event.lost_in[member]) continue;
        std::swap(wanted_[index(event.cards[member])], wanted_[index(event.cards[other])]);
    }
}

} // namespace playproof::bots

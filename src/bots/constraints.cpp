#include "bots/constraints.hpp"

#include "base/random.hpp"

#include <algorithm>

namespace playproof::bots {

using namespace rules;

void Constraints::trace(const History& history, std::size_t cards, Mixing mixing,
                        std::uint64_t salt) {
    card.assign(history.steps().size(), std::nullopt);
    avoid.resize(history.steps().size());
    kept.resize(history.shuffles() + 1);
    for (auto* lists : {&avoid, &kept}) {
        for (std::vector<CardId>& list : *lists) list.clear();
    }
    wanted_.assign(cards, std::nullopt);
    in_place_.assign(cards, false);
    is_certain = std::ranges::none_of(history.steps(), &Step::is_hidden);

    for (std::size_t at = history.card_events().size(); at-- > 0;) {
        const CardEvent& event = history.card_events()[at];
        if (event.seen) wanted_[index(event.card)] = event.card;
        if (event.kind == CardEvent::Kind::moved) {
            trace_move(event, mixing, mix(salt, at));
        } else if (event.kind == CardEvent::Kind::shuffled) {
            trace_shuffle(event, mixing, mix(salt, at));
        } else {
            card[event.step] = wanted_[index(event.card)];
            is_certain = is_certain && card[event.step];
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

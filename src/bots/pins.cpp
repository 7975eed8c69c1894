#include "bots/pins.hpp"

#include "base/random.hpp"

#include <algorithm>

namespace playproof::bots {

using namespace rules;

void Pins::trace(const History& history, std::size_t cards, Mixing mixing, std::uint64_t salt) {
    card.assign(history.steps().size(), std::nullopt);
    avoid.resize(history.steps().size());
    kept.resize(history.shuffles() + 1);
    for (auto* lists : {&avoid, &kept}) {
        for (std::vector<CardId>& list : *lists) list.clear();
    }
    wanted_.assign(cards, std::nullopt);
    in_place_.assign(cards, false);
    is_certain = std::ranges::none_of(history.steps(), &Step::is_hidden);

    for (std::size_t at = history.passages().size(); at-- > 0;) {
        const Passage& passage = history.passages()[at];
        if (passage.seen) wanted_[index(passage.card)] = passage.card;
        if (passage.kind == Passage::Kind::moved) {
            trace_move(passage, mixing, mix(salt, at));
        } else if (passage.kind == Passage::Kind::shuffled) {
            trace_shuffle(passage, mixing, mix(salt, at));
        } else {
            card[passage.step] = wanted_[index(passage.card)];
            is_certain = is_certain && card[passage.step];
        }
    }
}

void Pins::trace_move(const Passage& passage, Mixing mixing, std::uint64_t salt) {
    std::optional<CardId>& own = wanted_[index(passage.card)];
    const bool was_chosen = passage.step != no_step;
    if (was_chosen) card[passage.step] = own;
    if (was_chosen && !own) {
        for (const CardId other : passage.left) {
            if (wanted_[index(other)]) avoid[passage.step].push_back(*wanted_[index(other)]);
        }
    }
    if (passage.cards.empty() || mixing == Mixing::none) return;
    if (!was_chosen && mixing != Mixing::always) {
        in_place_[index(passage.card)] = true;
        return;
    }
    is_certain = false;
    const std::size_t mate =
        Random(salt).below(static_cast<std::uint32_t>(passage.cards.size()) + 1);
    if (mate == passage.cards.size() || in_place_[index(passage.cards[mate])]) return;
    std::swap(own, wanted_[index(passage.cards[mate])]);
}

void Pins::trace_shuffle(const Passage& passage, Mixing mixing, std::uint64_t salt) {
    std::vector<CardId>& needed = kept[passage.shuffle];
    for (const CardId member : passage.cards) {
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
    for (std::size_t member = 0; member < passage.cards.size(); ++member) {
        if (passage.lost_in[member] == 0) continue;
        unseen.push_back(member);
        const std::size_t other = unseen[random.below(static_cast<std::uint32_t>(unseen.size()))];
        if (passage.lost_in[other] != passage.lost_in[member]) continue;
        std::swap(wanted_[index(passage.cards[member])], wanted_[index(passage.cards[other])]);
    }
}

} // namespace playproof::bots

#include "lab/study/peers.hpp"

#include "game/heading_words.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace playproof::lab {
namespace {

/// Costs are alike within 1 of each other, or within this part of the higher.
constexpr double like_cost = 0.2;

/// The field that sorts a deck's cards into a few types; empty if it has none.
std::string type_field(const Deck& deck) {
    for (const std::string& word : heading_words().at(Words::shown_type)) {
        std::set<std::string> types;
        std::size_t typed = 0;
        for (const Card& card : deck.cards) {
            if (!card.value(word).is_text()) continue;
            types.insert(card.value(word).text());
            ++typed;
        }
        if (typed > 0 && types.size() * 3 <= typed * 2) return word;
    }
    return {};
}

/// Its type, or without one, which fields have a number: that tells money from land, and creatures
/// from spells.
std::string kind_of(const Card& card, const std::string& type) {
    if (!type.empty()) return card.value(type).to_text();
    std::string kind;
    for (const Field& field : card.fields) {
        if (&field == cost_of(card) || !field.value.is_number() || field.value.number() == 0)
            continue;
        kind += field.name + ' ';
    }
    return kind;
}

} // namespace

const Field* cost_of(const Card& card) {
    for (const std::string& word : heading_words().at(Words::shown_cost)) {
        if (card.value(word).is_number()) return card.field(word);
    }
    return nullptr;
}

std::vector<Peers> peers_of(const CardSurvey& survey) {
    const Gateways& gateways = survey.gateways;
    std::vector<std::string> kinds;
    std::vector<std::optional<double>> costs;
    std::map<const Deck*, std::string> types;
    for (const Gateway& gateway : gateways) {
        const auto [type, is_new] = types.try_emplace(gateway.design.deck);
        if (is_new) type->second = type_field(*gateway.design.deck);
        kinds.push_back(kind_of(*gateway.design.card, type->second));
        const Field* cost = cost_of(*gateway.design.card);
        costs.push_back(cost ? std::optional(cost->value.number()) : std::nullopt);
    }
    std::vector<Peers> all(gateways.size());
    for (std::size_t card = 0; card < gateways.size(); ++card) {
        Peers& peers = all[card];
        peers.is_dearest = costs[card].has_value();
        std::vector<std::size_t> strangers;
        for (std::size_t other = 0; other < gateways.size(); ++other) {
            if (other == card || gateways[other].design.deck != gateways[card].design.deck ||
                gateways[other].zone != gateways[card].zone) {
                continue;
            }
            const bool is_met = survey.are_met_together[card][other];
            if (!costs[card] && is_met) peers.beside.push_back(other);
            if (kinds[other] != kinds[card]) continue;
            peers.is_dearest = peers.is_dearest && costs[other] < costs[card];
            const double own = costs[card].value_or(0), theirs = costs[other].value_or(0);
            if (std::abs(own - theirs) > std::max(1.0, like_cost * std::max(own, theirs))) continue;
            (is_met ? peers.alike : strangers).push_back(other);
        }
        if (peers.alike.size() < 2)
            peers.alike.insert(peers.alike.end(), strangers.begin(), strangers.end());
        if (peers.beside.empty()) peers.beside = peers.alike;
    }
    return all;
}

} // namespace playproof::lab

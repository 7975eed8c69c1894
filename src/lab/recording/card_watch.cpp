#include "lab/recording/card_watch.hpp"

#include "lab/designs.hpp"

#include <algorithm>

namespace playproof::lab {

CardWatch::CardWatch(const rules::Match& match, bool cooperative)
    : cooperative_(cooperative), players_(static_cast<std::size_t>(match.players())) {
    const table::Catalogue& catalogue = match.catalogue();
    const std::vector<Design> designs = designs_of(*catalogue.game);
    for (const Design& design : designs) {
        keys_.push_back(design.key);
        deck_of_.push_back(static_cast<std::size_t>(design.deck - catalogue.game->decks.data()));
    }
    const std::vector<std::size_t> by_face = positions_by_face(catalogue, designs);
    for (const table::FaceId face : catalogue.cards)
        design_of_.push_back(by_face[table::index(face)]);
    design_offers_.resize(keys_.size());
    deck_offers_.resize(catalogue.game->decks.size());
    begin();
}

void CardWatch::begin() {
    holders_.assign(design_of_.size(), std::nullopt);
    uses_.assign(keys_.size(), {});
    surprises_.assign(keys_.size() * players_, 0);
}

void CardWatch::hold(table::CardId card, table::Seat seat) {
    if (!holders_[table::index(card)]) holders_[table::index(card)] = seat;
}

void CardWatch::on(const table::Event& event, const table::MatchState& match) {
    if (event.kind != table::Event::Kind::moved) return;
    if (const auto owner = match.catalogue().spec(event.to).owner) hold(event.card, *owner);
}

void CardWatch::Offer::add(std::size_t option, bool is_chosen) {
    if (last == option) return;
    last = option;
    ++options;
    chosen = chosen || is_chosen;
}

void CardWatch::decide(const table::Decision& decision, std::size_t choice, bool at_random) {
    offered_.clear();
    for (std::size_t option = 0; option < decision.count(); ++option) {
        for (const table::OptionPart& part : decision.options[option]) {
            if (part.kind != table::OptionPart::Kind::card || design_of_[part.id] == none) continue;
            if (option == choice) hold(table::id<table::CardId>(part.id), decision.seat);
            const std::size_t design = design_of_[part.id];
            if (design_offers_[design].options == 0) offered_.push_back(design);
            design_offers_[design].add(option, option == choice);
            deck_offers_[deck_of_[design]].add(option, option == choice);
        }
    }
    for (const std::size_t design : offered_) {
        const Offer& offer = design_offers_[design];
        Use& use = uses_[design];
        if (std::cmp_equal(offer.options, decision.count())) {
            ++use.forced;
            continue;
        }
        ++use.offered;
        use.chosen += offer.chosen ? 1 : 0;
        use.chance += offer.options / static_cast<double>(decision.count());
        if (at_random) add_trial(design, decision.seat);
    }
    for (const std::size_t design : offered_) {
        design_offers_[design] = {};
        deck_offers_[deck_of_[design]] = {};
    }
}

// Given that a card of its deck was picked, which one is a lottery with known odds. So the surprise
// can go with winning only if the pick causes it.
void CardWatch::add_trial(std::size_t design, table::Seat seat) {
    const Offer& offer = design_offers_[design];
    const Offer& deck = deck_offers_[deck_of_[design]];
    if (!deck.chosen) return;
    const double odds = offer.options / static_cast<double>(deck.options);
    surprises_[design * players_ + table::index(seat)] += (offer.chosen ? 1 : 0) - odds;
    uses_[design].trial_weight += odds * (1 - odds);
}

void CardWatch::count_holders(const rules::Match& match) {
    const table::Seats winners = match.result().winners;
    for (std::size_t card = 0; card < design_of_.size(); ++card) {
        if (design_of_[card] == none) continue;
        Use& use = uses_[design_of_[card]];
        const bool seen = !match.usage().cards[card].seen_by.empty();
        use.seen = use.seen || seen;
        if (cooperative_ ? !seen : !holders_[card]) continue;
        use.held += 1;
        use.won += (cooperative_ ? !winners.empty() : winners.has(*holders_[card])) ? 1 : 0;
    }
}

void CardWatch::end(const rules::Match& match, std::int64_t game, MetricSums& sums) {
    count_holders(match);
    for (std::size_t design = 0; design < uses_.size(); ++design) {
        const Use& use = uses_[design];
        const std::string& key = keys_[design];
        sums.add(Metric::card_seen, key, game, use.seen ? 1 : 0);
        if (use.forced > 0) sums.add(Metric::card_forced, key, game, use.forced);
        if (use.offered > 0) {
            sums.add(Metric::card_chosen, key, game, use.chosen, use.offered);
            sums.add(Metric::card_chance, key, game, use.chance, use.offered);
        }
        if (match.status() != table::Status::finished) continue;
        if (use.held > 0) sums.add(Metric::card_win, key, game, use.won, use.held);
        if (use.trial_weight == 0) continue;
        double of_all = 0;
        double of_winners = 0;
        for (std::size_t seat = 0; seat < players_; ++seat) {
            const double surprise = surprises_[design * players_ + seat];
            of_all += surprise;
            if (match.result().winners.has(table::id<table::Seat>(seat))) of_winners += surprise;
        }
        sums.add(Metric::card_trial, key, game, of_winners, use.trial_weight);
        sums.add(Metric::card_surprise, key, game, of_all, use.trial_weight);
    }
}

} // namespace playproof::lab

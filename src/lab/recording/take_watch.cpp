#include "lab/recording/take_watch.hpp"

#include "table/view.hpp"

#include <algorithm>

namespace playproof::lab {

using table::OptionPart;

bots::Restriction Gateway::restriction(bots::Restriction::Kind kind) const {
    return {kind, design.deck->id, bots::design_id(*design.card), table::hash_of_wording(prompt),
            zone};
}

TakeWatch::TakeWatch(const table::MatchState& match, const Gateways& gateways, bool cooperative)
    : gateways_(gateways), cooperative_(cooperative) {
    std::vector<Design> designs;
    for (const Gateway& gateway : gateways) {
        designs.push_back(gateway.design);
        questions_.push_back(table::hash_of_wording(gateway.prompt));
    }
    of_face_ = positions_by_face(match.catalogue(), designs);
}

void TakeWatch::begin() {
    uses_.assign(gateways_.size(), {});
    answers_.clear();
}

void TakeWatch::note_answer(const table::Decision& decision, std::size_t choice) {
    constexpr std::size_t most_words = 6, most_answers = 40;
    const auto is_word = [](const OptionPart& part) {
        return part.kind == OptionPart::Kind::text || part.kind == OptionPart::Kind::stop;
    };
    const std::vector<OptionPart>& parts = decision.options.parts;
    if (parts.size() != decision.count() || parts.size() > most_words ||
        answers_.size() > most_answers || !std::ranges::all_of(parts, is_word)) {
        return;
    }
    for (std::size_t option = 0; option < parts.size(); ++option) {
        auto& [given, offered] = answers_[table::shortened(decision.prompt) + ": " +
                                          table::shortened(parts[option].text)];
        given += option == choice ? 1 : 0;
        ++offered;
    }
}

void TakeWatch::decide(const table::MatchState& match, std::size_t choice) {
    const table::Decision& decision = match.decision();
    if (decision.count() == 1) return;
    note_answer(decision, choice);
    const table::Catalogue& catalogue = match.catalogue();
    const table::Hash question = table::hash_of_wording(decision.prompt);
    for (std::size_t option = 0; option < decision.count(); ++option) {
        for (const OptionPart& part : decision.options[option]) {
            if (part.kind != OptionPart::Kind::card) continue;
            const auto card = table::id<table::CardId>(part.id);
            const std::size_t at = of_face_[index(catalogue.face_id(card))];
            if (at == SIZE_MAX || questions_[at] != question ||
                catalogue.spec(catalogue.whole_of(match.table().zone_of(card))).name !=
                    gateways_[at].zone) {
                continue;
            }
            Use& use = uses_[at];
            use.offered_to |= table::Seats(decision.seat);
            if (option != choice) continue;
            use.taken_by |= table::Seats(decision.seat);
            ++use.taken;
            use.moments += static_cast<double>(match.result().decisions);
        }
    }
}

void TakeWatch::end(const table::MatchState& match, std::int64_t game, MetricSums& sums) {
    if (match.status() != table::Status::finished) return;
    const table::Result& result = match.result();
    const auto seat = table::id<table::Seat>(game % match.players());
    const double win = cooperative_ ? (result.winners.empty() ? 0 : 1) : result.side_win(seat);
    sums.add(Metric::own_win, {}, game, win);
    for (std::size_t at = 0; at < uses_.size(); ++at) {
        const Use& use = uses_[at];
        const std::string& key = gateways_[at].design.key;
        if (use.offered_to.empty()) continue;
        if (cooperative_ || use.offered_to.has(seat)) sums.add(Metric::own_win, key, game, win);
        sums.add(Metric::card_taken, key, game, use.taken, use.offered_to.count());
        sums.add(Metric::card_takers, key, game, use.taken_by.count(), use.offered_to.count());
        if (use.taken == 0) continue;
        sums.add(Metric::card_taken_when, key, game,
                 use.moments / static_cast<double>(result.decisions), use.taken);
    }
    for (const auto& [answer, counts] : answers_) {
        sums.add(Metric::answer, answer, game, counts.first, counts.second);
    }
}

} // namespace playproof::lab

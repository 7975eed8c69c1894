#include "lab/recording/recorder.hpp"

#include "playtest/coverage/probes.hpp"
#include "playtest/matchups.hpp"

#include <algorithm>
#include <numeric>

namespace playproof::lab {
namespace {

constexpr std::uint64_t probing_stream = 0x1AB;
/// A game far longer than the others must not be probed far more.
constexpr int most_probes_per_game = 16;

double one_if(bool condition) { return condition ? 1 : 0; }

} // namespace

void Recording::merge(const Recording& other) {
    sums.merge(other.sums);
    cutoff.merge(other.cutoff);
    if (tally && other.tally) merge_sums(*tally, *other.tally);
    if (!tally) tally = other.tally;
}

Recorder::Recorder(rules::Match& match, const Experiment& experiment, Recording& total)
    : watch_(experiment.watch), at_random_(experiment.batch.plays_at_random()),
      has_challenger_(experiment.batch.challenger.has_value()), total_(total) {
    if (watch_.cards) match.add_listener(cards_.emplace(match, watch_.cooperative));
    if (watch_.leads && !watch_.cooperative) leads_.emplace();
    if (watch_.gateways) takes_.emplace(match, *watch_.gateways, watch_.cooperative);
}

void Recorder::add_to_total() {
    if (!watch_.kept.empty()) sums_.keep_only(watch_.kept);
    total_.merge({{}, std::move(sums_), std::move(tally_)});
}

bool Recorder::watches_decisions() const {
    return !at_random_ || cards_ || leads_ || takes_ || watch_.probed_games > 0;
}

void Recorder::beginning(const GameId& game) {
    game_ = game.index;
    probing_ = Random(Random::derive(game.seed, probing_stream));
    probed_ = idle_ = 0;
    if (cards_) cards_->begin();
    if (leads_) leads_->begin();
    if (takes_) takes_->begin();
}

void Recorder::deciding(rules::Match& match, std::size_t choice) {
    if (cards_) cards_->decide(match.decision(), choice, at_random_);
    if (takes_) takes_->decide(match, choice);
    if (leads_ && match.has_running_score()) leads_->decide(match);
    if (game_ >= watch_.probed_games || probed_ == most_probes_per_game) return;
    if (match.decision().count() == 1 || probing_.fraction() >= watch_.probe_rate) return;
    ++probed_;
    if (!probe_.makes_a_difference(match, probing_)) ++idle_;
}

void Recorder::add(Metric metric, double sum, double weight) {
    if (weight > 0) sums_.add(metric, {}, game_, sum, weight);
}

void Recorder::ended(const rules::Match& match, const GameId& game) {
    if (!tally_ && watch_.kept.empty()) tally_.emplace(*match.catalogue().game, match.players());
    if (tally_) tally_->add(match, game);
    const table::Result& result = match.result();
    const bool finished = match.status() == table::Status::finished;
    const auto decisions = static_cast<double>(result.decisions);
    add(Metric::finished, one_if(finished));
    if (watch_.cooperative) add(Metric::win_rate, one_if(finished && !result.winners.empty()));
    add(Metric::forced, static_cast<double>(result.forced), decisions);
    add(Metric::options, static_cast<double>(result.options), decisions);
    add(Metric::no_difference, idle_, probed_);
    if (cards_) cards_->end(match, game_, sums_);
    if (leads_) leads_->end(match, game_, sums_);
    if (takes_) takes_->end(match, game_, sums_);
    if (!finished) return;

    add(Metric::decisions, decisions);
    add(Metric::rounds, static_cast<double>(result.rounds));
    sums_.count(HistogramOf::decisions, decisions);
    sums_.count(HistogramOf::rounds, static_cast<double>(result.rounds));
    if (!result.reason.empty()) sums_.add(Metric::ending, result.reason, game_, 1);
    for (const table::Record& record : result.records) {
        if (playtest::probed_line(record.name) > 0) continue;
        sums_.add(Metric::record, record.name, game_, record.value);
    }
    add_winners(result, match.players());
    // Restricted play has many games and reads little of them.
    if (!watch_.kept.empty() && std::ranges::min(watch_.kept) >= Metric::bot_win) return;
    add_scores(result);
    add_tags(result);
    add_teams(result, match.players());
    add_counters(match);
    add_piles(match);
}

void Recorder::add_winners(const table::Result& result, int players) {
    const int winners = result.winners.count();
    add(Metric::any_seat_wins, winners, players);
    add(Metric::divided, one_if(winners > 0 && winners < players));
    if (watch_.cooperative) return;
    add(Metric::no_winner, one_if(winners == 0));
    add(Metric::shared_win, one_if(winners > 1));
    if (has_challenger_) {
        const auto seat = table::id<table::Seat>(game_ % players);
        add(Metric::bot_win, winners == 0 ? 1.0 / players : result.win(seat));
    }
    if (winners == 0) return;
    for (int seat = 0; seat < players; ++seat) {
        sums_.add(Metric::seat_win, std::to_string(seat + 1), game_,
                  result.win(table::id<table::Seat>(seat)));
        sums_.add(Metric::seat_win_whole, std::to_string(seat + 1), game_,
                  one_if(result.winners.has(table::id<table::Seat>(seat))));
    }
}

void Recorder::add_scores(const table::Result& result) {
    if (result.scores.empty()) return;
    std::vector<double> ranked = result.scores;
    std::ranges::sort(ranked);
    if (!result.lowest_wins) std::ranges::reverse(ranked);
    add(Metric::score, std::accumulate(ranked.begin(), ranked.end(), 0.0),
        static_cast<double>(ranked.size()));
    for (const double score : ranked) sums_.count(HistogramOf::scores, score);
    if (watch_.cooperative || ranked.size() < 2) return;
    for (std::size_t seat = 0; seat < ranked.size(); ++seat) {
        sums_.add(Metric::seat_score, std::to_string(seat + 1), game_, result.scores[seat]);
    }
    add(Metric::winning_score, ranked.front());
    add(Metric::margin, std::abs(ranked[0] - ranked[1]));
    add(Metric::score_spread, std::abs(ranked.front() - ranked.back()));
}

void Recorder::add_tags(const table::Result& result) {
    for (const table::Tag& tag : result.tags) {
        if (tag.seats.empty()) continue;
        sums_.add(Metric::tag_share, tag.name, game_, 1);
        const double won = (tag.seats & result.winners).count();
        sums_.add(Metric::tag_win, tag.name, game_, won, tag.seats.count());
        sums_.add(Metric::tag_win_split, tag.name, game_, won / std::max(result.winners.count(), 1),
                  tag.seats.count());
    }
    for (const playtest::Meeting& meeting : playtest::meetings_of(result)) {
        sums_.add(Metric::matchup, meeting.name, game_, meeting.win * meeting.weight,
                  meeting.weight);
    }
}

void Recorder::add_teams(const table::Result& result, int players) {
    for (const table::Team& team : result.teams) {
        if (team.seats.empty()) continue;
        const double win = playtest::team_win(result, team);
        const double sides = result.sides_among(table::Seats::first(players));
        sums_.add(Metric::team_win, team.name, game_, one_if(win > 0));
        sums_.add(Metric::team_win_split, team.name, game_, win);
        sums_.add(Metric::team_chance, team.name, game_, one_if(!result.winners.empty()) / sides);
    }
}

void Recorder::add_counters(const rules::Match& match) {
    const std::vector<table::CounterSpec>& specs = match.catalogue().counters;
    for (std::size_t at = 0; at < specs.size();) {
        const std::string& name = specs[at].name;
        const int holders = specs[at].owner ? match.players() : 1;
        double sum = 0;
        std::int64_t most = match.usage().counters[at].most;
        for (const std::size_t end = at + holders; at < end; ++at) {
            sum += static_cast<double>(match.table().counters[at]);
            most = std::max(most, match.usage().counters[at].most);
        }
        sums_.add(Metric::counter_end, name, game_, sum, holders);
        sums_.add(Metric::counter_most, name, game_, static_cast<double>(most));
    }
}

void Recorder::add_piles(const rules::Match& match) {
    for (const table::PilesSpec& piles : match.catalogue().piles) {
        for (std::size_t at = 0; at < piles.values.size(); ++at) {
            const table::ZoneUse& use = match.usage().zones[table::index(piles.pile(at))];
            if (use.most == 0) continue;
            sums_.add(Metric::pile_empty, match.catalogue().spec(piles.pile(at)).name, game_,
                      one_if(use.least == 0));
        }
    }
}

} // namespace playproof::lab

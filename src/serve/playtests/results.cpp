#include "serve/playtests/results.hpp"

#include "lab/estimate.hpp"
#include "runs/scheduler.hpp"

namespace playproof::serve {
namespace {

constexpr std::int64_t most_games_of_bots = 1'000;
constexpr double seconds_of_bots = 4, seconds_of_trial = 0.4;
/// In the trial, which makes about fifty in the whole time.
constexpr std::int64_t fewest_trial_games = 5;

class ResultsObserver : public runs::Observer {
public:
    ResultsObserver(GameResults& total, int players) : total_(total), own_(players) {}

    /// So that a long game is given up when the time has passed.
    bool watches_decisions() const override { return true; }
    void ended(const rules::Match& match, const runs::GameId& /*game*/) override {
        own_.add(Ending::of(match).value(), static_cast<std::size_t>(match.result().decisions));
    }
    void add_to_total() override { total_.merge(own_); }

private:
    GameResults& total_;
    GameResults own_;
};

GameResults let_bots_play(const Game& game, int players, const runs::Bots& bots, double seconds) {
    const runs::Batch batch{
        .game = &game, .players = players, .bots = bots, .games = most_games_of_bots};
    GameResults total(players);
    runs::play_batches({batch}, {.deadline = runs::seconds_from_now(seconds)},
                       {[&](std::size_t, rules::Match&) {
                            return std::make_unique<ResultsObserver>(total, players);
                        },
                        [&](std::size_t) { total = GameResults(players); }});
    return total;
}

} // namespace

void GameResults::add(const Ending& ending, std::size_t moves) {
    if (ending.by_fault) return;
    rounds_.add(static_cast<double>(ending.rounds));
    moves_.add(static_cast<double>(moves));
    for (const int seat : ending.winners) ++wins_[seat - 1];
    if (!ending.winners.empty() && !ending.scores.empty()) {
        winning_score_.add(ending.scores[ending.winners.front() - 1]);
    }
}

void GameResults::merge(const GameResults& other) {
    runs::merge_sums(wins_, other.wins_);
    rounds_.merge(other.rounds_);
    moves_.merge(other.moves_);
    winning_score_.merge(other.winning_score_);
}

Value GameResults::summary() const {
    Value wins = Value::List{};
    for (const std::int64_t count : wins_) wins.push(share_entry(count, games()));
    return Value::Map{{"games", games()},
                      {"wins", wins},
                      {"rounds", rounds_.summary()},
                      {"moves", moves_.summary()},
                      {"winning_score", winning_score_.summary()}};
}

Value share_entry(std::int64_t count, std::int64_t of) {
    if (of == 0) return {};
    const auto trials = static_cast<double>(of);
    const lab::Estimate share =
        lab::estimate_share(static_cast<double>(count) / trials, of, trials);
    return Value::Map{{"count", count}, {"of", of}, {"low", share.low}, {"high", share.high}};
}

Value results_of_bots(const Game& game, int players, const bots::ModelPtr& model) {
    runs::Bots chosen;
    for (const std::string_view name : {"learned", "search", "greedy", "random"}) {
        if (name == "learned" && !model) continue;
        Diagnostics refusal;
        chosen = bots::parse_bots(name, game, refusal);
        runs::give_model(chosen, model);
        if (let_bots_play(game, players, chosen, seconds_of_trial).games() >= fewest_trial_games)
            break;
    }
    return let_bots_play(game, players, chosen, seconds_of_bots)
        .summary()
        .set("bot", runs::name_of(chosen));
}

} // namespace playproof::serve

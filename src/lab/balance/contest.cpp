#include "lab/balance/contest.hpp"

#include "bots/strategy_spec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::lab {
namespace {

constexpr std::size_t most_strategies = 4;
constexpr double contest_budget = 8e6;
constexpr std::int64_t most_contest_games = 600, fewest_contest_games = 20;
constexpr double most_games_at_random = 2'000;
constexpr std::uint64_t contest_stream = 0xC0;

class Referee {
public:
    Referee(const Game& game, const Forecast& forecast, const BalancePlan& plan, Schedule schedule,
            double budget)
        : game_(game), forecast_(forecast), plan_(plan), schedule_(std::move(schedule)),
          budget_(budget) {
        schedule_.fills_the_time = false;
    }

    Bout play(const bots::BotSpec& bot, const bots::BotSpec& against) const {
        const int players = plan_.ladder_players;
        const bool together = plan_.cooperative;
        Batch batch{.game = &game_,
                    .players = players,
                    .bots = {together ? bot : against},
                    .seed = Random::derive(plan_.seed, contest_stream)};
        if (!together) batch.challenger = bot;
        batch.work_per_game = forecast_.work(players, {bot, batch.bots.front()});
        // Whether the main bot beats random play decides whether it judges the cards.
        const double games =
            against.kind == "random" ? most_games_at_random : most_contest_games * plan_.scale;
        batch.games = games_within(budget_ * std::max(plan_.scale, 0.3), batch.work_per_game,
                                   fewest_contest_games, std::llround(games));
        batch.games += (players - batch.games % players) % players;
        const Metric metric = together ? Metric::win_rate : Metric::bot_win;
        const Recordings results =
            run_experiments({{batch, {.cooperative = together, .kept = {metric}}}}, schedule_);
        return {bot.name, together && against.kind == "random" ? "the game" : against.name, players,
                results.of.front().sums.read(metric)};
    }

private:
    const Game& game_;
    const Forecast& forecast_;
    const BalancePlan& plan_;
    Schedule schedule_;
    double budget_;
};

} // namespace

Contest hold_contest(const Game& game, const Forecast& forecast, const BalancePlan& plan,
                     const Schedule& schedule, Diagnostics& diagnostics) {
    if (plan.experiments.empty() || !are_alike(plan.bots)) return {};
    const bots::BotSpec& main = plan.bots.front();
    std::vector<std::string> names =
        plan.has_own_ladder ? std::vector<std::string>() : bots::strategies_of(game);
    std::erase(names, main.name);
    names.resize(std::min(names.size(), most_strategies));
    const Referee referee(game, forecast, plan, schedule,
                          contest_budget /
                              static_cast<double>(names.size() * (names.size() + 1) + 1));
    Contest contest;
    if (main.model && plan.has_own_ladder) {
        if (plan.cooperative) contest.bouts.push_back(referee.play({}, {}));
        contest.bouts.push_back(referee.play(main, {}));
    }
    Bots entrants{main};
    for (const std::string& name : names) {
        try {
            const bots::BotSpec strategy = bots::read_strategy_of(game, name).value();
            std::vector<Bout> bouts;
            for (const bots::BotSpec& other : entrants) {
                if (!plan.cooperative || entrants.size() == 1)
                    bouts.push_back(referee.play(other, strategy));
                if (!plan.cooperative) bouts.push_back(referee.play(strategy, other));
            }
            if (plan.cooperative) bouts.push_back(referee.play(strategy, {}));
            contest.bouts.insert(contest.bouts.end(), bouts.begin(), bouts.end());
            entrants.push_back(strategy);
        } catch (const Failure& failure) {
            diagnostics.note(
                Code::bad_strategy,
                fmt::format("{} is left out of the matchups: {}", name, failure.what()),
                failure.diagnostic().place, failure.diagnostic().hint);
        }
    }
    std::erase_if(contest.bouts, [](const Bout& bout) { return bout.wins.games == 0; });
    for (const Bout& bout : contest.bouts) contest.games += bout.wins.games;
    if (entrants.size() == 1) return contest;
    for (const bots::BotSpec& entrant : entrants) contest.entrants.push_back(entrant.name);
    return contest;
}

} // namespace playproof::lab

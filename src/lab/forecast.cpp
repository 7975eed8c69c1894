#include "lab/forecast.hpp"

#include "training/training.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace playproof::lab {
namespace {

constexpr std::int64_t games_to_tell_the_kind = 32;
constexpr double work_per_line = 0.1;
constexpr double work_per_decision = 2;
constexpr double work_per_start = 40;

constexpr std::uint64_t games_to_try_a_bot = 12;
constexpr double fewest_games_to_learn = 2'000;
constexpr double work_of_editions = 15e6;

} // namespace

Forecast::Forecast(const Game& game, std::vector<int> player_counts, std::uint64_t seed, int jobs,
                   Players players)
    : player_counts_(std::move(player_counts)),
      trace_(playtest::trace_lines(
          game, {.player_counts = player_counts_, .seed = seed, .schedule = {.jobs = jobs}})) {
    double decisions = 0;
    for (const playtest::Tally& run : trace_.tallies) decisions += run.decisions.mean();
    const double lines = std::reduce(trace_.runs_per_game.begin(), trace_.runs_per_game.end());
    const auto runs = static_cast<double>(trace_.tallies.size());
    lines_per_decision_ = lines * runs / (decisions + runs);
    if (hopeless()) return;

    std::vector<Experiment> experiments;
    for (const int count : player_counts_) {
        experiments.push_back(
            {{.game = &game, .players = count, .seed = seed, .games = games_to_tell_the_kind}});
    }
    for (const Recording& result : run_experiments(experiments, {.jobs = jobs}).of) {
        sums_.merge(result.sums);
    }
    const MetricTotal divided = sums_.read(Metric::divided);
    cooperative_ = divided.games > 0 && divided.sum.value() == 0 &&
                   sums_.read(Metric::score_spread).sum.value() == 0;
    if (players == Players::any_bots) try_a_bot(game, seed, jobs);
}

void Forecast::try_a_bot(const Game& game, std::uint64_t seed, int jobs) {
    has_running_score_ = rules::Match(game, player_counts_.front()).has_running_score();
    std::vector<Experiment> experiments;
    for (const int players : player_counts_) {
        for (std::uint64_t trial = 0; trial * player_counts_.size() < games_to_try_a_bot; ++trial) {
            experiments.push_back({{.game = &game,
                                    .players = players,
                                    .bots = {bots::BotSpec()},
                                    .challenger = greedy_bot(),
                                    .seed = seed + trial,
                                    .games = 1}});
        }
    }
    const Recordings results = run_experiments(experiments, {.jobs = jobs});
    std::vector<double> replays;
    for (std::size_t at = 0; at < experiments.size(); ++at) {
        const int players = experiments[at].batch.players;
        const double replaying =
            open_decisions(players) / players * tally(players).decisions.mean();
        replays.push_back(static_cast<double>(results.of[at].effort.steps) / (replaying + 1));
    }
    // A rare game costs a hundred times the others, and would swing a mean of so few.
    std::ranges::sort(replays);
    greedy_replays_ = replays[replays.size() * 2 / 3];
}

double Forecast::steps_per_decision(const bots::BotSpec& bot, double length) const {
    const double one_world = greedy_replays_ * length + 10;
    const auto kind = std::ranges::find(bots::bot_kinds(), bot.kind, &bots::BotKind::name);
    return kind->cost(bot, {length, one_world, has_running_score_});
}

bool Forecast::has_rounds() const { return sums_.read(Metric::rounds).sum.value() > 0; }

bool Forecast::hopeless() const {
    // The trace leaves player counts unplayed once others have run away.
    const auto is_unplayed = [](const playtest::Tally& run) {
        return run.games() == 0 && run.ran_away();
    };
    if (std::ranges::any_of(trace_.tallies, is_unplayed) ||
        (trace_.score_fault && trace_.score_fault->costly))
        return true;
    return !trace_.loads || std::ranges::all_of(trace_.tallies, [](const playtest::Tally& run) {
        const auto is_endless = [](const auto& fault) { return fault.first.code == Code::endless; };
        return run.finished() == 0 &&
               (run.cutoff.last_game() || std::ranges::any_of(run.faults.all(), is_endless));
    });
}

const playtest::Tally& Forecast::tally(int players) const {
    return *std::ranges::find(trace_.tallies, players, &playtest::Tally::players);
}

double Forecast::open_decisions(int players) const {
    return tally(players).decisions.mean() - tally(players).forced.mean();
}

double Forecast::work(int players, const Bots& bots) const {
    const double decisions = tally(players).decisions.mean() + 1;
    double steps = decisions;
    for (int seat = 0; seat < players && !bots.empty(); ++seat) {
        const bots::BotSpec& bot = bots[std::min<std::size_t>(seat, bots.size() - 1)];
        steps += steps_per_decision(bot, decisions) * open_decisions(players) / players;
    }
    return work_per_start + steps * (work_per_decision + lines_per_decision_ * work_per_line);
}

double Forecast::work(const Bots& bots) const {
    double total = 0;
    for (const int players : player_counts_) total += work(players, bots);
    return total;
}

bots::BotSpec Forecast::default_bot(bool may_train) const {
    const auto affords = [&](const bots::BotSpec& bot, double games) {
        return !hopeless() && work({bot}) * games <= main_budget;
    };
    // A small game is better served by a quick answer than by all the thought that would fit.
    if (affords(search_bot(100), 2'000)) return search_bot(100);
    const double usual_game =
        hopeless() ? 0 : work({learned_bot()}) / static_cast<double>(player_counts_.size());
    const bool can_learn = !hopeless() && sums_.read(Metric::finished).sum.value() > 0 &&
                           usual_game * fewest_games_to_learn <= training::usual_work;
    if (may_train && can_learn) return learned_bot();
    if (affords(search_bot(30), 500)) return search_bot(30);
    return affords(greedy_bot(), 30) ? greedy_bot() : bots::BotSpec();
}

bots::ModelPtr model_for_all(const bots::ModelPtr& model, std::span<const Game* const> editions,
                             const std::vector<int>& player_counts,
                             std::vector<bots::Restriction> drills, int jobs) {
    training::TrainingPlan plan{.budget = {work_of_editions},
                                .jobs = jobs,
                                .earlier = model.get(),
                                .company = {.restrictions = std::move(drills)},
                                .progress = "Training on the changes"};
    for (const int players : player_counts) {
        for (const Game* edition : editions) {
            if (const auto course = training::survey(*edition, players))
                plan.courses.push_back(*course);
        }
    }
    return plan.courses.empty() ? model
                                : std::make_shared<const bots::Model>(training::train(plan));
}

bots::BotSpec learned_bot(bots::ModelPtr model) {
    return {.name = "learned", .kind = "learned", .model = std::move(model)};
}

bots::BotSpec greedy_bot() { return {.name = "greedy", .kind = "greedy"}; }

bots::BotSpec search_bot(int iterations) {
    return {.name = fmt::format("search:{}", iterations),
            .kind = "search",
            .iterations = iterations,
            .is_exact = true};
}

std::int64_t games_within(double budget, double work_per_game, std::int64_t least,
                          std::int64_t most) {
    const auto games =
        static_cast<std::int64_t>(std::min(budget / work_per_game, static_cast<double>(most)));
    std::int64_t step = 10;
    while (games / step >= 100) step *= 10;
    return std::clamp(games / step * step, std::min(least, most), most);
}

} // namespace playproof::lab

#include "lab/balance/plan.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::lab {
namespace {

constexpr double random_budget = 12e6;
constexpr double probe_budget = 2e6;
constexpr double ladder_budget = 32e6;
constexpr double quick_budget = 0.25e6;

constexpr std::int64_t most_main_games = 2'000;
constexpr std::int64_t most_random_games = 10'000;
constexpr std::int64_t most_ladder_games = 400;
constexpr std::int64_t fewest_ladder_games = 40;
constexpr std::int64_t telling_ladder_games = 120;
constexpr std::int64_t most_probes = 1'000;

/// Keeps the experiments that are not compared game by game on seeds of their own.
enum Stream : std::uint8_t { random_stream = 1, ladder_stream };

class Planner {
public:
    Planner(const Forecast& forecast, const BalanceRequest& request)
        : forecast_(forecast),
          request_(request), plan_{.player_counts = forecast.player_counts(),
                                   .cooperative = forecast.cooperative(),
                                   .quick = request.quick,
                                   .seed = request.seed,
                                   .has_own_ladder = request.ladder.has_value()},
          ladder_players_(plan_.player_counts[(plan_.player_counts.size() - 1) / 2]) {
        plan_.ladder_players = ladder_players_;
    }

    BalancePlan plan() {
        plan_.bots = request_.quick ? Bots{bots::BotSpec()} : request_.casting.chosen(forecast_);
        if (forecast_.hopeless()) return plan_;
        ladder_ = request_.ladder.value_or(Bots());
        if (need_a_model(plan_.bots) || need_a_model(ladder_)) {
            const bots::ModelPtr model = request_.casting.model();
            give_model(plan_.bots, model);
            give_model(ladder_, model);
        }
        const bool at_random = are_random(plan_.bots);
        const std::int64_t random_games = games_within(random_budget * share_of_budget(),
                                                       forecast_.work({}), 200, most_random_games);
        const std::int64_t usual =
            request_.quick ? games_within(quick_budget, forecast_.work({}), 20, most_main_games)
            : at_random    ? random_games
                        : games_within(main_budget * share_of_budget(), forecast_.work(plan_.bots),
                                       20, most_main_games);
        const std::int64_t games = request_.games.value_or(usual);
        const double scale = static_cast<double>(games) / static_cast<double>(usual);
        plan_.scale = std::clamp(scale, 0.05, 20.0);

        add_runs(plan_.bots, games, request_.seed);
        if (!request_.quick) add_probes(games);
        if (!at_random) {
            plan_.first_random = plan_.experiments.size();
            const std::int64_t scaled = std::llround(static_cast<double>(random_games) * scale);
            add_runs({}, std::clamp<std::int64_t>(scaled, games, 1'000'000'000),
                     Random::derive(request_.seed, random_stream));
        }
        plan_.first_rung = plan_.experiments.size();
        if (!request_.quick) add_ladder(games, std::max(scale, 1.0));
        return plan_;
    }

private:
    /// A learnt bot leaves the rest to its training and to the study of the cards.
    double share_of_budget() const { return plan_.is_learnt() ? 0.4 : 1; }

    void add_runs(const Bots& bots, std::int64_t games, std::uint64_t seed) {
        for (const int players : plan_.player_counts) {
            plan_.experiments.push_back(
                {{.game = &forecast_.trace().probed,
                  .players = players,
                  .bots = bots,
                  .seed = seed,
                  .games = games,
                  .work_per_game = forecast_.work(players, bots)},
                 {.cards = true, .leads = true, .cooperative = plan_.cooperative}});
        }
    }

    void add_probes(std::int64_t games) {
        // Most probes end at their first or second trial.
        const double work_per_probe = forecast_.work({}) * DecisionProbe::trials;
        const std::int64_t probes = games_within(probe_budget, work_per_probe, 100, most_probes);
        for (Experiment& experiment : plan_.experiments) {
            const std::int64_t probed = std::min(games, probes);
            const double each = std::min(static_cast<double>(probes) / probed, 8.0);
            experiment.watch.probed_games = probed;
            experiment.watch.probe_rate =
                each / std::max(forecast_.open_decisions(experiment.batch.players), 1.0);
        }
    }

    Experiment rung(const bots::BotSpec& bot, const bots::BotSpec& opponent) const {
        Batch batch{.game = &forecast_.trace().probed,
                    .players = ladder_players_,
                    .bots = {plan_.cooperative ? bot : opponent},
                    .seed = Random::derive(request_.seed, ladder_stream)};
        if (!plan_.cooperative) batch.challenger = bot;
        batch.work_per_game = forecast_.work(ladder_players_, {bot, batch.bots.front()});
        return {std::move(batch), {.cooperative = plan_.cooperative}};
    }

    /// Each rung meets random play, and the rung below if that is affordable. In a co-operative
    /// game it only meets the game.
    std::vector<Experiment> rungs(const Bots& ladder, bool with_steps) const {
        const bots::BotSpec random;
        std::vector<Experiment> experiments;
        if (plan_.cooperative && !ladder.empty()) experiments.push_back(rung(random, random));
        for (std::size_t at = 0; at < ladder.size(); ++at) {
            experiments.push_back(rung(ladder[at], random));
            if (at == 0 || plan_.cooperative || !with_steps) continue;
            experiments.push_back(rung(ladder[at], ladder[at - 1]));
        }
        return experiments;
    }

    static double work_of(const std::vector<Experiment>& experiments) {
        double work = 0;
        for (const Experiment& experiment : experiments) work += experiment.batch.work_per_game;
        return work;
    }

    /// The tallest ladder that fits the budget, or that has as many rungs as were played.
    std::vector<Experiment> default_rungs() const {
        if (plan_.is_learnt()) {
            auto all = rungs({greedy_bot(), search_bot(30), plan_.bots.front()}, true);
            const double most_work = ladder_budget * share_of_budget() / telling_ladder_games;
            return work_of(all) <= most_work ? all
                                             : rungs({greedy_bot(), plan_.bots.front()}, true);
        }
        const Bots low{greedy_bot(), search_bot(30)};
        const double telling = ladder_budget / telling_ladder_games;
        std::vector<std::pair<std::vector<Experiment>, double>> ladders{
            {rungs({greedy_bot(), search_bot(30), search_bot(300)}, true), telling},
            {rungs({greedy_bot(), search_bot(20), search_bot(100)}, true), telling},
            {rungs(low, true), telling},
            {rungs(low, false), ladder_budget * 1.5 / fewest_ladder_games},
            {rungs({greedy_bot()}, false), 0}};
        const auto differs = [&](const auto& ladder) {
            return request_.experiments_played != plan_.first_rung + ladder.first.size();
        };
        if (!std::ranges::all_of(ladders, differs)) std::erase_if(ladders, differs);
        for (const auto& [experiments, most_work] : ladders) {
            if (work_of(experiments) <= most_work) return experiments;
        }
        return ladders.back().first;
    }

    /// Whether a learnt bot beats random play decides whether it judges the cards, and those games
    /// are quick.
    std::int64_t games_for_trust(const Batch& rung) const {
        const bool is_against_random =
            are_random(rung.bots) && (!rung.challenger || rung.challenger->kind == "learned");
        if (!plan_.is_learnt() ||
            !(is_against_random || (plan_.cooperative && name_of(rung.bots) == "learned")))
            return 0;
        const std::int64_t games =
            games_within(probe_budget, rung.work_per_game, 0, most_main_games);
        return games - games % ladder_players_;
    }

    void add_ladder(std::int64_t main_games, double scale) {
        std::vector<Experiment> experiments =
            request_.ladder ? rungs(ladder_, true) : default_rungs();
        if (experiments.empty()) return;
        const std::int64_t usual =
            games_within(ladder_budget * share_of_budget(), work_of(experiments),
                         fewest_ladder_games, most_ladder_games);
        std::int64_t games = std::llround(static_cast<double>(usual) * scale);
        if (request_.games) games = std::min(games, main_games);
        // Each seat equally often.
        if (!plan_.cooperative)
            games += (ladder_players_ - games % ladder_players_) % ladder_players_;
        for (Experiment& experiment : experiments) {
            experiment.batch.games = std::max(games, games_for_trust(experiment.batch));
            plan_.experiments.push_back(std::move(experiment));
        }
    }

    const Forecast& forecast_;
    const BalanceRequest& request_;
    BalancePlan plan_;
    int ladder_players_;
    Bots ladder_; ///< that was asked for
};

} // namespace

BalancePlan plan_balance(const Forecast& forecast, const BalanceRequest& request) {
    BalancePlan plan = Planner(forecast, request).plan();
    const std::size_t planned = plan.experiments.size();
    if (!request.casting.bots.empty() || request.experiments_played.value_or(planned) == planned)
        return plan;
    // The shards' trial games led to the other side of the line between random and thinking bots.
    BalanceRequest other = request;
    other.casting.bots = {are_random(plan.bots) ? greedy_bot() : bots::BotSpec()};
    return Planner(forecast, other).plan();
}

} // namespace playproof::lab

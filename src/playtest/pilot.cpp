#include "playtest/pilot.hpp"

#include "playtest/probes.hpp"
#include "rules/script_facts.hpp"

#include <algorithm>
#include <tuple>

namespace playproof::playtest {
namespace {

constexpr std::int64_t pilot_games = 24;
/// Bots ask for the running score all the time; this is enough to see its lines run.
constexpr std::int64_t decisions_per_running_score = 4;

/// Chooses the same one whichever worker met which.
void keep_first(std::optional<table::Fault>& kept, const std::optional<table::Fault>& other) {
    const auto rank = [](const table::Fault& fault) {
        return std::tie(fault.decisions, fault.place.line, fault.message, fault.rule);
    };
    if (other && (!kept || rank(*other) < rank(*kept))) kept = other;
}

class LineObserver : public TallyObserver {
public:
    explicit LineObserver(rules::Match& match)
        : TallyObserver(match), loads(match.load_fault() == nullptr),
          has_running_score_(match.has_running_score()) {
        if (!loads) return;
        match.count_lines(&counts);
        top_level = counts;
    }

    bool watches_decisions() const override { return has_running_score_; }

    void deciding(rules::Match& match, std::size_t /*choice*/) override {
        if (match.result().decisions % decisions_per_running_score != 0) return;
        // One that runs away would take seconds at every decision.
        if (!score_fault || !score_fault->costly)
            keep_first(score_fault, match.running_score_fault());
    }

    bool loads;
    std::vector<std::int64_t> counts, top_level;
    std::optional<table::Fault> score_fault;

private:
    bool has_running_score_;
};

/// A script that runs away at once takes up to seconds at each player count. When it does so at
/// the first two, the others are left unplayed.
std::vector<Run> trace_games(const Game& game, const Plan& plan) {
    const auto observe = [](rules::Match& match) { return std::make_unique<LineObserver>(match); };
    const std::vector<int>& counts = plan.player_counts;
    const auto third = counts.begin() + std::min<std::ptrdiff_t>(2, std::ssize(counts));
    Plan part{.player_counts = {counts.begin(), third},
              .games = std::min(plan.games, pilot_games),
              .seed = plan.seed,
              .jobs = plan.jobs,
              .deadline = plan.deadline};
    std::vector<Run> runs = run_games(game, part, observe);
    part.player_counts = {third, counts.end()};
    if (std::ranges::all_of(runs, [](const Run& run) { return run.waste.last_game() == 0; })) {
        for (const int players : part.player_counts) {
            runs.push_back({players, 0, RunEnd::too_many_endless, runs.front().waste});
        }
        return runs;
    }
    for (Run& run : run_games(game, part, observe)) runs.push_back(std::move(run));
    return runs;
}

} // namespace

Pilot fly_pilot(const Game& game, const Plan& plan) {
    Pilot pilot{.probed = game};
    std::vector<std::int64_t> runs(static_cast<std::size_t>(game.rules->line_count()) + 2);
    std::int64_t games = 0;
    for (const Run& run : trace_games(game, plan)) {
        pilot.tallies.push_back(tally_of(game, run));
        games += run.games;
        for (const auto& observer : run.observers) {
            const auto& lines = dynamic_cast<const LineObserver&>(*observer);
            pilot.loads = pilot.loads && lines.loads;
            keep_first(pilot.score_fault, lines.score_fault);
            for (std::size_t line = 0; line < std::min(runs.size(), lines.counts.size()); ++line) {
                runs[line] +=
                    lines.counts[line] + lines.top_level[line] * (lines.tally.games() - 1);
            }
        }
    }
    for (const std::int64_t count : runs) {
        pilot.runs_per_game.push_back(static_cast<double>(count) / std::max<double>(games, 1));
    }
    if (!pilot.loads) return pilot;
    std::vector<int> missed = rules::code_lines(game);
    std::erase_if(missed, [&](int line) { return runs.at(static_cast<std::size_t>(line)) > 0; });
    ProbedRules probes = add_probes(game, missed);
    pilot.probed.rules = std::move(probes.source);
    pilot.probed_lines = std::move(probes.lines);
    return pilot;
}

std::vector<Tally> play_after_pilot(const Pilot& pilot, const Plan& plan) {
    // Where the pilot was itself the whole run, its slow games are not played again.
    std::vector<Tally> tallies;
    Plan rest = plan;
    for (const Tally& tally : pilot.tallies) {
        if (!tally.waste.last_game() || !plan.plays_at_random()) continue;
        if (std::erase(rest.player_counts, tally.players) == 0) continue;
        tallies.push_back(tally);
        if (tally.games() < plan.games) tallies.back().end = RunEnd::too_many_endless;
    }
    for (Tally& tally : tally_games(pilot.probed, rest)) tallies.push_back(std::move(tally));
    std::ranges::sort(tallies, {}, &Tally::players);
    return tallies;
}

} // namespace playproof::playtest

#include "lab/balance/findings.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::lab {
namespace {

std::string lineup_name(const Batch& batch) {
    const std::string name = name_of(batch.bots);
    return batch.challenger ? batch.challenger->name + " against " + name : name;
}

void name_the_bots(playtest::Finding& finding, const BalancePlan& plan, const Recordings& results) {
    struct Count {
        std::int64_t met = 0, games = 0;
    };
    std::map<std::string, Count> by_lineup;
    for (std::size_t at = 0; at < results.of.size(); ++at) {
        const auto& tally = results.of[at].tally;
        if (!tally) continue;
        Count& count = by_lineup[lineup_name(plan.experiments[at].batch)];
        count.games += tally->games();
        const auto fault = tally->faults.all().find(finding.key);
        if (fault != tally->faults.all().end()) count.met += fault->second.games;
    }
    std::vector<std::string> parts;
    for (const auto& [name, count] : by_lineup) {
        if (count.met == 0) continue;
        parts.push_back(
            fmt::format("{} ({} of {})", name, thousands(count.met), thousands(count.games)));
        finding.games_by_lineup.set(name, count.met);
    }
    if (parts.empty()) return;
    finding.met_by = "met by " + listed(parts, "and");
    if (const Count random = by_lineup["random"]; random.met == 0 && random.games > 0) {
        finding.met_by +=
            fmt::format(", but never in {} of random play", counted(random.games, "game"));
    }
}

} // namespace

playtest::Playtest review_play(const Game& game, const Forecast& forecast, const BalancePlan& plan,
                               const Recordings& results, int jobs, playtest::PlayedIn played_in) {
    const playtest::LineTrace& trace = forecast.trace();
    const playtest::Plan played{.player_counts = plan.player_counts,
                                .seed = plan.seed,
                                .schedule = {.jobs = jobs},
                                .played_in = played_in};
    if (plan.experiments.empty()) return playtest::conclude(game, played, trace, trace.tallies);
    std::vector<playtest::Tally> runs = playtest::blank_tallies(game, played);
    for (playtest::Tally& run : runs) {
        for (const Recording& result : results.of) {
            if (!result.tally || result.tally->players != run.players) continue;
            merge_sums(run, *result.tally);
            run.effort += result.effort;
        }
        run.end = results.end;
    }
    playtest::Playtest playtest = playtest::conclude(game, played, trace, std::move(runs));
    for (playtest::Finding& finding : playtest.findings) name_the_bots(finding, plan, results);
    return playtest;
}

void report_stalemate(const Balance& balance, Diagnostics& diagnostics) {
    const auto stalemate = std::ranges::find(balance.conclusions, "stalemate", &Conclusion::code);
    if (stalemate == balance.conclusions.end()) return;
    diagnostics
        .warn(Code::stalemate, "better play leads to games that nobody wins", {balance.game->rules},
              "give players a reason to act, or the game a clock and a tie-break")
        .notes.push_back(stalemate->evidence);
}

} // namespace playproof::lab

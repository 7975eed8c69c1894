#include "lab/findings.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::lab {
namespace {

std::string lineup_name(const Experiment& experiment) {
    const std::string name = name_of(experiment.bots);
    return experiment.challenger ? experiment.challenger->name + " against " + name : name;
}

bool tells_of(const Diagnostic& finding, const playtest::FaultKey& key) {
    return finding.code == key.code && (key.line == 0 || key.line == finding.place.line) &&
           (key.token.empty() || finding.details["deck"] == Value(key.token));
}

void name_the_bots(Diagnostic& finding, const BalancePlan& plan, const Results& results) {
    struct Count {
        std::int64_t met = 0, games = 0;
    };
    std::map<std::string, Count> by_lineup;
    for (std::size_t at = 0; at < results.of.size(); ++at) {
        const auto& tally = results.of[at].tally;
        if (!tally) continue;
        Count& count = by_lineup[lineup_name(plan.experiments[at])];
        count.games += tally->games();
        for (const auto& [key, fault] : tally->faults.all()) {
            if (tells_of(finding, key)) count.met += fault.games;
        }
    }
    std::vector<std::string> parts;
    Value bots = Value::Map{};
    for (const auto& [name, count] : by_lineup) {
        if (count.met == 0) continue;
        parts.push_back(
            fmt::format("{} ({} of {})", name, thousands(count.met), thousands(count.games)));
        bots.set(name, count.met);
    }
    if (parts.empty()) return;
    std::string note = "met by " + listed(parts, "and");
    if (const Count random = by_lineup["random"]; random.met == 0 && random.games > 0) {
        note += fmt::format(", but never in {} of random play", counted(random.games, "game"));
    }
    finding.notes.insert(finding.notes.begin(), std::move(note));
    finding.details.set("bots", std::move(bots));
}

} // namespace

playtest::Playtest review_play(const Game& game, const Forecast& forecast, const BalancePlan& plan,
                               const Results& results, int jobs) {
    const playtest::Pilot& pilot = forecast.pilot();
    const playtest::Plan played{
        .player_counts = plan.player_counts, .seed = plan.seed, .jobs = jobs};
    if (plan.experiments.empty()) return playtest::conclude(game, played, pilot, pilot.tallies);
    std::vector<playtest::Tally> runs;
    for (const int players : plan.player_counts) {
        playtest::Tally& run = runs.emplace_back(pilot.probed, players);
        for (const Result& result : results.of) {
            if (result.tally && result.tally->players == players) run.merge(*result.tally);
        }
        run.end = results.end;
    }
    return playtest::conclude(game, played, pilot, std::move(runs));
}

void add_bot_findings(const Balance& balance, const BalancePlan& plan, const Results& results,
                      Diagnostics& diagnostics) {
    for (Diagnostic& finding : diagnostics.all()) name_the_bots(finding, plan, results);
    const auto stalemate = std::ranges::find(balance.conclusions, "stalemate", &Conclusion::code);
    if (stalemate == balance.conclusions.end()) return;
    diagnostics
        .warn(Code::stalemate, "better play leads to games that nobody wins", {balance.game->rules},
              "give players a reason to act, or the game a clock and a tie-break")
        .notes.push_back(stalemate->evidence);
}

} // namespace playproof::lab

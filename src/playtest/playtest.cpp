#include "playtest/playtest.hpp"

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "playtest/component_findings.hpp"
#include "playtest/coverage_findings.hpp"
#include "playtest/elsewhere.hpp"
#include "playtest/fault_findings.hpp"
#include "playtest/shrink.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::playtest {
namespace {

/// At each player count that `--players` left out, to learn which components it uses.
constexpr std::int64_t games_at_other_counts = 100;

std::vector<Finding> gather_findings(const Game& game, const std::vector<Tally>& runs, int jobs) {
    struct Case {
        const FaultKey* key;
        const Witness* witness;
        Occurrence occurrence;
    };
    std::vector<Case> cases;
    for (const Tally& run : runs) {
        for (const auto& [key, count] : run.faults.all()) {
            const double share = run.share(count.weight.total());
            cases.push_back(
                {&key, &count.shortest, {run.players, count.games, share, count.first_round}});
        }
    }
    parallel_for(cases.size(), jobs, [&](std::size_t at, int) {
        Occurrence& occurrence = cases[at].occurrence;
        const Witness witness = shrink(game, occurrence.players, *cases[at].witness);
        occurrence.fault = witness.fault;
        occurrence.fault.place = {game.rules, witness.fault.place.line};
        occurrence.replay = record_replay(game, occurrence.players, witness);
    });
    std::map<FaultKey, Finding> by_key;
    for (Case& each : cases) {
        by_key[*each.key].key = *each.key;
        by_key[*each.key].occurrences.push_back(std::move(each.occurrence));
    }
    std::vector<Finding> findings;
    std::map<Code, int> seen;
    for (auto& [key, finding] : by_key) {
        const int number = ++seen[key.code];
        const std::string name =
            number == 1 ? name_of(key.code) : fmt::format("{}-{}", name_of(key.code), number);
        for (Occurrence& occurrence : finding.occurrences) {
            occurrence.replay.saved_as = fmt::format("{}-{}p.json", name, occurrence.players);
        }
        findings.push_back(std::move(finding));
    }
    std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
        return std::pair(!finding.occurrences.front().fault.fatal, finding.key.line);
    });
    return findings;
}

void add_use(Playtest& playtest, const std::vector<Tally>& runs) {
    for (const Tally& run : runs) {
        playtest.fates.resize(run.fates.size());
        playtest.most_in_use.resize(run.in_use.size());
        for (std::size_t at = 0; at < run.fates.size(); ++at) playtest.fates[at] |= run.fates[at];
        for (std::size_t at = 0; at < run.in_use.size(); ++at) {
            const auto most = static_cast<std::int64_t>(run.in_use[at].measure().max());
            playtest.most_in_use[at] = std::max(playtest.most_in_use[at], most);
        }
    }
}

} // namespace

std::int64_t Playtest::games() const {
    std::int64_t total = 0;
    for (const Tally& each : runs) total += each.games();
    return total;
}

std::int64_t Playtest::stopped() const {
    std::int64_t total = 0;
    for (const Tally& each : runs) total += each.games() - each.finished();
    return total;
}

std::string Playtest::doubt() const {
    if (stopped() > 0) {
        return fmt::format("{} of {} {} cut short", thousands(stopped()), counted(games(), "game"),
                           stopped() == 1 ? "was" : "were");
    }
    const auto is_complete = [](const Tally& each) { return each.end == RunEnd::complete; };
    if (std::ranges::all_of(runs, is_complete)) return {};
    return fmt::format("the run was stopped after {}", counted(games(), "game"));
}

bool Playtest::is_exhaustive() const {
    return !runs.empty() && std::ranges::all_of(runs, &Tally::exhaustive);
}

const Tally& Playtest::run(int players) const {
    return *std::ranges::find(runs, players, &Tally::players);
}

Playtest conclude(const Game& game, const Plan& plan, const Pilot& pilot, std::vector<Tally> runs) {
    Playtest playtest{
        .runs = std::move(runs), .loads = pilot.loads, .score_fault = pilot.score_fault};
    playtest.findings = gather_findings(game, playtest.runs, plan.jobs);
    if (pilot.loads) playtest.scenarios = run_scenarios(game, plan.jobs);
    playtest.coverage = measure_coverage(game, plan, pilot, playtest.runs, playtest.scenarios);
    add_use(playtest, playtest.runs);
    if (playtest.stopped() < playtest.games() && !find_unused(game, playtest).empty()) {
        add_use(playtest, tally_games(game, {.player_counts = other_player_counts(game, plan),
                                             .games = games_at_other_counts,
                                             .seed = plan.seed,
                                             .jobs = plan.jobs}));
    }
    return playtest;
}

void report_playtest(const Game& game, const Playtest& playtest, const ReplayPaths& paths,
                     Diagnostics& diagnostics) {
    report_faults(game, playtest, paths, diagnostics);
    if (playtest.score_fault) {
        diagnostics.add(describe_fault(*playtest.score_fault))
            .notes.emplace_back("in the running score, which bots and balance reports ask for");
    }
    report_scenarios(game, playtest.scenarios, diagnostics);
    if (!playtest.loads || playtest.games() == 0) return;
    report_unused(game, playtest, diagnostics);
    report_coverage(game, playtest, diagnostics);
}

} // namespace playproof::playtest

#include "playtest/playtest.hpp"

#include "base/files/outside_files.hpp"
#include "base/json.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "playtest/causes/causes.hpp"
#include "playtest/component_findings.hpp"
#include "playtest/counter_findings.hpp"
#include "playtest/coverage/findings.hpp"
#include "playtest/coverage/other_settings.hpp"
#include "playtest/fault_findings.hpp"
#include "playtest/playback.hpp"
#include "playtest/replay.hpp"
#include "rules/script_facts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::playtest {
namespace {

/// At each player count that `--players` left out, to learn which components it uses.
constexpr std::int64_t games_at_other_counts = 100;
constexpr double share_finished_when_blocked = 0.1;

std::vector<Finding> gather_findings(const Game& game, const std::vector<Tally>& runs,
                                     const Plan& plan) {
    struct Case {
        const FaultKey* key;
        const FaultExample* example;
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
    parallel_for(cases.size(), plan.schedule.jobs, [&](std::size_t at, int) {
        Occurrence& occurrence = cases[at].occurrence;
        FaultExample example = *cases[at].example;
        if (plan.played_in == PlayedIn::this_process ||
            still_happens(game, occurrence.players, example)) {
            example = shrink(game, occurrence.players, example);
            occurrence.replay = record_replay(game, occurrence.players, example);
        }
        occurrence.fault = example.fault;
        occurrence.fault.place = rules::place_in(game, example.fault);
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
            if (!occurrence.replay) continue;
            occurrence.replay->saved_as = fmt::format("{}-{}p.json", name, occurrence.players);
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
        playtest.fates.merge(run.fates);
        playtest.spaces.merge(run.spaces);
        for (const auto& [name, counter] : run.counters) {
            if (counter.changed > 0) playtest.changed_counters.insert(name);
        }
        playtest.most_in_use.resize(run.in_use.size());
        for (std::size_t at = 0; at < run.in_use.size(); ++at) {
            const auto most = static_cast<std::int64_t>(run.in_use[at].moments.max());
            playtest.most_in_use[at] = std::max(playtest.most_in_use[at], most);
        }
    }
}

void note_counters(const Game& game, Playtest& playtest) {
    for (const Tally& run : playtest.runs) {
        if (run.counters.size() == 0) continue;
        const rules::Match match(game, run.players);
        for (const table::CounterSpec& spec : match.catalogue().counters) {
            if (spec.owner.value_or(table::Seat()) == table::Seat())
                playtest.counters[run.players].push_back(spec);
        }
    }
}

bool leaves_anything_unused(const Game& game, const Playtest& playtest) {
    Diagnostics unused;
    report_unused(game, playtest, unused);
    report_unchanged_counters(playtest, unused);
    return !unused.all().empty();
}

/// Takes out those that fail only by meeting a fault that stops the games, and counts them.
std::int64_t drop_stopped_scenarios(ScenarioRun& scenarios, const std::vector<Finding>& findings) {
    const auto is_stopped = [&](const ScenarioResult& result) {
        const std::vector<table::Fault>& met = result.outcome.faults;
        return !result.passed() && !met.empty() && met.back().fatal &&
               std::ranges::count(findings, FaultKey::of(met.back()), &Finding::key) > 0;
    };
    return static_cast<std::int64_t>(std::erase_if(scenarios.results, is_stopped));
}

/// Says once, under the first fault, what would otherwise be a finding for each consequence.
void note_consequences(Diagnostic& fault, const Playtest& playtest, std::int64_t scenarios) {
    if (scenarios > 0) fault.notes.push_back("it stops " + counted(scenarios, "scenario") + " too");
    const std::int64_t finished = playtest.games() - playtest.stopped();
    fault.notes.push_back(
        fmt::format("{} finished, so unreached rules{} are not reported",
                    finished == 0 ? "no game" : "only " + counted(finished, "game"),
                    playtest.can_tell_unused() ? "" : " and unused components"));
}

bool is_stale_replay(const fs::path& path, const Game& game, const Playtest& playtest) {
    std::error_code error;
    if (!path.filename().string().ends_with("p.json") || fs::is_symlink(path, error)) return false;
    try {
        const Replay replay = read_replay(not_the_games(path));
        const auto supersedes = [&](const Tally& run) {
            return run.players == replay.players && run.end <= RunEnd::too_many_endless;
        };
        return replay.saved_as == path.filename() &&
               (!game.players.holds(replay.players) ||
                std::ranges::any_of(playtest.runs, supersedes));
    } catch (const Failure&) {
        return false; // what cannot be read as a replay is not ours to delete
    }
}

void stage_replays(const Game& game, const Playtest& playtest, const fs::path& folder,
                   OutputFiles& files) {
    std::vector<std::string> stale;
    if (!files.folder().link_on_way_to(folder.lexically_relative(files.folder().path))) {
        std::error_code no_folder;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, no_folder)) {
            const fs::path& path = entry.path();
            if (is_stale_replay(path, game, playtest)) stale.push_back(path.filename().string());
        }
    }
    files.remove(folder, stale);
    for (const Finding& finding : playtest.findings) {
        for (const Occurrence& each : finding.occurrences) {
            if (each.replay)
                files.write(folder / each.replay->saved_as, to_json(to_value(*each.replay)));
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

bool Playtest::is_blocked() const {
    if (findings.empty() || stopped() == 0) return false;
    const auto mostly_stops = [](const Tally& each) {
        return each.share(each.no_winner.weight()) <= share_finished_when_blocked;
    };
    return std::ranges::all_of(runs, mostly_stops);
}

bool Playtest::can_tell_unused() const {
    if (!is_blocked()) return games() > 0;
    const Finding& first = findings.front();
    const auto is_late = [](const Occurrence& each) { return each.first_round > 1; };
    return first.key.code == Code::ran_out && std::ranges::all_of(first.occurrences, is_late);
}

const table::CounterSpec* Playtest::counter(int players, std::string_view name) const {
    const auto declared = counters.find(players);
    if (declared == counters.end()) return nullptr;
    const auto found = std::ranges::find(declared->second, name, &table::CounterSpec::name);
    return found == declared->second.end() ? nullptr : &*found;
}

bool Playtest::is_exhaustive() const {
    return !runs.empty() && std::ranges::all_of(runs, &Tally::exhaustive);
}

const Tally& Playtest::run(int players) const {
    return *std::ranges::find(runs, players, &Tally::players);
}

Playtest conclude(const Game& game, const Plan& plan, const LineTrace& trace,
                  std::vector<Tally> runs) {
    Playtest playtest{
        .runs = std::move(runs), .loads = trace.loads, .score_fault = trace.score_fault};
    playtest.findings = gather_findings(game, playtest.runs, plan);
    if (trace.loads) playtest.scenarios = run_scenarios(game, plan.schedule.jobs);
    playtest.coverage = measure_coverage(game, plan, trace, playtest.runs, playtest.scenarios);
    add_use(playtest, playtest.runs);
    note_counters(game, playtest);
    if (playtest.can_tell_unused() && leaves_anything_unused(game, playtest)) {
        add_use(playtest,
                tally_games_cautiously(game, {.player_counts = other_player_counts(game, plan),
                                              .games = games_at_other_counts,
                                              .seed = plan.seed,
                                              .schedule = {.jobs = plan.schedule.jobs}}));
    }
    return playtest;
}

Value play_shard(const Game& game, const Plan& plan) {
    Value figures = Value::List{};
    for (const Tally& run : play_with_probes(trace_lines(game, plan), plan))
        figures.push(run.save());
    return figures;
}

Playtest merge_playtest(const Game& game, Plan plan, const ShardSet& shards) {
    plan.played_in = played_in(shards);
    const LineTrace trace = trace_lines(game, plan);
    const auto load = [&](std::size_t at, const Stored& stored) {
        return Tally::load(stored, game, plan.player_counts[at]);
    };
    const auto play = [&](std::size_t at) {
        Plan one = plan;
        one.player_counts = {plan.player_counts[at]};
        return play_with_probes(trace, one).front();
    };
    return conclude(game, plan, trace, shards.join(blank_tallies(game, plan), load, play));
}

PlayedIn played_in(const ShardSet& shards) {
    return shards.has_our_games() ? PlayedIn::shards : PlayedIn::shards_with_other_games;
}

double rarest_excluded(std::int64_t games) {
    return games > 0 ? -std::expm1(std::log(0.05) / static_cast<double>(games)) : 1;
}

void report_playtest(const Game& game, const Playtest& playtest, const ReplayPaths& paths,
                     OutputFiles& files, Diagnostics& diagnostics) {
    stage_replays(game, playtest, paths.folder, files);
    const std::size_t first_fault = diagnostics.all().size();
    std::vector<table::Fault> reported = report_faults(game, playtest, paths, diagnostics);
    ScenarioRun scenarios = playtest.scenarios;
    if (playtest.loads && playtest.is_blocked()) {
        note_consequences(diagnostics.all()[first_fault], playtest,
                          drop_stopped_scenarios(scenarios, playtest.findings));
    }
    const auto is_score_fault = [&](const table::Fault& fault) {
        return fault.place.line == playtest.score_fault->place.line &&
               fault.module == playtest.score_fault->module &&
               fault.code == playtest.score_fault->code;
    };
    if (playtest.score_fault && std::ranges::none_of(reported, is_score_fault)) {
        diagnostics.add(describe_fault(reported.emplace_back(*playtest.score_fault)))
            .notes.emplace_back("in the running score, which bots and balance reports ask for");
    }
    report_scenarios(game, scenarios, std::move(reported), diagnostics);
    if (!playtest.loads || playtest.games() == 0) return;
    if (playtest.can_tell_unused()) report_unused(game, playtest, diagnostics);
    if (!playtest.is_blocked()) {
        report_unchanged_counters(playtest, diagnostics);
        report_unreached(game, playtest, diagnostics);
        report_unshuffled(game, playtest, diagnostics);
    }
    report_citations(game, playtest, diagnostics);
}

} // namespace playproof::playtest

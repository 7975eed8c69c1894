#include "playtest/coverage/line_trace.hpp"

#include "playtest/coverage/probes.hpp"
#include "rules/script_facts.hpp"

#include <algorithm>
#include <tuple>

namespace playproof::playtest {
namespace {

constexpr std::int64_t traced_games = 24;
/// Bots ask for the running score all the time; this is enough to see its lines run.
constexpr std::int64_t decisions_per_running_score = 4;

/// Chooses the same one whichever worker met which.
void keep_first(std::optional<table::Fault>& kept, const std::optional<table::Fault>& other) {
    const auto rank = [](const table::Fault& fault) {
        return std::tie(fault.decisions, fault.module, fault.place.line, fault.message, fault.rule);
    };
    if (other && (!kept || rank(*other) < rank(*kept))) kept = other;
}

struct TracedTally : Tally {
    using Tally::Tally;

    bool loads = true;
    std::map<std::size_t, std::int64_t> line_runs;
    std::optional<table::Fault> score_fault;
};

class LineObserver : public TallyObserver {
public:
    LineObserver(rules::Match& match, TracedTally& total, bool reads_score)
        : TallyObserver(match, total), traced_(total), loads_(match.load_fault() == nullptr),
          reads_score_(reads_score && match.has_running_score()) {
        if (!loads_) return;
        match.count_lines(&counts_);
        top_level_ = counts_;
    }

    bool watches_decisions() const override { return reads_score_; }

    void deciding(rules::Match& match, std::size_t /*choice*/) override {
        if (match.result().decisions % decisions_per_running_score != 0) return;
        // One that runs away would take seconds at every decision.
        if (score_fault_ && score_fault_->costly) return;
        keep_first(score_fault_, match.running_score_fault());
    }

    void add_to_total() override {
        TallyObserver::add_to_total();
        traced_.loads = traced_.loads && loads_;
        keep_first(traced_.score_fault, score_fault_);
        for (std::size_t line = 0; line < counts_.size(); ++line) {
            traced_.line_runs[line] += counts_[line] + top_level_[line] * (games() - 1);
        }
    }

private:
    TracedTally& traced_;
    bool loads_;
    bool reads_score_;
    std::vector<std::int64_t> counts_, top_level_;
    std::optional<table::Fault> score_fault_;
};

std::vector<TracedTally> trace_games(const Game& game, const Plan& plan) {
    const Plan few{.player_counts = plan.player_counts,
                   .games = std::min(plan.games, traced_games),
                   .seed = plan.seed};
    bool score_ran_away = false;
    return tally_cautiously<TracedTally>(game, few, [&](const Plan& part) {
        std::vector<TracedTally> runs;
        for (const int players : part.player_counts) runs.emplace_back(game, players);
        runs = sum_batches(part.batches(game),
                           {.jobs = plan.schedule.jobs, .deadline = plan.schedule.deadline}, runs,
                           [&](std::size_t, rules::Match& match, TracedTally& total) {
                               return std::make_unique<LineObserver>(match, total, !score_ran_away);
                           });
        for (const TracedTally& run : runs)
            score_ran_away |= run.score_fault && run.score_fault->costly;
        return runs;
    });
}

} // namespace

LineTrace trace_lines(const Game& game, const Plan& plan) {
    LineTrace trace{.probed = game};
    std::map<std::size_t, std::int64_t> runs;
    std::int64_t games = 0;
    for (const TracedTally& run : trace_games(game, plan)) {
        trace.tallies.push_back(static_cast<const Tally&>(run));
        trace.loads = trace.loads && run.loads;
        keep_first(trace.score_fault, run.score_fault);
        merge_sums(runs, run.line_runs);
        games += run.games();
    }
    for (int line = 0, count = rules::RuleFiles(game).line_count(); line < count + 2; ++line) {
        trace.runs_per_game.push_back(static_cast<double>(runs[line]) / std::max<double>(games, 1));
    }
    if (!trace.loads) return trace;
    std::vector<int> missed = rules::code_lines(game);
    std::erase_if(missed, [&](int line) { return runs[line] > 0; });
    ProbedRules probes = add_probes(game, missed);
    trace.probed = std::move(probes.game);
    trace.probed_lines = std::move(probes.lines);
    return trace;
}

std::vector<Tally> play_with_probes(const LineTrace& trace, const Plan& plan) {
    // Where the traced games were the whole run, its slow games are not played again. Nor do bots
    // play a script that runs away.
    std::vector<Tally> tallies;
    Plan rest = plan;
    for (const Tally& tally : trace.tallies) {
        if (are_random(plan.bots) ? !tally.cutoff.last_game() : !tally.ran_away()) continue;
        if (std::erase(rest.player_counts, tally.players) == 0) continue;
        tallies.push_back(tally);
        if (tally.games() < plan.games) tallies.back().end = RunEnd::too_many_endless;
        tallies.back().is_random_instead = !are_random(plan.bots);
    }
    for (Tally& tally : tally_games(trace.probed, rest)) tallies.push_back(std::move(tally));
    std::ranges::sort(tallies, {}, &Tally::players);
    return tallies;
}

} // namespace playproof::playtest

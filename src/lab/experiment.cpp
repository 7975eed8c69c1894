#include "lab/experiment.hpp"

#include "base/interrupt.hpp"

#include <algorithm>

namespace playproof::lab {
namespace {

/// A thinking bot takes thousands of times as long over an endless game. The allowance does not
/// grow with the games, so a shard need only save the total that they cost.
Allowance allowance_for(const Batch& batch) {
    return {batch.plays_at_random() ? 2'000'000 : 20'000, 0, Stored::largest};
}

Recordings with_end(std::vector<Recording> recordings) {
    RunEnd end = stop_requested() && !recordings.empty() ? RunEnd::interrupted : RunEnd::complete;
    for (const Recording& each : recordings) end = std::max(end, each.end);
    return {std::move(recordings), end};
}

} // namespace

std::int64_t Recordings::games() const {
    std::int64_t total = 0;
    for (const Recording& each : of) total += each.games();
    return total;
}

Recordings run_experiments(const std::vector<Experiment>& experiments, const Schedule& schedule) {
    std::vector<Batch> batches;
    for (const Experiment& each : experiments) {
        batches.emplace_back(each.batch).allowance = allowance_for(each.batch);
    }
    const auto observe = [&](std::size_t at, rules::Match& match, Recording& total) {
        return std::make_unique<Recorder>(match, experiments[at], total);
    };
    return with_end(
        sum_batches(batches, schedule, std::vector<Recording>(batches.size()), observe));
}

Value play_shard(const std::vector<Experiment>& experiments, const Schedule& schedule) {
    Value saved = Value::List{};
    for (const Recording& each : run_experiments(experiments, schedule).of) {
        saved.push(Value::Map{{"ledger", each.sums.save()},
                              {"tally", each.tally ? each.tally->save() : Value()},
                              {"wasted", each.cutoff.total_cost()},
                              {"imagined", each.effort.decisions},
                              {"fallbacks", each.effort.fallbacks}});
    }
    return saved;
}

Recordings merge_experiments(const std::vector<Experiment>& experiments, const ShardSet& shards,
                             int jobs) {
    const auto load = [&](std::size_t at, const Stored& stored) {
        const Batch& batch = experiments[at].batch;
        Recording part;
        part.sums = MetricSums::load(stored["ledger"]);
        if (stored["tally"].present()) {
            part.tally = playtest::Tally::load(stored["tally"], *batch.game, batch.players);
        }
        part.cutoff.add(0, stored["wasted"].small());
        part.effort.decisions = stored["imagined"].whole();
        part.effort.fallbacks = stored["fallbacks"].whole();
        return part;
    };
    const auto play = [&](std::size_t at) {
        return run_experiments({experiments[at]}, {.jobs = jobs}).of.front();
    };
    std::vector<Recording> blank;
    for (const Experiment& each : experiments) {
        blank.emplace_back().cutoff = Cutoff(allowance_for(each.batch));
    }
    return with_end(shards.join(std::move(blank), load, play));
}

void note_interruption(Diagnostics& diagnostics) {
    if (!stop_requested()) return;
    diagnostics.warn(Code::interrupted,
                     "the run was interrupted, so its figures are of fewer games", {},
                     "give --games or --time to make a run shorter");
}

} // namespace playproof::lab

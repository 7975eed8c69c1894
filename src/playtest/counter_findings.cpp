#include "playtest/counter_findings.hpp"

#include "base/text.hpp"
#include "playtest/component_findings.hpp"
#include "playtest/need.hpp"
#include "table/view.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::playtest {
namespace {

/// How a counter left its track at one player count.
struct Overrun {
    const table::CounterSpec& spec;
    const Tally& run;
    const CounterTally& range;

    std::int64_t above() const { return range.most() - spec.max.value_or(range.most()); }
    std::int64_t below() const { return spec.min.value_or(range.least()) - range.least(); }
    std::int64_t size() const { return std::max(above(), below()); }

    std::string message() const {
        const std::string name = table::counter_title(spec);
        const bool is_plural =
            name.ends_with('s') && !name.ends_with("ss") && !name.ends_with("us");
        std::vector<std::string> goes, track;
        if (below() > 0) {
            goes.push_back((is_plural ? "fall to " : "falls to ") + thousands(range.least()));
            track.push_back("starts at " + thousands(spec.min.value_or(0)));
        }
        if (above() > 0) {
            goes.push_back((is_plural ? "reach " : "reaches ") + thousands(range.most()));
            track.push_back("ends at " + thousands(spec.max.value_or(0)));
        }
        return fmt::format("{} {}; the track {}", name, join(goes, " and "), join(track, " and "));
    }

    /// Sets the keys of the need at the end that it passes by more.
    void describe(Value& json) const {
        const Value counter = describe_counter(spec, run);
        for (const char* key : {"min", "max", "least", "most"}) json.set(key, counter[key]);
        for (const auto& [key, value] : counter[above() >= below() ? "top" : "bottom"].map())
            json.set(key, value);
    }
};

std::string advice_on(const Overrun& worst, const Playtest& playtest) {
    const table::CounterSpec& spec = worst.spec;
    if (worst.below() > worst.above()) {
        return fmt::format("if it stops at {0}, assign it math.max({0}, ...); if it may go lower, "
                           "give it a min of {1}, or none",
                           spec.min.value_or(0), worst.range.least());
    }
    const std::int64_t max = spec.max.value_or(0);
    const Need need = need_of(playtest.runs, spec.name);
    const std::string longer =
        need.advised() > max
            ? fmt::format("{}, which covers {} of games", need.advised(), need.advised_share())
            : std::to_string(need.most);
    return fmt::format("give it a max of {}; or, if it stops at {}, assign it math.min({}, ...)",
                       longer, max, max);
}

Value need_json(const Need& need) {
    Value json;
    need.describe(json);
    return json;
}

} // namespace

Value describe_counter(const table::CounterSpec& spec, const Tally& run) {
    const CounterTally& range = *run.counters.find(spec.name);
    const auto bound = [](std::optional<std::int64_t> end) { return end ? Value(*end) : Value(); };
    Need low = need_of({&run, 1}, spec.name, &CounterTally::depth);
    low.in_sample = -low.in_sample;
    if (low.shown) low.shown = -*low.shown;
    const Moments& depth = range.depth.moments;
    return Value::Map{{"each", spec.owner.has_value()},
                      {"flag", spec.is_flag},
                      {"start", spec.start},
                      {"min", bound(spec.min)},
                      {"max", bound(spec.max)},
                      {"least", range.least()},
                      {"most", range.most()},
                      {"changed", range.changed},
                      {"lowest", Value::Map{{"mean", 0 - depth.mean()},
                                            {"sd", depth.sd()},
                                            {"min", 0 - depth.max()},
                                            {"max", 0 - depth.min()}}},
                      {"highest", range.height.moments.summary()},
                      {"bottom", need_json(low)},
                      {"top", need_json(need_of({&run, 1}, spec.name))}};
}

void add_range(const Playtest& playtest, const Finding& finding, Diagnostic& diagnostic) {
    std::vector<Overrun> overruns;
    for (std::size_t at = 0; at < finding.occurrences.size(); ++at) {
        const Tally& run = playtest.run(finding.occurrences[at].players);
        const table::CounterSpec* spec = playtest.counter(run.players, finding.key.token);
        const CounterTally* range = run.counters.find(finding.key.token);
        if (!spec || !range || Overrun{*spec, run, *range}.size() <= 0) continue;
        overruns.push_back({*spec, run, *range});
        diagnostic.occurrences[at].set("message", overruns.back().message());
        overruns.back().describe(diagnostic.occurrences[at]);
    }
    if (overruns.empty()) return;
    const Overrun& worst = *std::ranges::max_element(overruns, {}, &Overrun::size);
    diagnostic.message = worst.message();
    diagnostic.hint = advice_on(worst, playtest);
}

void report_unchanged_counters(const Playtest& playtest, Diagnostics& diagnostics) {
    std::set<std::string> settled = playtest.changed_counters;
    for (const auto& [players, specs] : playtest.counters) {
        for (const table::CounterSpec& spec : specs) {
            if (!playtest.run(players).counters.find(spec.name)) continue;
            if (!settled.insert(spec.name).second) continue;
            Diagnostic& finding = diagnostics.warn(
                Code::unused_component, fmt::format("the counter \"{}\" never changed", spec.name),
                spec.place,
                fmt::format("assign to {}{} where the rules change it, or take it out",
                            spec.owner ? "p." : "game.counters.", spec.name));
            finding.details.set("counter", spec.name);
            mark_doubt(finding, playtest.doubt());
        }
    }
}

} // namespace playproof::playtest

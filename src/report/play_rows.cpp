#include "report/play_rows.hpp"

#include "base/text.hpp"
#include "table/view.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::report {
namespace {

std::string range_cell(const table::CounterSpec& spec, const playtest::CounterTally& range) {
    if (spec.is_flag) {
        const double flipped =
            spec.start == 0 ? range.height.moments.mean() : 1 + range.depth.moments.mean();
        return fmt::format("{} in {}", spec.start == 0 ? "set" : "cleared", runs::percent(flipped));
    }
    if (range.least() == range.most()) return thousands(range.most());
    return fmt::format("{} to {}", thousands(range.least()), thousands(range.most()));
}

} // namespace

std::vector<CounterRow> counter_rows(const playtest::Playtest& playtest) {
    std::vector<CounterRow> rows;
    std::set<std::string> named;
    for (const auto& [players, specs] : playtest.counters) {
        for (const table::CounterSpec& spec : specs) {
            if (named.insert(spec.name).second) rows.push_back({&spec});
        }
    }
    for (CounterRow& row : rows) {
        for (const playtest::Tally& run : playtest.runs) {
            const table::CounterSpec* spec = playtest.counter(run.players, row.spec->name);
            const playtest::CounterTally* range = run.counters.find(row.spec->name);
            row.ranges.push_back(spec && range ? range_cell(*spec, *range) : "-");
            row.is_off_the_track.push_back(
                spec && range && !(spec->holds(range->least()) && spec->holds(range->most())));
            if (spec && (spec->min != row.spec->min || spec->max != row.spec->max))
                row.track_varies = true;
        }
    }
    return rows;
}

std::string CounterRow::name() const {
    return table::counter_title(*spec) + (spec->owner ? " (each)" : "");
}

std::string CounterRow::track() const {
    if (spec->is_flag) return "a flag";
    if (track_varies) return "varies";
    if (spec->min && spec->max)
        return fmt::format("{} to {}", thousands(*spec->min), thousands(*spec->max));
    if (spec->max) return "up to " + thousands(*spec->max);
    return spec->min ? "from " + thousands(*spec->min) : "-";
}

std::vector<EmptiedPile> emptied_piles(const playtest::Playtest& playtest) {
    std::map<std::string, std::vector<double>> shares;
    for (std::size_t at = 0; at < playtest.runs.size(); ++at) {
        const playtest::Tally& run = playtest.runs[at];
        for (const auto& [zone, piles] : run.supplies) {
            for (const auto& [value, pile] : piles) {
                if (pile.ran_out.max() == 0) continue;
                const std::string name = fmt::format("{} ({})", zone, value);
                shares.try_emplace(name, playtest.runs.size()).first->second[at] =
                    run.share(pile.ran_out.sum());
            }
        }
    }
    std::vector<EmptiedPile> piles;
    for (auto& [name, by_run] : shares) piles.push_back({name, std::move(by_run)});
    std::ranges::stable_sort(piles, std::greater(),
                             [](const EmptiedPile& pile) { return std::ranges::max(pile.shares); });
    return piles;
}

} // namespace playproof::report

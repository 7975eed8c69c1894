#include "app/project_tracks.hpp"

#include "layout/layouts.hpp"
#include "rules/match.hpp"
#include "rules/script_facts.hpp"

#include <algorithm>
#include <map>

namespace playproof::app {
namespace {

/// One track serves every player count, so it runs as far as the longest needs.
void widen(CounterRange& range, const table::CounterSpec& counter) {
    if (counter.min) range.min = std::min(range.min.value_or(*counter.min), *counter.min);
    if (counter.max) range.max = std::max(range.max.value_or(*counter.max), *counter.max);
    if (range.start && range.min) range.min = std::min(*range.min, counter.start);
}

} // namespace

void read_counters(Game& game) {
    if (!game.rules || game.players.min < 1) return;
    const rules::RuleFiles files(game);
    std::vector<CounterRange> ranges;
    std::map<std::string, std::size_t> indexes;
    for (int players = game.players.min; players <= game.players.max; ++players) {
        const rules::Match match(game, players);
        if (match.load_fault()) return;
        for (const table::CounterSpec& counter : match.catalogue().counters) {
            const auto [known, is_new] = indexes.emplace(counter.name, ranges.size());
            if (is_new) {
                ranges.push_back({.name = counter.name, .place = files.place(counter.line)});
                if (!counter.is_flag) ranges.back().start = counter.start;
            }
            widen(ranges[known->second], counter);
        }
    }
    game.counters = std::move(ranges);
}

std::set<const Card*> stopped_tracks(const Game& game, const std::vector<int>& player_counts) {
    const auto fails = [&](int players) {
        return rules::Match(game, players).load_fault() != nullptr;
    };
    if (!game.rules || game.counters || std::ranges::none_of(player_counts, fails)) return {};
    Diagnostics told_on_opening;
    return layout::check_layouts(game, told_on_opening).cards;
}

} // namespace playproof::app

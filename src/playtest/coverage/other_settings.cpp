#include "playtest/coverage/other_settings.hpp"

#include "game/select.hpp"
#include "rules/script_facts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace playproof::playtest {
namespace {

/// Games with one setting, over all its player counts. The later looks are longer, and only
/// promising settings get them.
constexpr std::array<std::int64_t, 4> games_per_look{20, 120, 500, 1'400};
constexpr std::size_t looks_at_every_setting = 2;
/// After a run of fewer games than the default, the search plays at most this many for each.
constexpr std::int64_t searched_per_game = 4, fewest_searched = 100;
/// What the search may spend on endless games, as `Cutoff` counts it.
constexpr std::int64_t most_cost_of_a_search = 4 * cost_of_a_runaway;
/// How far above an unreached line the test of an option is looked for.
constexpr int lines_of_a_guard = 4;

struct Setting {
    std::string flags;
    Selection selection;
    std::vector<int> player_counts;
    std::string option; ///< the one that it changes, if it is only that
    std::int64_t games_played = 0;
    bool has_helped = false;
    bool is_spent = false;
};

std::vector<Value> other_values(const Option& option, const Plan& plan) {
    std::vector<Value> values = option.choices;
    if (values.empty() && option.value.is_flag()) values = {true, false};
    if (values.empty() && option.value == Value(0)) values = {1};
    std::erase_if(values, [&](const Value& value) {
        return std::ranges::all_of(plan.player_counts,
                                   [&](int count) { return option.for_players(count) == value; });
    });
    return values;
}

std::vector<Setting> other_settings(const Game& game, const Plan& plan) {
    std::vector<Setting> settings;
    for (const int players : other_player_counts(game, plan)) {
        settings.push_back({fmt::format("--players {}", players), game.selection, {players}});
    }
    const auto add = [&](std::string flags, Selection selection) -> Setting& {
        return settings.emplace_back(
            Setting{std::move(flags), std::move(selection), plan.player_counts});
    };
    for (const Option& option : game.options) {
        for (const Value& value : other_values(option, plan)) {
            Setting& setting =
                add(fmt::format("--set {}={}", option.name, value.to_text()), game.selection);
            setting.selection.settings.push_back({option.name, value});
            setting.option = option.name;
        }
    }
    if (!game.selection.variants.empty() || !game.selection.settings.empty()) {
        add("the game as written", {});
    }
    for (const Variant& variant : game.variants) {
        if (std::ranges::count(game.selection.variants, variant.name) > 0) continue;
        add("--variant " + variant.name, {.variants = {variant.name}});
    }
    return settings;
}

bool guards_a_missing_line(const Setting& setting, const Game& game, const Missing& missing) {
    if (setting.option.empty()) return false;
    const rules::RuleFiles files(game);
    return std::ranges::any_of(missing.lines, [&](int number) {
        const Place place = files.place(number);
        const int line = place.line;
        for (int above = line; above >= line - lines_of_a_guard; --above) {
            if (place.source->line(above).find(setting.option) != std::string_view::npos)
                return true;
        }
        return false;
    });
}

/// Another setting may well be endless, so its games get only a few times the usual length.
Limits tight_limits(Limits limits, const std::vector<Tally>& played) {
    double decisions = 0;
    double rounds = 0;
    for (const Tally& tally : played) {
        decisions = std::max(decisions, tally.decisions.max());
        rounds = std::max(rounds, tally.rounds.max());
    }
    limits.decisions = std::min(limits.decisions, static_cast<std::int64_t>(decisions) * 4 + 500);
    limits.rounds = std::min(limits.rounds, static_cast<std::int64_t>(rounds) * 4 + 50);
    return limits;
}

std::int64_t games_to_search(const std::vector<Tally>& played) {
    std::int64_t games = 0;
    for (const Tally& run : played) {
        if (run.exhaustive || run.games() >= Plan().games) return Stored::largest;
        games += run.games();
    }
    return std::max(games * searched_per_game, fewest_searched);
}

void take_reached(const Tally& tally, Setting& setting, Missing& missing,
                  ReachedBySettings& found) {
    for (const auto& probe : tally.probes) {
        const auto line = static_cast<int>(probe.first);
        if (missing.lines.erase(line) == 0) continue;
        found.lines[line] = setting.flags;
        setting.has_helped = true;
    }
    for (const auto& [id, games] : tally.rules) {
        if (missing.rules.erase(id) == 0) continue;
        found.rules[id] = setting.flags;
        setting.has_helped = true;
    }
    if (tally.end != RunEnd::complete) setting.is_spent = true;
}

} // namespace

std::vector<int> other_player_counts(const Game& game, const Plan& plan) {
    std::vector<int> counts;
    for (int players = game.players.min; players <= game.players.max; ++players) {
        if (std::ranges::count(plan.player_counts, players) == 0) counts.push_back(players);
    }
    return counts;
}

ReachedBySettings try_other_settings(const LineTrace& trace, const Plan& plan,
                                     const std::vector<Tally>& played, Missing missing) {
    const Game& game = trace.probed;
    const Limits limits = tight_limits(game.limits, played);
    std::vector<Setting> settings = other_settings(game, plan);
    std::int64_t games_left = games_to_search(played);
    std::int64_t cost = 0;
    ReachedBySettings found;
    for (std::size_t look = 0; look < games_per_look.size(); ++look) {
        for (Setting& setting : settings) {
            if (missing.empty()) return found;
            const bool promising = look < looks_at_every_setting || setting.has_helped ||
                                   guards_a_missing_line(setting, game, missing);
            if (setting.is_spent || !promising) continue;
            if (games_per_look.at(look) > games_left || cost >= most_cost_of_a_search) {
                found.cut_short = cost >= most_cost_of_a_search
                                      ? "some other settings are endless, so not all were tried"
                                      : "this run was too short to try the other settings in full";
                return found;
            }
            games_left -= games_per_look.at(look);
            Diagnostics mistakes;
            Game other = select(game, setting.selection, mistakes);
            if (mistakes.refused()) continue;
            other.rules = game.rules;
            other.modules = game.modules;
            other.limits = limits;
            const auto width = std::ssize(setting.player_counts);
            const Plan some{.player_counts = setting.player_counts,
                            .games = (games_per_look.at(look) + width - 1) / width,
                            .first_game = setting.games_played,
                            .seed = plan.seed,
                            .schedule = {.jobs = plan.schedule.jobs}};
            setting.games_played += some.games;
            for (const Tally& tally :
                 look == 0 ? tally_games_cautiously(other, some) : tally_games(other, some)) {
                if (tally.games() > 0) cost += tally.cutoff.total_cost();
                take_reached(tally, setting, missing, found);
            }
        }
    }
    return found;
}

} // namespace playproof::playtest

#include "app/compare.hpp"

#include "base/files/outside_files.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"
#include "game/select.hpp"
#include "report/lab/compare_report.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::app {
namespace {

/// A variant of that name comes before a folder.
bool names_another_game(const Game& game, const std::string& side) {
    if (std::ranges::count(game.variants, side, &Variant::name) > 0) return false;
    std::error_code error;
    const bool is_path = side.find('/') != std::string::npos || side.ends_with(".toml");
    return fs::exists(side, error) || (is_path && side.find('=') == std::string::npos);
}

std::optional<Project> open_side(const Project& project, const std::string& side,
                                 Diagnostics& diagnostics) {
    const bool is_variant = std::ranges::count(project.game.variants, side, &Variant::name) > 0;
    if (side == "default" && !is_variant) return project;
    if (names_another_game(project.game, side)) {
        Request request = project.request;
        request.game = side;
        auto other = open_project(request, diagnostics);
        if (other) check_play_settings(*other, {}, diagnostics);
        enter_game_folder(project.game.folder, request.confine);
        return other;
    }
    Selection selection = project.game.selection;
    for (const std::string& part : split(side, ',')) {
        const std::size_t equals = part.find('=');
        const std::string name(trim(part.substr(0, equals)));
        if (equals == std::string::npos) {
            selection.variants.push_back(name);
        } else {
            selection.settings.push_back({name, guess_value(trim(part.substr(equals + 1)))});
        }
    }
    return Project{select(project.game, selection, diagnostics), project.request, project.output};
}

std::vector<int> common_counts(const Project& one, const Project& other) {
    std::vector<int> counts = one.player_counts();
    std::erase_if(counts, [&](int players) { return !other.game.players.holds(players); });
    if (!counts.empty()) return counts;
    throw Failure(Code::usage,
                  fmt::format("one game is for {} players and the other for {}",
                              one.game.players.to_text(), other.game.players.to_text()),
                  other.game.place, "compare games that share a player count");
}

} // namespace

Outcome compare(const Project& project, const CompareSettings& settings, Diagnostics& diagnostics) {
    std::vector<std::string> names = settings.sides;
    if (names.size() > 2) {
        throw Failure(Code::usage, fmt::format("compare takes two sides, not {}", names.size()), {},
                      "join one side's settings with commas, as in hand=3,short; or use tune");
    }
    const runs::Bots bots = check_play_settings(project, settings.play, diagnostics);
    const std::array sides{names.size() == 2 ? open_side(project, names[0], diagnostics) : project,
                           open_side(project, names.back(), diagnostics)};
    diagnostics.drop_repeats();
    if (diagnostics.refused()) return {};
    if (names.size() == 1) names.insert(names.begin(), "default");
    for (std::string& name : names) {
        if (name == "default") name = project.request.game.string() + " as it is";
    }
    const lab::CompareRequest request{{{{names[0], &sides[0]->game}, {names[1], &sides[1]->game}}},
                                      common_counts(*sides[0], *sides[1]),
                                      casting_of(*sides[0], settings.play, bots),
                                      project.request.games,
                                      project.request.seed};
    const std::array forecasts = lab::forecast_sides(request, project.request.jobs);
    const runs::Bots cast = lab::cast_sides(request, forecasts, project.request.jobs);
    const GracefulStop graceful;
    const lab::Comparison comparison = lab::compare(
        request, forecasts, cast, schedule_of(project.request, settings.play), diagnostics);
    return {report::compare_text(comparison, settings.details, project.request.colour),
            report::compare_json(comparison)};
}

} // namespace playproof::app

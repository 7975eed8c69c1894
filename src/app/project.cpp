#include "app/project.hpp"

#include "app/print.hpp"
#include "game/accept.hpp"
#include "layout/layouts.hpp"
#include "load/load.hpp"

#include <fmt/core.h>

namespace playproof::app {

std::vector<int> Project::player_counts() const {
    if (request.players) return {*request.players};
    std::vector<int> counts;
    for (int count = game.players.min; count > 0 && count <= game.players.max; ++count) {
        counts.push_back(count);
    }
    return counts;
}

std::optional<Project> open_project(const Request& request, Diagnostics& diagnostics) {
    Diagnostics found;
    auto game = load::load_game(request.game, request.selection, found, request.table);
    if (game && request.players && game->players.max > 0 &&
        !game->players.holds(*request.players)) {
        found.refuse(Code::usage, fmt::format("the game is not for {} players", *request.players),
                     game->place,
                     "give --players a number in its range: " + game->players.to_text());
    }
    if (game) {
        layout::check_layouts(*game, found);
        check_print_settings(*game, found);
    }
    found.drop_repeats();
    diagnostics.append(found);
    if (!game || found.refused()) return std::nullopt;
    fs::path output = request.output.value_or(fs::path("out") / game->id);
    return Project{std::move(*game), request, std::move(output)};
}

bool settle_findings(const Project& project, Diagnostics& diagnostics) {
    diagnostics.drop_repeats();
    apply_acceptances(project.game, diagnostics);
    return diagnostics.exit_code(project.request.strict) == ExitCode::fine;
}

} // namespace playproof::app

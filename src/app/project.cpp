#include "app/project.hpp"

#include "app/print.hpp"
#include "app/project_tracks.hpp"
#include "audit/declarations.hpp"
#include "base/files/outside_files.hpp"
#include "base/text.hpp"
#include "game/accept.hpp"
#include "game/link_check.hpp"
#include "layout/layouts.hpp"
#include "layout/tracks.hpp"
#include "load/keys.hpp"
#include "load/load.hpp"

#include <fmt/core.h>

namespace playproof::app {
namespace {

fs::path folder_of_game(const fs::path& typed) {
    if (std::error_code error; fs::is_directory(typed, error)) return typed;
    return typed.has_parent_path() ? typed.parent_path() : ".";
}

/// Fonts are opened by a library, which `read_bytes` does not see. False if any is refused.
bool admit_fonts_and_icons(const Game& game, Diagnostics& diagnostics) {
    std::vector<FileRef> files;
    for (const fs::path& font : game.fonts) files.push_back({font});
    for (const auto& [name, icon] : game.icons) files.push_back(icon);
    bool all_admitted = true;
    for (const FileRef& file : files) {
        try {
            admit_file(file.path, file.place);
        } catch (const Failure& failure) {
            diagnostics.add(failure.diagnostic());
            all_admitted = false;
        }
    }
    return all_admitted;
}

void check_layouts_and_tracks(Game& game, Diagnostics& diagnostics) {
    const layout::TrackUses tracks = layout::check_layouts(game, diagnostics);
    if (!tracks.any || diagnostics.refused()) return;
    read_counters(game);
    // A fault of the rules is for `check` to report, and for a print to stop at.
    if (game.rules && !game.counters) return;
    for (const auto& [counter, place] : tracks.named)
        layout::track_range(game, counter, place, diagnostics);
}

} // namespace

std::vector<int> Project::player_counts() const {
    if (request.players) return {*request.players};
    std::vector<int> counts;
    for (int count = game.players.min; count > 0 && count <= game.players.max; ++count) {
        counts.push_back(count);
    }
    return counts;
}

OutputFolder Project::output_folder() const {
    OutputFolder folder{output, OutputOwner{game.name, game.files.front(), game.files}};
    if (request.output) {
        if (output != *request.output) folder.unchosen.push_back(output);
        return folder;
    }
    // A link elsewhere is the user's own, such as an `out` that leads to a larger disk.
    fs::path way = ".";
    for (const fs::path& step : output) {
        const bool may_be_the_games =
            request.confine || is_within(real_path(way), real_path(game.folder));
        way = (way / step).lexically_normal();
        if (may_be_the_games) folder.unchosen.push_back(way);
    }
    return folder;
}

std::optional<Project> open_project(const Request& request, Diagnostics& diagnostics) {
    Diagnostics found;
    enter_game_folder(folder_of_game(request.game), request.confine);
    auto game =
        load::load_game(request.game, request.selection, found, request.table, request.finished);
    if (game && request.players && game->players.max > 0 &&
        !game->players.holds(*request.players)) {
        found.refuse(Code::usage, fmt::format("the game is not for {} players", *request.players),
                     game->place,
                     "give --players a number in its range: " + game->players.to_text());
    }
    if (game && !found.refused()) check_links(*game, found);
    if (game && !found.refused()) audit::refuse_wrong_musts(*game, found);
    if (game && admit_fonts_and_icons(*game, found)) {
        check_layouts_and_tracks(*game, found);
        check_print_settings(*game, found);
    }
    found.drop_repeats();
    diagnostics.append(found);
    if (!game || found.refused()) return std::nullopt;
    fs::path output = request.output.value_or(fs::path("out") / game->id);
    return Project{std::move(*game), request, std::move(output)};
}

std::vector<std::string> component_key_choices(std::string_view key) {
    return load::component_keys.at(key).choices;
}

void note_outside_files(Diagnostics& diagnostics) {
    std::vector<std::string> files;
    for (const fs::path& file : outside_files()) files.push_back(file.string());
    if (files.empty()) return;
    diagnostics
        .note(Code::outside_file,
              fmt::format("the game uses {} from outside its folder:\n  {}",
                          counted(std::ssize(files), "file"), join(files, "\n  ")),
              {},
              "if it came from a stranger, see that they are fit to share; --confine refuses them")
        .details.set("files", Value::List(files.begin(), files.end()));
}

bool settle_findings(const Project& project, Diagnostics& diagnostics) {
    // Whichever stage met it, neither --force nor the game's own [[accept]] lets one pass.
    for (Diagnostic& finding : diagnostics.all()) {
        if (finding.code == Code::outside_file && finding.severity == Severity::error)
            finding.not_understood = true;
    }
    diagnostics.drop_repeats();
    apply_acceptances(project.game, diagnostics);
    return diagnostics.exit_code(project.request.strict) == ExitCode::fine;
}

} // namespace playproof::app

#include "app/replay.hpp"

#include "base/files/outside_files.hpp"
#include "base/text.hpp"
#include "game/select.hpp"
#include "playtest/causes/causes.hpp"
#include "report/replay_report.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::app {
namespace {

Selection saved_and_asked(Selection saved, const Selection& asked) {
    for (const std::string& variant : asked.variants) {
        if (std::ranges::count(saved.variants, variant) == 0) saved.variants.push_back(variant);
    }
    saved.settings.insert(saved.settings.end(), asked.settings.begin(), asked.settings.end());
    return saved;
}

void require_fit(const Project& project, const playtest::Replay& saved, const Place& file) {
    const Game& game = project.game;
    if (!game.rules) {
        throw Failure(Code::usage, "the game has no rules to replay", game.place,
                      "name the game that this replay was saved from");
    }
    if (!game.players.holds(saved.players)) {
        throw Failure(Code::bad_replay,
                      fmt::format("this replay has {}, and the game is for {}",
                                  counted(saved.players, "player"), game.players.to_text()),
                      file, "name the game that it was saved from, or run `playproof check` again");
    }
    if (project.request.players.value_or(saved.players) != saved.players) {
        throw Failure(Code::usage, "this replay has " + counted(saved.players, "player"), file,
                      "leave out --players");
    }
}

} // namespace

Outcome replay(const Project& project, const fs::path& file, bool whole, Diagnostics& diagnostics) {
    const playtest::Replay saved = playtest::read_replay(not_the_games(file));
    const Place place = place_of_file(file);
    require_fit(project, saved, place);
    Diagnostics unsuited;
    const Game game =
        select(project.game, saved_and_asked(saved.selection, project.request.selection), unsuited);
    for (Diagnostic& problem : unsuited.all()) {
        problem.notes.push_back(
            fmt::format("\"{}\" was saved with it, so the game has changed since", file.string()));
    }
    diagnostics.append(unsuited);
    if (unsuited.refused()) return {};

    const playtest::Playback playback = playtest::play_back(game, saved);
    playtest::report_playback(game, saved, playback, place, diagnostics);
    if (playback.reproduced && !playback.changed) {
        playtest::add_cause(game, saved, playback.faults.back(), diagnostics.all().back());
    }
    return {report::replay_text(game, saved, playback, {project.request.colour, whole}),
            report::replay_json(game, saved, playback)};
}

} // namespace playproof::app

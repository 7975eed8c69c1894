#include "app/replay.hpp"

#include "base/text.hpp"
#include "game/select.hpp"
#include "playtest/fault_findings.hpp"
#include "report/replay_report.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::app {
namespace {

using playtest::Story;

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

void report_change(const Game& game, const playtest::Replay& saved, const Place& file,
                   Diagnostics& diagnostics) {
    Diagnostic& warning = diagnostics.warn(
        Code::rules_changed, "the rules, cards or options have changed since this replay was saved",
        file, "it may no longer be the same game; `playproof check` saves fresh replays");
    if (!saved.game_name.empty() && saved.game_name != game.name) {
        warning.notes.push_back(fmt::format("it was saved from \"{}\"", saved.game_name));
    }
    const Value options = game.option_values(saved.players);
    for (const auto& [name, value] : saved.options.map()) {
        const Value* now = options.find(name);
        if (!now || *now == value || value.is_nothing()) continue;
        warning.notes.push_back(
            fmt::format("{} was {}, and is now {}", name, value.to_toml(), now->to_toml()));
    }
}

/// With the same rules a replay must lead to its finding, so one that does not has been altered.
void require_sound(const playtest::Replay& saved, const Story& story, const Place& file) {
    const bool followed = story.moves == saved.tape.choices.size();
    if (story.changed || (followed && story.reproduced == saved.finding.has_value())) return;
    throw Failure(Code::bad_replay,
                  followed ? "this replay is damaged: its choices do not lead to its finding"
                           : fmt::format("this replay is damaged: choice {} is not on offer",
                                         story.moves + 1),
                  file, "run `playproof check` again to save it afresh");
}

void report_divergence(const playtest::Replay& saved, const Story& story,
                       Diagnostics& diagnostics) {
    const std::string label =
        story.moves < saved.moves.size() ? fmt::format(", \"{}\",", saved.moves[story.moves]) : "";
    diagnostics.warn(Code::replay_diverged,
                     fmt::format("choice {}{} is no longer on offer", story.moves + 1, label),
                     story.asked_at,
                     "run `playproof check` to see whether the fault is still there");
}

} // namespace

Outcome replay(const Project& project, const fs::path& file, bool whole, Diagnostics& diagnostics) {
    const playtest::Replay saved = playtest::read_replay(file);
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

    const Story story = playtest::retell(game, saved);
    require_sound(saved, story, place);
    if (story.changed) report_change(game, saved, place, diagnostics);
    if (story.end == Story::End::diverged) report_divergence(saved, story, diagnostics);
    for (const table::Fault& fault : story.faults) {
        Diagnostic& finding = diagnostics.add(playtest::describe_fault(fault));
        finding.details.set("players", saved.players);
        finding.details.set("round", fault.round);
    }
    return {report::replay_text(game, saved, story, {project.request.colour, whole}),
            report::replay_json(game, saved, story)};
}

} // namespace playproof::app

#include "playtest/playback.hpp"

#include "playtest/fault_findings.hpp"
#include "rules/script_facts.hpp"
#include "table/view.hpp"

#include <fmt/core.h>

namespace playproof::playtest {
namespace {

/// Logs a game up to the replay's finding, and keeps the table as it was then.
class PlaybackLog : public table::Listener {
public:
    PlaybackLog(const Replay& replay, Playback& playback) : replay_(replay), playback_(playback) {}

    void on(const table::Event& event, const table::MatchState& match) override {
        if (playback_.reproduced) return;
        log_.on(event, match);
        if (event.kind == table::Event::Kind::fault && is_finding(match.faults().back())) {
            close(match);
        }
    }

    void close(const table::MatchState& match) {
        if (playback_.reproduced) return;
        playback_.log = log_.entries();
        playback_.table = table::describe_table(match, std::nullopt);
        playback_.faults = match.faults();
        playback_.reproduced = !playback_.faults.empty() && is_finding(playback_.faults.back());
    }

private:
    bool is_finding(const table::Fault& fault) const {
        if (!replay_.finding) return false;
        FaultKey key = FaultKey::of(fault);
        // An edit moves lines, so there the fault is known by when it comes.
        if (playback_.changed && fault.decisions >= std::ssize(replay_.tape.choices)) {
            key.line = replay_.finding->line;
            key.module = replay_.finding->module;
        }
        return replay_.finding->holds(key);
    }

    const Replay& replay_;
    Playback& playback_;
    table::Log log_;
};

void leave_open(const rules::Match& match, Playback& playback) {
    const table::Decision& decision = match.decision();
    playback.question = fmt::format("{}, {}", table::seat_label(decision.seat), decision.prompt);
    playback.asked_at = match.place();
    for (std::size_t option = 0; option < decision.count(); ++option) {
        playback.answers.push_back(match.label(option));
    }
}

void report_change(const Game& game, const Replay& saved, const Place& file,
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
void require_sound(const Replay& saved, const Playback& playback, const Place& file) {
    const bool followed = playback.moves == saved.tape.choices.size();
    if (playback.changed || (followed && playback.reproduced == saved.finding.has_value())) return;
    throw Failure(Code::bad_replay,
                  followed ? "this replay is damaged: its choices do not lead to its finding"
                           : fmt::format("this replay is damaged: choice {} is not on offer",
                                         playback.moves + 1),
                  file, "run `playproof check` again to save it afresh");
}

void report_divergence(const Replay& saved, const Playback& playback, Diagnostics& diagnostics) {
    const std::string label = playback.moves < saved.moves.size()
                                  ? fmt::format(", \"{}\",", saved.moves[playback.moves])
                                  : "";
    diagnostics.warn(Code::replay_diverged,
                     fmt::format("choice {}{} is no longer on offer", playback.moves + 1, label),
                     playback.asked_at,
                     "run `playproof check` to see whether the fault is still there");
}

} // namespace

std::optional<std::size_t> saved_choice(const rules::Match& match, const Replay& replay,
                                        std::size_t move, bool changed) {
    const bool by_label = changed && replay.moves.size() == replay.tape.choices.size();
    const std::size_t choice = replay.tape.choices[move];
    const std::size_t count = match.decision().count();
    if (choice < count && (!by_label || match.label(choice) == replay.moves[move])) return choice;
    for (std::size_t option = 0; by_label && option < count; ++option) {
        if (match.label(option) == replay.moves[move]) return option;
    }
    return std::nullopt;
}

Playback play_back(const Game& game, const Replay& replay) {
    Playback playback{.changed = rules::fingerprint(game) != replay.hash};
    const std::size_t saved = replay.tape.choices.size();
    PlaybackLog log(replay, playback);
    rules::Match match(game, replay.players);
    TapedChance chance(replay.tape, match);
    match.add_listener(log);
    match.start(replay.seed);
    for (; !match.over() && !playback.reproduced && playback.moves < saved; ++playback.moves) {
        const std::optional<std::size_t> choice =
            saved_choice(match, replay, playback.moves, playback.changed);
        if (!choice) break;
        match.choose(*choice);
    }
    log.close(match);
    if (playback.reproduced || match.status() == table::Status::stopped) {
        playback.end = Playback::End::fault;
    } else if (!match.over()) {
        playback.end =
            playback.moves < saved ? Playback::End::diverged : Playback::End::out_of_moves;
        leave_open(match, playback);
    }
    return playback;
}

bool still_happens(const Game& game, int players, const FaultExample& example) {
    const Playback playback = play_back(game, record_replay(game, players, example));
    return playback.reproduced && playback.moves == example.tape.choices.size();
}

void report_playback(const Game& game, const Replay& saved, const Playback& playback,
                     const Place& file, Diagnostics& diagnostics) {
    require_sound(saved, playback, file);
    if (playback.changed) report_change(game, saved, file, diagnostics);
    if (playback.end == Playback::End::diverged) report_divergence(saved, playback, diagnostics);
    for (const table::Fault& fault : playback.faults) {
        Diagnostic& finding = diagnostics.add(describe_fault(fault));
        finding.details.set("players", saved.players);
        finding.details.set("round", fault.round);
    }
}

} // namespace playproof::playtest

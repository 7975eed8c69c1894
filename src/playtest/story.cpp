#include "playtest/story.hpp"

#include "rules/script_facts.hpp"
#include "table/view.hpp"

#include <fmt/core.h>

namespace playproof::playtest {
namespace {

/// Logs a game up to the replay's finding, and keeps the table as it was then.
class Teller : public table::Listener {
public:
    Teller(const Replay& replay, Story& story) : replay_(replay), story_(story) {}

    void on(const table::Event& event, const table::MatchState& match) override {
        if (story_.reproduced) return;
        log_.on(event, match);
        if (event.kind == table::Event::Kind::fault && is_finding(match.faults().back())) {
            close(match);
        }
    }

    void close(const table::MatchState& match) {
        if (story_.reproduced) return;
        story_.log = log_.entries();
        story_.table = table::describe_table(match, std::nullopt);
        story_.faults = match.faults();
        story_.reproduced = !story_.faults.empty() && is_finding(story_.faults.back());
    }

private:
    bool is_finding(const table::Fault& fault) const {
        if (!replay_.finding) return false;
        FaultKey key = FaultKey::of(fault);
        // An edit moves lines, so there the fault is known by when it comes.
        if (story_.changed && fault.decisions >= std::ssize(replay_.tape.choices)) {
            key.line = replay_.finding->line;
        }
        return key == *replay_.finding;
    }

    const Replay& replay_;
    Story& story_;
    table::Log log_;
};

void leave_open(const rules::Match& match, Story& story) {
    const table::Decision& decision = match.decision();
    story.question = fmt::format("{}, {}", table::seat_label(decision.seat), decision.prompt);
    story.asked_at = match.place();
    for (std::size_t option = 0; option < decision.count(); ++option) {
        story.answers.push_back(match.label(option));
    }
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

Story retell(const Game& game, const Replay& replay) {
    Story story{.changed = rules::fingerprint(game) != replay.hash};
    const std::size_t saved = replay.tape.choices.size();
    Teller teller(replay, story);
    rules::Match match(game, replay.players);
    TapedChance chance(replay.tape, match);
    match.add_listener(teller);
    match.start(replay.seed);
    for (; !match.over() && !story.reproduced && story.moves < saved; ++story.moves) {
        const std::optional<std::size_t> choice =
            saved_choice(match, replay, story.moves, story.changed);
        if (!choice) break;
        match.choose(*choice);
    }
    teller.close(match);
    if (story.reproduced || match.status() == table::Status::stopped) {
        story.end = Story::End::fault;
    } else if (!match.over()) {
        story.end = story.moves < saved ? Story::End::diverged : Story::End::out_of_moves;
        leave_open(match, story);
    }
    return story;
}

} // namespace playproof::playtest

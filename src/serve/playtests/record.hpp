#pragma once

#include "app/project.hpp"
#include "playtest/replay.hpp"

// What is kept of a game that people played: a replay, with their times and words under the key
// "playtest". docs/playtests.md describes the file.

namespace playproof::serve {

struct Participant {
    std::string player; ///< "human", or a bot's name
    std::string name;   ///< empty if none was given
    bool is_guest = false;

    bool is_person() const { return player == "human"; }
};

// In each of these a seat counts from 1, and `move` is the number of moves made before.

struct TimedDecision {
    std::size_t move = 0;
    int seat = 1;
    std::string prompt;
    std::int64_t milliseconds = 0;
};

struct FlaggedMoment {
    std::size_t move = 0;
    int seat = 1; ///< 0 for a designer who only watched
    std::int64_t round = 0;
    std::string text;
};

struct FeedbackAnswer {
    int seat = 1;
    std::string question; ///< in the game's first language
    int rating = 0;       ///< from 1 to 5, or 0 for an answer in words
    std::string text;
};

struct Ending {
    std::vector<int> winners;
    std::vector<double> scores; ///< by seat; empty if the game has none
    std::int64_t rounds = 0;
    bool by_fault = false;

    /// Nothing while the match goes on.
    static std::optional<Ending> of(const rules::Match& match);
};

struct PlaytestRecord {
    static constexpr int format = 1;

    playtest::Replay replay;
    std::int64_t started = 0, last_move = 0; ///< in seconds since 1970
    std::string language;
    std::vector<Participant> seats;
    std::vector<TimedDecision> decisions; ///< those of people
    std::vector<FlaggedMoment> flags;
    std::vector<FeedbackAnswer> answers;
    int undos = 0, hints = 0;
    bool rules_changed = false; ///< between its first move and its last
    std::optional<Ending> ending;
};

std::int64_t seconds_since_1970();

Value to_value(const PlaytestRecord& record);

/// Writes or rewrites the playtest of the game with that id. One that nobody has made a move in,
/// or said a word about, is not kept.
void keep_playtest(const app::Project& project, const std::string& id,
                   const PlaytestRecord& record);
/// Each as "playtests/NAME.json", from the output folder; the latest first.
std::vector<std::string> playtest_names(const app::Project& project);
/// Throws a Failure for any name but one of those.
fs::path playtest_file(const app::Project& project, const std::string& name);
/// Throws a Failure that says what is wrong with the file.
PlaytestRecord read_playtest(const fs::path& file);

} // namespace playproof::serve

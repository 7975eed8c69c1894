#pragma once

#include "app/project.hpp"
#include "bots/lineup.hpp"
#include "play/known_scores.hpp"
#include "table/log.hpp"

namespace playproof::play {

/// One game between people and bots. Between calls it is over, or waits for a person.
class InteractiveGame {
public:
    /// `players` has an entry for each seat: its bot, or nothing for a person. The project must
    /// outlive it, and have rules.
    InteractiveGame(const app::Project& project, std::vector<std::optional<bots::BotSpec>> players,
                    std::uint64_t seed);

    const rules::Match& match() const { return match_; }
    bots::BotEffort effort() const { return lineup_.effort(); }
    bool is_person(table::Seat seat) const { return !players_[table::index(seat)]; }
    /// "human", or the bot's name.
    std::string player_name(table::Seat seat) const;
    /// What that person knows of the game so far.
    const std::vector<table::LogEntry>& log(table::Seat seat) const;
    /// The running scores, as far as that person may know them.
    Scores scores(table::Seat seat) { return known_scores_.of(match_, seat); }
    /// Changes with every move and undo.
    std::int64_t version() const { return version_; }

    /// `option` is below the pending decision's count.
    void choose(std::size_t option);
    bool can_undo() const { return !people_chose_at_.empty(); }
    /// Back to the last decision that a person made. The luck stays the same.
    void undo();
    /// What the search bot would do, from what the deciding seat can see.
    std::size_t hint();
    /// Writes a replay into the output folder, under a name that is not taken.
    fs::path save() const;

private:
    void begin(const std::vector<std::uint32_t>& choices);
    void play_until_a_person_decides();

    const app::Project& project_;
    std::vector<std::optional<bots::BotSpec>> players_;
    std::uint64_t seed_;
    std::vector<table::Log> logs_; ///< by seat
    rules::Match match_;
    bots::Lineup lineup_;
    KnownScores known_scores_;
    std::vector<std::size_t> people_chose_at_; ///< positions among the match's choices
    std::int64_t version_ = 0;
};

/// Saved games are the user's from the start: nothing replaces or deletes them.
OutputFolder folder_for_saving(const app::Project& project);
/// The first name that is not taken.
fs::path next_saved_game(const app::Project& project);
/// Throws a Failure unless the game has rules and allows that many players.
void require_playable(const Game& game, int players);
/// Unpredictable, for a game that should differ each time.
std::uint64_t fresh_seed();
/// A card's, face's or space's fields on one line, less its title, pictures and flavour.
std::string fields_line(const Game& game, const Fields& fields, std::string_view title);
/// "Seat 2 wins", with the rules' reason. The match is over.
std::string ending_of(const rules::Match& match);

} // namespace playproof::play

#pragma once

#include "app/project.hpp"
#include "bots/lineup.hpp"
#include "play/known_scores.hpp"
#include "play/offers.hpp"
#include "play/story.hpp"
#include "playtest/replay.hpp"

namespace playproof::play {

/// How a game begins, besides its players and its seed.
struct GameStart {
    std::vector<std::string> names;     ///< by seat; one that is empty or missing has no name
    std::vector<std::uint32_t> choices; ///< of an earlier game with that seed, to go on from
    bool caller_moves_bots = false;     ///< by `play_bot_move`
    std::int64_t version = 0;           ///< to count on from
};

/// One game between people and bots. Between calls it is over, or waits for a person, or for the
/// caller to move a bot. A bot's move and a hint depend only on the seed and the choices so far.
class InteractiveGame {
public:
    /// `players` has an entry for each seat: its bot, or nothing for a person. The project must
    /// outlive it, and have rules. Throws a Failure if an earlier choice is not on offer.
    InteractiveGame(const app::Project& project, std::vector<std::optional<bots::BotSpec>> players,
                    std::uint64_t seed, GameStart start = {});
    ~InteractiveGame();

    const rules::Match& match() const { return match_; }
    bots::BotEffort effort() const { return effort_; }
    std::uint64_t seed() const { return seed_; }
    /// What the players and everything else are called in that language.
    Names names(std::string_view language) const;
    void rename(table::Seat seat, std::string name) {
        names_[table::index(seat)] = std::move(name);
    }
    bool is_person(table::Seat seat) const { return !players_[table::index(seat)]; }
    /// "human", or the bot's name.
    std::string player_name(table::Seat seat) const;
    /// What that person knows of the game so far; without a seat, what everyone does.
    const Story& story(std::optional<table::Seat> seat) const {
        return stories_[seat ? table::index(*seat) : players_.size()];
    }
    /// The running scores, as far as that viewer may know them.
    Scores scores(table::Viewpoint viewer) { return known_scores_.of(match_, viewer); }
    std::optional<Placing> placing() { return placing_of(match_); }
    /// Changes with every move and undo.
    std::int64_t version() const { return version_; }

    /// `option` is below the pending decision's count.
    void choose(std::size_t option);
    /// Never, unless the caller moves the bots.
    bool bot_is_to_move() const { return !match_.over() && !is_person(match_.decision().seat); }
    /// Makes one move, and any forced passes after it. A mistake in a strategy throws a Failure.
    void play_bot_move();
    /// If the pending decision is part of a `choose_all` that has yet to come to that seat, calls
    /// `look` with the match at the seat's own decision, and the number of moves before that one.
    /// The game is then as it was.
    void at_coming_choice(table::Seat seat, const std::function<void(std::size_t)>& look);
    bool can_undo() const { return !people_chose_at_.empty(); }
    /// Back to the last decision that a person made. The luck stays the same.
    void undo();
    /// What the search bot would do, from what the deciding seat can see.
    std::size_t hint();
    playtest::Replay replay() const;
    /// Writes a replay into the output folder, under a name that is not taken.
    fs::path save() const;

private:
    void begin(const std::vector<std::uint32_t>& choices);
    void play_on();
    std::size_t thought_out(const bots::BotSpec& bot);
    std::size_t bot_move();

    const app::Project& project_;
    std::vector<std::optional<bots::BotSpec>> players_;
    std::uint64_t seed_;
    std::vector<std::string> names_;
    bool caller_moves_bots_;
    std::vector<Story> stories_; ///< by seat, and then the onlooker's
    rules::Match match_;
    bots::Lineup lineup_; ///< of the bots that do not think ahead
    bots::BotEffort effort_;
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

} // namespace playproof::play

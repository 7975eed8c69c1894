#pragma once

#include "base/diagnostic.hpp"
#include "rules/match.hpp"

namespace playproof::bots {

class Bot;

/// One entry of `--bots`.
struct BotSpec {
    std::string name = "random"; ///< for reports: "search:200", "careful.lua"
    std::string kind = "random"; ///< "random", "greedy", "search" or "lua"
    int iterations = 0;          ///< of "search"
    SourcePtr script;            ///< of "lua"
    /// The iterations were asked for. Otherwise a search of a long game makes fewer.
    bool is_exact = false;
};

/// Reads `--bots`: one bot, or several joined by commas. A strategy's file is looked for from the
/// current folder, the game's and its rules'. Refuses whatever is unknown or unreadable.
std::vector<BotSpec> parse_bots(std::string_view text, const Game& game, Diagnostics& diagnostics);

/// How the bots that imagine hidden things fared. Sums over all games.
struct BotEffort {
    std::int64_t decisions = 0; ///< that needed imagined worlds
    std::int64_t worlds = 0;
    std::int64_t tries = 0;
    std::int64_t steps = 0;     ///< decisions played in imagined games, replays included
    std::int64_t fallbacks = 0; ///< decisions where no world was found, so faces were swapped

    BotEffort& operator+=(const BotEffort& other);
};

/// A bot for each seat of one match. Give each thread its own.
class Lineup {
public:
    /// The last of `specs` fills any seats that are left; none means `random`.
    Lineup(const std::vector<BotSpec>& specs, rules::Match& match);
    Lineup(Lineup&&) noexcept;
    ~Lineup();

    /// Plays a whole game, the fastest way. The same seed gives the same game as `begin`,
    /// `Match::start` and `choose` give. A mistake in a Lua strategy throws a Failure.
    void play(std::uint64_t seed);

    /// Gives each bot its own stream of this seed, for a new game.
    void begin(std::uint64_t seed);
    /// The deciding seat's answer to the pending decision. It leaves the match as it was.
    std::size_t choose();

    const BotSpec& spec(table::Seat seat) const { return specs_[table::index(seat)]; }
    BotEffort effort() const;

private:
    rules::Match& match_;
    std::vector<BotSpec> specs_;
    std::vector<std::unique_ptr<Bot>> bots_;
    std::vector<Random*> streams_; ///< by seat; null unless it plays at random
};

} // namespace playproof::bots

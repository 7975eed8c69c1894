#pragma once

#include "base/diagnostic.hpp"
#include "base/modules.hpp"
#include "bots/learned/restriction.hpp"
#include "rules/match.hpp"

#include <algorithm>
#include <optional>

// Who plays a match. Each kind of bot is a file here and a row in kinds.cpp. No bot knows any game,
// and none looks at what its seat cannot see: those that think ahead do so in imagined games.

namespace playproof::bots {

class Bot;
class Model;
class Patience;

/// One entry of `--bots`.
struct BotSpec {
    std::string name = "random"; ///< for reports: "search:200", "careful.lua", "buy.lua:Scribe"
    std::string kind = "random"; ///< the name of a `BotKind`
    int iterations = 0;          ///< if its kind takes them
    SourcePtr script;            ///< of a strategy
    /// The iterations were asked for. Otherwise a search of a long game makes fewer.
    bool is_exact = false;
    Modules modules;                  ///< that a strategy requires
    Value parameters = Value::List{}; ///< of a strategy: what followed its file's name
    /// Of a kind that `is_trained`. `parse_bots` leaves it for the caller to fill in.
    std::shared_ptr<const Model> model;
    std::vector<Restriction> restrictions; ///< which only `learned` keeps to
};

using MakeBot = std::unique_ptr<Bot>(const BotSpec& spec, rules::Match& match, table::Seat seat);

/// What the cost of thinking depends on, in decisions.
struct GameScale {
    double length = 0;
    double one_world = 0; ///< to imagine a game
    bool has_running_score = false;
};

/// About how many imagined decisions one real one costs, for the budget of a run.
using BotCost = double(const BotSpec& spec, const GameScale& game);

struct BotKind {
    std::string_view name;
    MakeBot* make;
    BotCost* cost;
    std::string_view label;       ///< for a menu
    std::string_view plays;       ///< for the manual
    int iterations = 0;           ///< by default; 0 if it takes no number after a colon
    std::int64_t step_budget = 0; ///< of one that takes iterations
    bool is_trained = false;
};

/// The kind of a designer's own Lua file, which is asked for by the file's name.
constexpr std::string_view strategy_kind = "lua";

/// The weakest first, and `strategy_kind` last.
std::span<const BotKind> bot_kinds();
/// The names of all but `strategy_kind`.
std::vector<std::string> built_in_bots();
bool is_trained(const BotSpec& bot);
/// For help: "random, greedy, search[:N] or FILE.lua[:TEXT]".
std::string bots_usage();

/// With a running score, a search judges an imagined game this many decisions ahead.
constexpr std::int64_t scored_horizon = 64;
/// Unless its iterations were asked for, a search stops after imagining this many decisions.
constexpr std::int64_t search_step_budget = 12'000;
/// Likewise for `expert`, whose decisions take longer.
constexpr std::int64_t expert_step_budget = 4'000;
/// How many imagined games a search spreads its iterations over.
template <typename Number>
constexpr Number search_worlds(Number iterations) {
    return std::clamp<Number>(iterations / 8, 4, 24);
}

/// Fills the list with the positions of all the decision's options, and returns it.
std::vector<std::uint32_t>& every_option(const table::Decision& decision,
                                         std::vector<std::uint32_t>& list);

/// Reads `--bots`: one bot, or several joined by commas. A strategy's file is looked for from the
/// current folder, the game's and its rules'. Refuses whatever is unknown or unreadable.
std::vector<BotSpec> parse_bots(std::string_view text, const Game& game, Diagnostics& diagnostics);

/// How the bots that imagine hidden things fared. Sums over all games.
struct BotEffort {
    std::int64_t decisions = 0; ///< that needed imagined worlds
    std::int64_t worlds = 0;
    std::int64_t tries = 0;
    std::int64_t steps = 0;     ///< decisions played in imagined games, replays included
    std::int64_t fallbacks = 0; ///< decisions where no world was found, so nothing was imagined

    std::int64_t options = 0;  ///< in imagined games, and whatever else a bot reads
    std::int64_t runaways = 0; ///< decisions at which an imagined game met a costly limit
    /// Of one such game that could really have been played; the same in any order of adding.
    std::optional<table::Fault> runaway;

    /// All the work, as a number of ordinary decisions.
    std::int64_t thought() const { return steps + options / 16; }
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
    bool imagines(table::Seat seat) const;
    BotEffort effort() const;
    /// Of this game so far, as `BotEffort::thought`.
    std::int64_t thought() const { return thought_; }
    /// Whether a game that a bot imagined in this one ran away. None is imagined after that.
    bool met_a_runaway() const { return met_a_runaway_; }

private:
    rules::Match& match_;
    std::vector<BotSpec> specs_;
    std::vector<std::unique_ptr<Bot>> bots_;
    std::vector<Random*> streams_; ///< by seat; null unless it plays at random
    std::unique_ptr<Patience> patience_;
    std::int64_t thought_ = 0;
    bool met_a_runaway_ = false;
};

} // namespace playproof::bots

#pragma once

#include "playtest/by_name.hpp"
#include "playtest/fault_tally.hpp"
#include "playtest/statistics.hpp"

namespace playproof::playtest {

/// What became of one printed copy in any game: a set of these bits.
enum CardFate : std::uint8_t { left_the_box = 1, was_seen = 2, was_offered = 4, was_chosen = 8 };

struct SeatTally {
    Measure win;   ///< over all games, so that one that was stopped is nobody's
    Measure score; ///< over those that finished with scores

    void merge(const SeatTally& other);
    Value save() const;
    static SeatTally load(const Stored& stored);
};

/// A zone that cards are dealt from, over the games in which they were. The players' zones of one
/// name are one pile: the emptiest of them, and the reshuffles of them all.
struct PileTally {
    Measure least_left;
    Measure reshuffles;

    void merge(const PileTally& other);
    Value save() const;
    static PileTally load(const Stored& stored);
};

/// All that `check` keeps of the games at one player count. Its size does not grow with their
/// number, and tallies merge exactly, in any order.
struct Tally {
    Tally(const Game& game, int player_count);

    /// A `probability` marks a history of an exhaustive walk.
    void add(const rules::Match& match, const GameId& game,
             std::optional<double> probability = std::nullopt);
    /// Both are of the same game and player count.
    void merge(const Tally& other);

    Value save() const;
    static Tally load(const Stored& stored, const Game& game);

    std::int64_t games() const { return decisions.count(); }
    std::int64_t finished() const { return no_winner.count(); }
    /// The share of all games that weigh this much together.
    double share(double weight) const { return games() > 0 ? weight / decisions.weight() : 0; }

    int players = 0;
    RunEnd end = RunEnd::complete;
    /// Its games are every history there is, each weighed by its probability.
    bool exhaustive = false;
    Waste waste;

    Measure decisions, forced, options, rounds; ///< over all games, finished or not
    Measure no_winner;                          ///< 1 or 0 for each finished game
    std::vector<SeatTally> seats;
    ByName<Measure> endings; ///< by reason
    ByName<Measure> records; ///< over the games that set it
    ByName<Measure> tags;    ///< the win of each seat that had it

    std::vector<Distribution> in_use; ///< as `Game::decks`: the most at once
    std::vector<std::uint8_t> fates;  ///< by CardId
    ByName<PileTally> piles;

    ByName<Measure> rules;         ///< times cited, over the games that cited it
    std::map<int, Measure> probes; ///< by line: the games that reached it
    FaultTally faults;
};

class TallyObserver : public Observer {
public:
    explicit TallyObserver(const rules::Match& match)
        : tally(*match.catalogue().game, match.players()) {}

    void ended(const rules::Match& match, const GameId& game) override { tally.add(match, game); }

    Tally tally;
};

/// Joins a run's observers, each of which is a TallyObserver.
Tally tally_of(const Game& game, const Run& run);
/// Plays the plan, and gives a tally for each of its player counts.
std::vector<Tally> tally_games(const Game& game, const Plan& plan);

} // namespace playproof::playtest

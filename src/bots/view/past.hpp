#pragma once

#include "rules/match.hpp"

#include <map>
#include <set>

namespace playproof::bots {

/// The game as it stood at one seat's earlier decisions, for a strategy that keeps a view and reads
/// it later. Few do, so nothing is recorded until one has: the game is then played again.
class Past : table::Chance, rules::Policy {
public:
    Past(const rules::Match& match, table::Seat seat) : match_(match), seat_(seat) {}

    /// For a new game.
    void forget() { moments_.clear(); }
    /// At each decision that the seat is asked.
    void note();
    /// After that many decisions. It lasts until the next call.
    table::MatchState at(std::size_t decision);

private:
    struct Moment {
        table::State state;
        std::set<std::string, std::less<>> texts; ///< that its decision refers to
    };

    std::uint32_t draw(const table::Draw& draw) override;
    std::size_t choose(const table::MatchState& again) override;
    void record(const table::MatchState& match);
    bool is_full() const;

    const rules::Match& match_;
    table::Seat seat_;
    std::optional<rules::Match> again_;
    std::map<std::size_t, Moment> moments_;
    std::size_t wanted_ = 0; ///< the first to record, while it plays again
    std::size_t widest_ = 0; ///< the most options' parts that a moment has had
    int replays_ = 0;        ///< since the last `note`
};

} // namespace playproof::bots

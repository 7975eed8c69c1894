#pragma once

#include "rules/match.hpp"

namespace playproof::rules {

/// Answers decisions from a scenario's moves. Each is a label, a table of the fields of a card,
/// face or space, or a list of those, for the parts of one option.
class ScenarioMoves : public Policy {
public:
    explicit ScenarioMoves(Value::List moves) : moves_(std::move(moves)) {}

    /// Pauses when the moves are used up, or when the next is no option. After the last, it
    /// still makes that seat's forced moves, and passes for whoever can only pass.
    std::size_t choose(const MatchState& match) override;
    /// From now on, forced moves are made even when no move is left.
    void make_forced_moves() { makes_forced_moves_ = true; }

    bool used_up() const { return next_ == moves_.size(); }
    /// Such as `move 2, "Hag"`.
    std::string describe_next() const;
    /// What could be written for the pending decision in its place.
    std::string hint(const MatchState& match) const;

private:
    Value::List moves_;
    std::size_t next_ = 0;
    std::optional<Seat> last_mover_; ///< until another seat is asked
    bool makes_forced_moves_ = false;
};

} // namespace playproof::rules

#pragma once

#include "base/random.hpp"
#include "table/chance.hpp"
#include "table/memory.hpp"
#include "table/result.hpp"
#include "table/table.hpp"
#include "table/usage.hpp"

// One game in progress, as plain data: where every card and token is, who has seen what, and what
// has been decided. The `Dealer` changes it, and everyone else reads it through a `MatchState`.
// Nothing in this stage knows of Lua.

namespace playproof::table {

enum class Status : std::uint8_t {
    deciding, ///< `decision()` waits for `choose`
    finished, ///< by `game:finish`
    stopped,  ///< by the last of `faults()`
};

/// All of a game in progress that is not in Lua.
struct State {
    Table table;
    Usage usage;
    Result result;
    Tape tape;
    Memory memory;
    Decision decision;
    std::vector<Fault> faults;
    Random luck;
    Status status = Status::deciding;
    std::string_view rule;
    std::uint32_t lists_made = 0;
};

/// What can be read of a match without running its rules. It follows the game as it goes on.
class MatchState {
public:
    MatchState(const Catalogue& catalogue, const State& state)
        : catalogue_(&catalogue), state_(&state) {}

    const Catalogue& catalogue() const { return *catalogue_; }
    int players() const { return catalogue_->players; }
    Status status() const { return state_->status; }
    bool over() const { return status() != Status::deciding; }
    const Decision& decision() const { return state_->decision; }
    /// An option of the pending decision, as the deciding seat sees it.
    std::string label(std::size_t option) const;
    const Result& result() const { return state_->result; }
    /// In order; one of each code and line, a tie of copies being apart from another tie.
    const std::vector<Fault>& faults() const { return state_->faults; }
    const Table& table() const { return state_->table; }
    const Usage& usage() const { return state_->usage; }
    const Tape& tape() const { return state_->tape; }
    const Memory& memory() const { return state_->memory; }
    /// The last rule cited, or empty.
    std::string_view rule() const { return state_->rule; }

private:
    const Catalogue* catalogue_;
    const State* state_;
};

/// Names the first thing that no play should ever bring about; null if all is well. A game that a
/// fault stopped may have been left in the middle of a move.
const char* broken_invariant(const MatchState& match);

} // namespace playproof::table

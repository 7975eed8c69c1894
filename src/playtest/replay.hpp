#pragma once

#include "playtest/fault_tally.hpp"

namespace playproof::playtest {

/// A saved game. docs/replays.md describes the file.
struct Replay {
    static constexpr int format = 1;

    std::string game_name;
    /// The name that `check` gave the file. A copy under another name is the designer's own.
    std::string saved_as;
    std::string hash; ///< `rules::fingerprint`
    int players = 0;
    Selection selection;
    Value options = Value::Map{}; ///< all of them, as they were
    std::uint64_t seed = 0;
    table::Tape tape; ///< has draws only if chance did not come from the seed
    /// The label of each choice, so that it can be followed through changed rules. May be empty.
    std::vector<std::string> moves;
    /// Where a playback stops; nothing for a game that is simply played back to its end.
    std::optional<FaultKey> finding;
};

/// A replay of these choices, finished or not, without a finding. It plays them to learn their
/// labels. Leave out the draws of a game whose chance came from the seed.
Replay record_replay(const Game& game, int players, std::uint64_t seed, const table::Tape& tape);
Replay record_replay(const Game& game, int players, const FaultExample& example);

Value to_value(const Replay& replay);
/// Throws a Failure that says what is wrong with the file.
Replay read_replay(const fs::path& path);

/// Sets the keys "variants" and "set", which `load_selection` reads.
void store_selection(const Selection& selection, Value& into);
Selection load_selection(const Stored& stored);

/// Gives the draws of a tape, and then draws of its own. The tape must outlive it.
class TapedChance : public table::Chance {
public:
    /// Takes over the match's chance, if the tape has draws.
    TapedChance(const table::Tape& tape, rules::Match& match);
    std::uint32_t draw(const table::Draw& draw) override;

private:
    const table::Tape& tape_;
    std::size_t drawn_ = 0;
};

/// Looks for fewer choices that lead from the same seed to the same fault. The effort is bounded
/// by a count, so the result is the same on every run.
FaultExample shrink(const Game& game, int players, FaultExample example);

} // namespace playproof::playtest

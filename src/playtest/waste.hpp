#pragma once

#include "playtest/stored.hpp"
#include "rules/match.hpp"

#include <map>
#include <optional>

namespace playproof::playtest {

/// The work that games spent running into a limit. Thousands of endless games would take minutes
/// and teach nothing, so a run ends at the game with which they pass an allowance. That game
/// depends only on the games before it, never on a clock or on who played what.
class Waste {
public:
    /// What a game that is over wasted; 0 for nearly all.
    static std::int64_t of(const rules::Match& match);

    /// `game` counts from the run's first.
    void add(std::int64_t game, std::int64_t cost);
    void merge(const Waste& other);
    /// The last game to count, if the allowance was passed. Adding can only make it earlier.
    std::optional<std::int64_t> last_game() const;

    Value save() const;
    static Waste load(const Stored& stored);

private:
    std::map<std::int64_t, std::int64_t> costs_;
};

} // namespace playproof::playtest

#pragma once

#include "base/stored.hpp"
#include "rules/match.hpp"

#include <map>
#include <optional>

namespace playproof::runs {

/// Of a game that runs into the limit on instructions, draws, time or memory. None costs more.
inline constexpr std::int64_t cost_of_a_runaway = 1'000'000;

/// How much a batch may spend on games that run into a limit. Costs are in decisions, or work that
/// takes about as long. The defaults are those of `check`.
struct Allowance {
    std::int64_t at_first = 200'000;
    std::int64_t per_game = 200;
    /// A batch that came this far loses little, and leaving later games out keeps memory flat.
    std::int64_t games_watched = 20'000;
};

/// Thousands of endless games would take minutes and teach nothing, so a batch ends at the game
/// with which their cost passes its allowance. That game depends only on the games before it,
/// never on a clock or on who played what.
class Cutoff {
public:
    Cutoff() = default;
    explicit Cutoff(Allowance allowance) : allowance_(allowance) {}

    /// Of a game that is over; 0 for nearly all. `thought` is what its bots spent on it.
    static std::int64_t cost_of(const rules::Match& match, std::int64_t thought = 0);

    /// `game` counts from the batch's first. Games past the last are forgotten.
    void add(std::int64_t game, std::int64_t cost);
    void merge(const Cutoff& other);
    /// The last game to count, if the allowance was passed. Adding can only make it earlier.
    std::optional<std::int64_t> last_game() const;
    std::int64_t total_cost() const;

    Value save() const;
    static Cutoff load(const Stored& stored);

private:
    Allowance allowance_;
    std::map<std::int64_t, std::int64_t> costs_;
};

} // namespace playproof::runs

#pragma once

#include "runs/exact_sum.hpp"
#include "runs/scheduler.hpp"

namespace playproof::playtest {

using namespace runs;

/// What makes the faults of two games one finding.
struct FaultKey {
    Code code = Code::internal;
    /// 0 where the line is incidental: wherever a limit struck, or the last token was taken.
    int line = 0;
    std::string token;             ///< or the counter, or the value that no card has
    std::optional<bool> of_copies; ///< as in `Fault`
    std::string module;            ///< that has the line; empty for the rules
    std::string cell;              ///< of `unknown-effect`: its deck, card and field

    static FaultKey of(const table::Fault& fault);
    /// A key that does not say whether its tie is of copies holds either kind.
    bool holds(FaultKey other) const {
        if (!of_copies) other.of_copies.reset();
        return other == *this;
    }
    auto operator<=>(const FaultKey&) const = default;
};

/// A game that shows a fault, up to that fault.
struct FaultExample {
    GameId game;
    /// Has draws only if chance did not come from the seed.
    table::Tape tape;
    /// Its place is to be had from `rules::place_in`.
    table::Fault fault;
};

struct FaultCount {
    std::int64_t games = 0;
    ExactSum weight;
    std::int64_t first_round = 0;
    FaultExample shortest; ///< by decisions, and then the earliest game
};

/// The faults of many games. Tallies merge exactly, in any order.
class FaultTally {
public:
    /// A `probability` marks a history of an exhaustive walk.
    void add(const rules::Match& match, const GameId& game,
             std::optional<double> probability = std::nullopt);
    void merge(const FaultTally& other);

    const std::map<FaultKey, FaultCount>& all() const { return counts_; }

    Value save() const;
    static FaultTally load(const Stored& stored);

private:
    std::map<FaultKey, FaultCount> counts_;
};

/// The key "copies" of a stored fault or finding.
std::optional<bool> load_copies(const Stored& fault);
Value store_numbers(const std::vector<std::uint32_t>& numbers);
std::vector<std::uint32_t> load_numbers(const Stored& stored);

} // namespace playproof::playtest

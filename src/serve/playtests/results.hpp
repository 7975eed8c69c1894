#pragma once

#include "bots/learned/model.hpp"
#include "runs/sums.hpp"
#include "serve/playtests/record.hpp"

namespace playproof::serve {

/// How games of one player count came out, whether people played them or bots did.
class GameResults {
public:
    explicit GameResults(int players) : wins_(static_cast<std::size_t>(players)) {}

    /// A game that a fault stopped counts for nothing.
    void add(const Ending& ending, std::size_t moves);
    void merge(const GameResults& other);
    std::int64_t games() const { return rounds_.count(); }
    Value summary() const;

private:
    std::vector<std::int64_t> wins_; ///< by seat, shared wins included
    runs::Moments rounds_, moves_, winning_score_;
};

/// A count of so many, with its 95% interval as shares.
Value share_entry(std::int64_t count, std::int64_t of);

/// Lets the strongest bots that are quick enough play for a few seconds. The game has rules.
/// Without a model of it, `learned` is not among them.
Value results_of_bots(const Game& game, int players, const bots::ModelPtr& model);

} // namespace playproof::serve

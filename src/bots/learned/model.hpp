#pragma once

#include "rules/match.hpp"

#include <array>
#include <memory>
#include <span>
#include <unordered_map>

// The bot that learns. A `Sight` turns a seat's view and its options into inputs, a `Network`
// weighs them by a `Model`, and a `Learner` picks an option. The training stage makes the model.

namespace playproof::bots {

using table::Hash;

/// The units whose product with an option gives its score. The first is always 1.
constexpr int hidden_units = 32;
/// The units that an option is added to, so that its parts can matter in combination.
constexpr int joint_units = 16;
constexpr int row_width = hidden_units + joint_units;

struct alignas(16) Row {
    std::array<float, row_width> values{};
};

/// Names one row of weights by what it stands for, such as "a Silver in my hand". So a model
/// still fits a game that has been edited. The lowest bit is set for the rows of options.
using RowKey = Hash;

constexpr RowKey view_row(Hash meaning) { return meaning & ~Hash{1}; }
constexpr RowKey option_row(Hash meaning) { return meaning | 1U; }
constexpr bool is_option_row(RowKey key) { return (key & 1U) != 0; }
/// Added for every view.
constexpr RowKey bias_row = view_row(0);
/// Its product with the hidden units is the view's value.
constexpr RowKey value_row = option_row(0);

/// What an ending is worth to a seat, from about -1 to 1: half for the win, half for the lead.
struct Reward {
    bool is_cooperative = true; ///< no game has yet had both winners and losers
    double usual_lead = 0, lead_spread = 1;

    /// Over the seat's rivals; in a co-operative game, the table's mean. `scores` are by seat, and
    /// higher is better.
    double lead(const table::Result& result, std::span<const double> scores,
                table::Seat seat) const;
    /// Of a game that finished. Without `scores`, the win counts for all.
    double of(const table::Result& result, int players, std::span<const double> scores,
              table::Seat seat) const;
};

/// For `Reward`, of a game that finished: its scores or else its running scores, or none. It may
/// spoil the game.
void read_final_scores(rules::Match& match, std::vector<double>& scores);

class Model {
public:
    /// About 40 MB while it is trained. What a game has beyond these is not learnt.
    static constexpr std::size_t most_rows = 50'000;
    static constexpr std::uint32_t no_row = UINT32_MAX;

    /// A row keeps its number as others are added.
    std::uint32_t find(RowKey key) const;
    /// A new row is zero. `no_row` if the model is full.
    std::uint32_t find_or_add(RowKey key);
    std::span<const RowKey> keys() const { return keys_; }
    const Row& row(std::uint32_t number) const { return rows_[number]; }
    Row& row(std::uint32_t number) { return rows_[number]; }
    /// Tells one model from another.
    std::string fingerprint() const;

    Reward reward;
    std::int64_t games = 0; ///< that it was trained on
    /// Rises with each change, so that a `Network` can keep what it has worked out.
    std::uint32_t version = 1;

private:
    std::vector<RowKey> keys_;
    std::vector<Row> rows_;
    std::unordered_map<RowKey, std::uint32_t> numbers_;
};

using ModelPtr = std::shared_ptr<const Model>;

} // namespace playproof::bots

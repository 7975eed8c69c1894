#pragma once

#include "bots/learned/learner.hpp"

namespace playproof::training {

using bots::Model;
using bots::Row;
using bots::RowKey;

/// What a few games teach: which way each row should move, and how they went.
struct Lesson {
    struct Change {
        RowKey key = 0;
        Row slope;
        /// Of a view's row: how much of it there was, over the `views` that were sampled.
        float sum = 0, squares = 0;
    };

    std::vector<Change> changes; ///< in an order that depends only on the games
    std::int64_t views = 0;
    std::int64_t games = 0, decisions = 0; ///< only decisions that are learnt from
    double seats = 0;                      ///< that made those decisions, over all the games
    double work = 0;                       ///< in the units of `Budget::work`

    bool is_divided = false; ///< some game had both winners and losers
    double leads = 0, lead_sum = 0, lead_squares = 0;
    double rewards = 0, reward_sum = 0;
    double advantage_squares = 0;
};

/// Adds up the slopes of a learner's inputs, and shares them out among the rows behind those.
class Slopes {
public:
    explicit Slopes(const bots::Inputs& inputs) : inputs_(inputs) {}

    void add(std::span<const bots::Signal> signals, const Row& slope);
    /// Counts how much of each row is in a view.
    void sample(std::span<const bots::Signal> view);
    /// Into the lesson's `changes` and `views`, and starts afresh.
    void hand_over(Lesson& lesson);

private:
    static constexpr std::uint32_t untouched = UINT32_MAX;

    Lesson::Change& change_of(std::uint32_t row);

    const bots::Inputs& inputs_;
    std::vector<std::uint32_t> input_places_, row_places_; ///< in the lists below, or `untouched`
    std::vector<std::pair<std::uint32_t, Row>> by_input_;
    std::vector<std::uint32_t> rows_;
    std::vector<Lesson::Change> changes_; ///< as `rows_`
    std::int64_t views_ = 0;
    std::vector<float> amounts_; ///< by row, of the view being sampled
    std::vector<std::uint32_t> sampled_;
};

} // namespace playproof::training

#pragma once

#include "training/lesson.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::training {

/// Moves a model's rows as lessons say, by Adam.
///
/// A view's rows learn as if each were centred on its usual amount and scaled by its spread. That
/// is done to the steps and not to the inputs, so play needs only the weights, and inputs stay
/// sparse.
class Optimiser {
public:
    Optimiser(Model& model, std::uint64_t seed) : model_(model), seed_(seed) {}

    /// Takes the measure of the inputs and of the scores, and gives a new model its first weights.
    /// A trained one is made less sure of itself.
    void get_ready(std::span<const Lesson> lessons);
    /// `rate` is about how far a weight moves.
    void step(std::span<const Lesson> lessons, float rate);

    float advantage_spread() const { return static_cast<float>(std::sqrt(advantage_squares_)); }

private:
    struct RowState {
        Row slope, momentum, energy;
        float mean = 0, squares = 0; ///< of its amount in a view
        float sum = 0, sum_of_squares = 0;
        float unbiased = 0; ///< how much of `energy` is of real steps
        bool is_touched = false;

        float variance() const { return std::max(squares - mean * mean, 0.0F); }
        float spread() const;
    };

    /// `weight` is that of these lessons against all earlier ones.
    void gather(std::span<const Lesson> lessons, float weight);
    void measure_scores(std::span<const Lesson> lessons, double weight);
    void soften();
    void scatter(std::uint32_t row, int from_unit, float size);

    Model& model_;
    std::uint64_t seed_;
    std::vector<RowState> states_; ///< by the model's row
    std::vector<std::uint32_t> touched_;
    double advantage_squares_ = 0.25, lead_squares_ = 0;
    /// How many of a view's rows vary, counting each by its share of a full spread.
    float breadth_ = 1;
};

} // namespace playproof::training

#include "training/optimiser.hpp"

#include "bots/learned/row_math.hpp"

#include <cmath>
#include <utility>

namespace playproof::training {

using bots::units;

namespace {

constexpr float momentum_kept = 0.9F, energy_kept = 0.99F;
/// This and the nudge to the momentum keep both from fading into numbers that are slow to work on.
constexpr float least_energy = 0.01F, nudge = 1e-20F;
/// A row that is seldom there does not learn faster than one with this spread.
constexpr float least_spread = 0.5F;
/// A view with more varying rows than this learns each more slowly.
constexpr float usual_breadth = 50;
/// The weights of one step against all earlier ones, in the measures of inputs and of scores.
constexpr float inputs_weight = 0.02F, scores_weight = 0.01F;
constexpr float first_joint_size = 0.05F;

} // namespace

float Optimiser::RowState::spread() const {
    return std::sqrt(std::max(variance(), least_spread * least_spread));
}

/// Small weights by lot, so that the units differ.
void Optimiser::scatter(std::uint32_t row, int from_unit, float size) {
    Random random(Random::derive(seed_, model_.keys()[row]));
    for (int unit = from_unit; unit < bots::row_width; ++unit) {
        model_.row(row).values[unit] = size * static_cast<float>(2 * random.fraction() - 1);
    }
}

void Optimiser::gather(std::span<const Lesson> lessons, float weight) {
    for (const std::uint32_t row : touched_) states_[row].is_touched = false;
    touched_.clear();
    states_.resize(model_.keys().size());
    float views = 0;
    for (const Lesson& lesson : lessons) {
        views += static_cast<float>(lesson.views);
        for (const Lesson::Change& change : lesson.changes) {
            const std::uint32_t row = model_.find_or_add(change.key);
            if (row == Model::no_row) continue;
            if (row == states_.size()) {
                states_.emplace_back();
                if (bots::is_option_row(change.key) && change.key != bots::value_row) {
                    scatter(row, bots::hidden_units, first_joint_size);
                }
            }
            RowState& state = states_[row];
            if (std::exchange(state.is_touched, true)) {
                units(state.slope) += units(change.slope);
            } else {
                touched_.push_back(row);
                state.slope = change.slope;
            }
            state.sum += change.sum;
            state.sum_of_squares += change.squares;
        }
    }
    if (views == 0) return;
    breadth_ = 1;
    for (RowState& state : states_) {
        state.mean += weight * (std::exchange(state.sum, 0) / views - state.mean);
        state.squares += weight * (std::exchange(state.sum_of_squares, 0) / views - state.squares);
        const float spread = state.spread();
        breadth_ += state.variance() / (spread * spread);
    }
}

void Optimiser::measure_scores(std::span<const Lesson> lessons, double weight) {
    bots::Reward& reward = model_.reward;
    double leads = 0, sum = 0, squares = 0, decisions = 0, advantages = 0;
    for (const Lesson& lesson : lessons) {
        leads += lesson.leads;
        sum += lesson.lead_sum;
        squares += lesson.lead_squares;
        decisions += static_cast<double>(lesson.decisions);
        advantages += lesson.advantage_squares;
        reward.is_cooperative = reward.is_cooperative && !lesson.is_divided;
    }
    if (decisions > 0) {
        advantage_squares_ +=
            weight * (std::max(advantages / decisions, 1e-4) - advantage_squares_);
    }
    if (leads == 0) return;
    reward.usual_lead += weight * (sum / leads - reward.usual_lead);
    lead_squares_ += weight * (squares / leads - lead_squares_);
    const double variance = lead_squares_ - reward.usual_lead * reward.usual_lead;
    reward.lead_spread = variance > 1e-12 ? std::sqrt(variance) : 1;
}

/// Halves every score. The model prefers what it did, but tries other things again.
void Optimiser::soften() {
    for (std::uint32_t row = 0; row < model_.keys().size(); ++row) {
        const RowKey key = model_.keys()[row];
        auto weights = units(model_.row(row));
        weights.tail<bots::joint_units>() *= 0.5F;
        if (bots::is_option_row(key) && key != bots::value_row)
            weights.head<bots::hidden_units>() *= 0.5F;
    }
}

void Optimiser::get_ready(std::span<const Lesson> lessons) {
    const bool is_new = model_.keys().empty();
    const std::uint32_t bias = model_.find_or_add(bots::bias_row);
    gather(lessons, 1);
    measure_scores(lessons, 1);
    ++model_.version;
    if (!is_new) return soften();
    for (const std::uint32_t row : touched_) {
        const RowState& state = states_[row];
        if (state.variance() < 1e-3F) continue;
        scatter(row, 0, 1 / std::sqrt(breadth_) / state.spread());
        units(model_.row(bias)) -= state.mean * units(model_.row(row));
    }
}

void Optimiser::step(std::span<const Lesson> lessons, float rate) {
    gather(lessons, inputs_weight);
    measure_scores(lessons, scores_weight);
    ++model_.version;
    const std::uint32_t bias = model_.find(bots::bias_row);
    if (bias == Model::no_row || !states_[bias].is_touched) return;
    const bots::Units bias_slope = units(states_[bias].slope);
    bots::Units shift = bots::Units::Zero();
    const float view_rate = rate * std::min(1.0F, std::sqrt(usual_breadth / breadth_));
    for (const std::uint32_t row : touched_) {
        RowState& state = states_[row];
        const bool is_scaled = !bots::is_option_row(model_.keys()[row]) && row != bias;
        auto slope = units(state.slope), momentum = units(state.momentum),
             energy = units(state.energy);
        if (is_scaled) slope -= state.mean * bias_slope;
        state.unbiased += (1 - energy_kept) * (1 - state.unbiased);
        momentum += (1 - momentum_kept) * (slope - momentum);
        energy += (1 - energy_kept) * (slope * slope + least_energy - energy);
        momentum += nudge;
        const float size =
            (is_scaled ? view_rate / state.spread() : rate) * std::sqrt(state.unbiased);
        const bots::Units change = size * momentum / energy.sqrt();
        units(model_.row(row)) += change;
        if (is_scaled) shift += state.mean * change;
    }
    units(model_.row(bias)) -= shift;
}

} // namespace playproof::training

#pragma once

#include "bots/learned/sight.hpp"

namespace playproof::bots {

/// Weighs glances by a model. The view's rows add up to one layer of rectified units. An option's
/// score is its rows' product with the hidden units, and what it makes of the joint units.
class Network {
public:
    Network(const Model& model, const Inputs& inputs) : model_(model), inputs_(inputs) {}

    /// After `Inputs::clear`.
    void forget();
    void weigh(const Glance& glance);
    /// For a glance that was weighed before, and the `layer` that it had.
    void weigh_again(const Glance& glance, const Row& layer);

    // Of the last glance.

    /// The hidden units, rectified, and then the view's part of the joint units.
    const Row& layer() const { return layer_; }
    /// The sum of each option's rows.
    const std::vector<Row>& offers() const { return offers_; }
    /// By option. The higher `sharpness`, the more the best is preferred.
    std::span<float> chances(float sharpness);
    /// By option: the logarithm of its chance, but for a constant.
    const std::vector<float>& scores() const { return scores_; }
    /// The reward that the seat expects.
    float value() const;

    /// +1 or -1 for each joint unit, and 0 for the hidden ones.
    static const Row& joint_signs();

private:
    const Row& row_of(std::uint32_t input) {
        if (versions_[input] != model_.version) add_up(input);
        return sums_[input];
    }
    void weigh_options(const Glance& glance);
    void add_up(std::uint32_t input);
    void sum_signals(std::span<const Signal> signals, Row& sum);

    const Model& model_;
    const Inputs& inputs_;
    std::vector<Row> sums_;               ///< by input
    std::vector<std::uint32_t> versions_; ///< by input: of the model that its sum is from
    std::vector<std::uint32_t> rows_;     ///< by `Inputs::row_keys`: the model's number for it
    Row layer_;
    std::vector<Row> offers_;
    std::vector<float> scores_, chances_;
};

} // namespace playproof::bots

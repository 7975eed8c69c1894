#include "bots/learned/network.hpp"

#include "bots/learned/row_math.hpp"

#include <algorithm>

namespace playproof::bots {

const Row& Network::joint_signs() {
    static constexpr Row signs = [] {
        Row row;
        for (int unit = hidden_units; unit < row_width; ++unit)
            row.values[unit] = unit % 2 == 0 ? 1 : -1;
        return row;
    }();
    return signs;
}

void Network::forget() {
    versions_.clear();
    rows_.clear();
}

void Network::add_up(std::uint32_t input) {
    Units sum = Units::Zero();
    for (const Inputs::Term& term : inputs_.terms(input)) {
        std::uint32_t& row = rows_[term.row];
        if (row == Model::no_row) row = model_.find(inputs_.row_keys()[term.row]);
        if (row != Model::no_row) sum += term.weight * units(model_.row(row));
    }
    units(sums_[input]) = sum;
    versions_[input] = model_.version;
}

void Network::sum_signals(std::span<const Signal> signals, Row& sum) {
    // First, so that the sum can stay in registers.
    for (const Signal& signal : signals) row_of(signal.input);
    Units total = Units::Zero();
    for (const Signal& signal : signals) total += signal.amount * units(sums_[signal.input]);
    units(sum) = total;
}

void Network::weigh(const Glance& glance) {
    if (versions_.size() != inputs_.size()) {
        sums_.resize(inputs_.size());
        versions_.resize(inputs_.size());
        rows_.resize(inputs_.row_keys().size(), Model::no_row);
    }
    sum_signals(glance.view(), layer_);
    auto layer = units(layer_);
    layer.head<hidden_units>() = layer.head<hidden_units>().max(0);
    layer[0] = 1;
    weigh_options(glance);
}

void Network::weigh_again(const Glance& glance, const Row& layer) {
    layer_ = layer;
    weigh_options(glance);
}

void Network::weigh_options(const Glance& glance) {
    const auto layer = units(layer_);
    if (offers_.size() < glance.options()) offers_.resize(glance.options());
    scores_.resize(glance.options());
    for (std::size_t option = 0; option < glance.options(); ++option) {
        sum_signals(glance.option(option), offers_[option]);
        const auto offer = units(offers_[option]);
        Units terms;
        terms.head<hidden_units>() = layer.head<hidden_units>() * offer.head<hidden_units>();
        terms.tail<joint_units>() = (layer.tail<joint_units>() + offer.tail<joint_units>()).max(0) *
                                    units(joint_signs()).tail<joint_units>();
        scores_[option] = sum_of(terms);
    }
}

std::span<float> Network::chances(float sharpness) {
    const float best = *std::ranges::max_element(scores_);
    chances_.resize(scores_.size());
    float total = 0;
    for (std::size_t option = 0; option < scores_.size(); ++option) {
        // A score that is no number, as a model from anywhere might give, counts as the least.
        const float behind = (scores_[option] - best) * sharpness;
        total += chances_[option] = falling_exp(behind <= 0 ? behind : -60);
    }
    for (float& chance : chances_) chance /= total;
    return chances_;
}

float Network::value() const {
    const std::uint32_t row = model_.find(value_row);
    return row == Model::no_row ? 0 : sum_of(units(layer_) * units(model_.row(row)));
}

} // namespace playproof::bots

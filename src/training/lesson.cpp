#include "training/lesson.hpp"

#include "bots/learned/row_math.hpp"

#include <utility>

namespace playproof::training {

using bots::units;

void Slopes::add(std::span<const bots::Signal> signals, const Row& slope) {
    if (input_places_.size() < inputs_.size()) input_places_.resize(inputs_.size(), untouched);
    for (const bots::Signal& signal : signals) {
        std::uint32_t& place = input_places_[signal.input];
        if (place != untouched) continue;
        place = static_cast<std::uint32_t>(by_input_.size());
        by_input_.emplace_back(signal.input, Row());
    }
    const bots::Units each = units(slope);
    for (const bots::Signal& signal : signals) {
        units(by_input_[input_places_[signal.input]].second) += signal.amount * each;
    }
}

Lesson::Change& Slopes::change_of(std::uint32_t row) {
    if (row >= row_places_.size()) row_places_.resize(inputs_.row_keys().size(), untouched);
    std::uint32_t& place = row_places_[row];
    if (place == untouched) {
        place = static_cast<std::uint32_t>(rows_.size());
        rows_.push_back(row);
        changes_.push_back({inputs_.row_keys()[row]});
    }
    return changes_[place];
}

void Slopes::sample(std::span<const bots::Signal> view) {
    ++views_;
    amounts_.resize(std::max(amounts_.size(), inputs_.row_keys().size()));
    for (const bots::Signal& signal : view) {
        for (const bots::Inputs::Term& term : inputs_.terms(signal.input)) {
            if (amounts_[term.row] == 0) sampled_.push_back(term.row);
            amounts_[term.row] += signal.amount * term.weight;
        }
    }
    for (const std::uint32_t row : sampled_) {
        const float amount = std::exchange(amounts_[row], 0);
        Lesson::Change& change = change_of(row);
        change.sum += amount;
        change.squares += amount * amount;
    }
    sampled_.clear();
}

void Slopes::hand_over(Lesson& lesson) {
    for (const auto& [input, slope] : by_input_) {
        const bots::Units each = units(slope);
        for (const bots::Inputs::Term& term : inputs_.terms(input)) {
            units(change_of(term.row).slope) += term.weight * each;
        }
        input_places_[input] = untouched;
    }
    for (const std::uint32_t row : rows_) row_places_[row] = untouched;
    by_input_.clear();
    rows_.clear();
    lesson.changes.swap(changes_);
    changes_.clear();
    lesson.views = std::exchange(views_, 0);
}

} // namespace playproof::training

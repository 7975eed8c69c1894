#include "runs/sums.hpp"

#include <cmath>

namespace playproof::runs {
namespace {

/// So that JSON shows 52, not 52.0.
Value whole_if_whole(double number) {
    const bool is_whole = std::abs(number) < 0x1p53 && number == std::floor(number);
    return is_whole ? Value(static_cast<std::int64_t>(number)) : Value(number);
}

} // namespace

void Moments::merge(const Moments& other) {
    count_ += other.count_;
    min_ = std::min(min_, other.min_);
    max_ = std::max(max_, other.max_);
    weight_.merge(other.weight_);
    sum_.merge(other.sum_);
    squares_.merge(other.squares_);
}

double Moments::mean() const {
    if (min() == max() || weight() == 0) return min();
    return sum() / weight();
}

double Moments::sd() const {
    if (min() == max() || weight() == 0) return 0;
    return std::sqrt(std::max(squares_.total() / weight() - mean() * mean(), 0.0));
}

Value Moments::summary() const {
    if (count_ == 0) return Value::Map{{"mean", {}}, {"sd", {}}, {"min", {}}, {"max", {}}};
    return Value::Map{{"mean", mean()},
                      {"sd", sd()},
                      {"min", whole_if_whole(min_)},
                      {"max", whole_if_whole(max_)}};
}

Value Moments::save() const {
    if (count_ == 0) return Value::List{};
    return Value::List{count_,         whole_if_whole(min_), whole_if_whole(max_),
                       weight_.save(), sum_.save(),          squares_.save()};
}

Moments Moments::load(const Stored& stored) {
    const std::vector<Stored> parts = stored.items();
    Moments measure;
    if (parts.empty()) return measure;
    if (parts.size() != 6) stored.reject("six figures");
    measure.count_ = parts[0].whole(1);
    measure.min_ = parts[1].number();
    measure.max_ = parts[2].number();
    measure.weight_ = ExactSum::load(parts[3]);
    measure.sum_ = ExactSum::load(parts[4]);
    measure.squares_ = ExactSum::load(parts[5]);
    return measure;
}

void Distribution::add(std::int64_t value, double weight) {
    moments.add(static_cast<double>(value), weight);
    weights[value].add(weight);
}

std::int64_t Distribution::covering(double share) const {
    // 0.999 of 2,000 must be 1,998, whichever way the product is rounded.
    const double wanted = share * moments.weight() * (1 - 1e-12);
    double covered = 0;
    for (const auto& [value, weight] : weights) {
        covered += weight.total();
        if (covered >= wanted) return value;
    }
    return static_cast<std::int64_t>(moments.max());
}

} // namespace playproof::runs

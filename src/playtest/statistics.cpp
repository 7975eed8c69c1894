#include "playtest/statistics.hpp"

#include <fmt/core.h>

#include <cmath>

namespace playproof::playtest {
namespace {

/// So that JSON shows 52, not 52.0.
Value whole_if_whole(double number) {
    const bool is_whole = std::abs(number) < 0x1p53 && number == std::floor(number);
    return is_whole ? Value(static_cast<std::int64_t>(number)) : Value(number);
}

} // namespace

void Measure::merge(const Measure& other) {
    count_ += other.count_;
    min_ = std::min(min_, other.min_);
    max_ = std::max(max_, other.max_);
    weight_.merge(other.weight_);
    sum_.merge(other.sum_);
    squares_.merge(other.squares_);
}

double Measure::mean() const {
    if (min() == max() || weight() == 0) return min();
    return sum() / weight();
}

double Measure::sd() const {
    if (min() == max() || weight() == 0) return 0;
    return std::sqrt(std::max(squares_.total() / weight() - mean() * mean(), 0.0));
}

double Measure::standard_error() const {
    return count_ > 1 ? sd() / std::sqrt(static_cast<double>(count_ - 1)) : 0;
}

Value Measure::summary() const {
    if (count_ == 0) return Value::Map{{"mean", {}}, {"sd", {}}, {"min", {}}, {"max", {}}};
    return Value::Map{{"mean", mean()},
                      {"sd", sd()},
                      {"min", whole_if_whole(min_)},
                      {"max", whole_if_whole(max_)}};
}

Value Measure::save() const {
    if (count_ == 0) return Value::List{};
    return Value::List{count_,         whole_if_whole(min_), whole_if_whole(max_),
                       weight_.save(), sum_.save(),          squares_.save()};
}

Measure Measure::load(const Stored& stored) {
    const std::vector<Stored> parts = stored.items();
    Measure measure;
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
    measure_.add(static_cast<double>(value), weight);
    weights_[value].add(weight);
}

void Distribution::merge(const Distribution& other) {
    measure_.merge(other.measure_);
    for (const auto& [value, weight] : other.weights_) weights_[value].merge(weight);
}

std::int64_t Distribution::covering(double share) const {
    // 0.999 of 2,000 must be 1,998, whichever way the product is rounded.
    const double wanted = share * measure_.weight() * (1 - 1e-12);
    double covered = 0;
    for (const auto& [value, weight] : weights_) {
        covered += weight.total();
        if (covered >= wanted) return value;
    }
    return static_cast<std::int64_t>(measure_.max());
}

Value Distribution::save() const {
    Value weights = Value::List{};
    for (const auto& [value, weight] : weights_) {
        weights.push(Value::Map{{"value", value}, {"weight", weight.save()}});
    }
    return Value::Map{{"measure", measure_.save()}, {"weights", std::move(weights)}};
}

Distribution Distribution::load(const Stored& stored) {
    Distribution distribution;
    distribution.measure_ = Measure::load(stored["measure"]);
    for (const Stored& entry : stored["weights"].items()) {
        distribution.weights_[entry["value"].whole(-Stored::largest)] =
            ExactSum::load(entry["weight"]);
    }
    return distribution;
}

double rarest_excluded(std::int64_t games) {
    return games > 0 ? -std::expm1(std::log(0.05) / static_cast<double>(games)) : 1;
}

std::string percent(double share) {
    const double hundredths = share * 100;
    const double from_an_end = std::min(hundredths, 100 - hundredths);
    if (from_an_end < 1e-9) return hundredths < 50 ? "0%" : "100%";
    const int decimals = from_an_end >= 9.95 ? 0
                         : from_an_end >= 1
                             ? 1
                             : 1 - static_cast<int>(std::floor(std::log10(from_an_end)));
    std::string digits = fmt::format("{:.{}f}", hundredths, decimals);
    if (decimals > 0) digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.back() == '.') digits.pop_back();
    return digits + '%';
}

} // namespace playproof::playtest

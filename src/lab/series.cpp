#include "lab/series.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

namespace playproof::lab {
namespace {

/// Divisible by every number up to 16, so that a shared win is not rounded.
constexpr double steps_per_unit = 720'720;
constexpr double largest_term = 1e12;

} // namespace

Sample::Sample(double constant) : whole_(constant) { without_.fill(constant); }

double Sample::variance() const {
    const int groups = std::popcount(groups_);
    if (groups < 2) return 0;
    double squares = 0;
    for (const double part : without_) squares += (part - whole_) * (part - whole_);
    return squares * (groups - 1) / groups;
}

template <typename Operation>
Sample Sample::combined(const Sample& other, Operation operation) const {
    Sample result(operation(whole_, other.whole_));
    for (std::size_t group = 0; group < group_count; ++group) {
        result.without_[group] = operation(without_[group], other.without_[group]);
    }
    result.groups_ = groups_ | other.groups_;
    return result;
}

Sample Sample::operator+(const Sample& other) const { return combined(other, std::plus()); }
Sample Sample::operator-(const Sample& other) const { return combined(other, std::minus()); }
Sample Sample::operator*(const Sample& other) const { return combined(other, std::multiplies()); }

Sample Sample::operator/(const Sample& other) const {
    return combined(other,
                    [](double top, double bottom) { return bottom == 0 ? 0 : top / bottom; });
}

void Series::add(std::int64_t game, double term) {
    const double bounded = std::isnan(term) ? 0 : std::clamp(term, -largest_term, largest_term);
    sums_[static_cast<std::size_t>(game) % group_count] += std::llround(bounded * steps_per_unit);
}

void Series::merge(const Series& other) {
    for (std::size_t group = 0; group < group_count; ++group) sums_[group] += other.sums_[group];
}

Sample Series::sum() const {
    Wide total = 0;
    for (const Wide part : sums_) total += part;
    Sample sample(static_cast<double>(total) / steps_per_unit);
    for (std::size_t group = 0; group < group_count; ++group) {
        sample.without_[group] = static_cast<double>(total - sums_[group]) / steps_per_unit;
        if (sums_[group] != 0) sample.groups_ |= std::uint64_t{1} << group;
    }
    return sample;
}

Value Series::save() const {
    std::string text;
    for (const Wide part : sums_) text += fmt::format("{}{}", text.empty() ? "" : " ", part);
    return text;
}

Series Series::load(const playtest::Stored& stored) {
    const std::vector<std::string> words = split(stored.text(), ' ');
    constexpr std::string_view wanted = "64 whole numbers";
    if (words.size() != group_count) stored.reject(wanted);
    Series series;
    for (std::size_t group = 0; group < group_count; ++group) {
        const bool negative = words[group].starts_with('-');
        const std::string digits = words[group].substr(negative ? 1 : 0);
        if (digits.empty() || digits.size() > 30) stored.reject(wanted);
        for (const char digit : digits) {
            if (digit < '0' || digit > '9') stored.reject(wanted);
            series.sums_[group] = series.sums_[group] * 10 + (negative ? '0' - digit : digit - '0');
        }
    }
    return series;
}

} // namespace playproof::lab

#include "runs/exact_sum.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace playproof::runs {
namespace {

constexpr int mantissa_bits = std::numeric_limits<double>::digits;
/// A wide number is stored as two of this many bits, which every JSON reader keeps exactly.
constexpr unsigned stored_half_bits = 52;
/// Divisible by every number up to 16, so that a shared win is not rounded.
constexpr double steps_per_unit = 720'720;
constexpr double largest_term = 1e12;

} // namespace

void ExactSum::add_by_exponent(double term) {
    int exponent = 0;
    const double mantissa = std::ldexp(std::frexp(term, &exponent), mantissa_bits);
    mantissas_[exponent - mantissa_bits] += static_cast<std::int64_t>(mantissa);
}

void ExactSum::merge(const ExactSum& other) {
    wholes_ += other.wholes_;
    for (const auto& [exponent, sum] : other.mantissas_) mantissas_[exponent] += sum;
}

double ExactSum::total() const {
    double total = 0;
    for (const auto& [exponent, sum] : mantissas_) {
        total += std::ldexp(static_cast<double>(sum), exponent);
    }
    return total + static_cast<double>(wholes_);
}

Value ExactSum::save() const {
    constexpr Wide half = Wide{1} << stored_half_bits;
    if (mantissas_.empty() && wholes_ / half == 0) return static_cast<std::int64_t>(wholes_);
    const auto part = [&](int exponent, Wide sum) {
        return Value::List{exponent, static_cast<std::int64_t>(sum / half),
                           static_cast<std::int64_t>(sum % half)};
    };
    Value parts;
    parts.push(part(0, wholes_));
    for (const auto& [exponent, sum] : mantissas_) parts.push(part(exponent, sum));
    return parts;
}

ExactSum ExactSum::load(const Stored& stored) {
    ExactSum sum;
    if (!stored.value().is_list()) {
        sum.wholes_ = stored.whole(-Stored::largest);
        return sum;
    }
    bool first = true;
    for (const Stored& part : stored.items()) {
        const std::vector<Stored> numbers = part.items();
        if (numbers.size() != 3) part.reject("three numbers");
        const auto exponent = static_cast<int>(numbers[0].whole(-1200, 1000));
        (first ? sum.wholes_ : sum.mantissas_[exponent]) =
            Wide{numbers[1].whole(-Stored::largest)} * (Wide{1} << stored_half_bits) +
            numbers[2].whole(-Stored::largest);
        first = false;
    }
    return sum;
}

void GroupedSum::add(std::int64_t game, double term) {
    const double bounded = std::isnan(term) ? 0 : std::clamp(term, -largest_term, largest_term);
    sums_[static_cast<std::size_t>(game) % group_count] += std::llround(bounded * steps_per_unit);
}

void GroupedSum::merge(const GroupedSum& other) {
    for (std::size_t group = 0; group < group_count; ++group) sums_[group] += other.sums_[group];
}

double GroupedSum::total() const {
    return static_cast<double>(std::accumulate(sums_.begin(), sums_.end(), Wide{})) /
           steps_per_unit;
}

std::array<double, group_count> GroupedSum::totals_without() const {
    const Wide all = std::accumulate(sums_.begin(), sums_.end(), Wide{});
    std::array<double, group_count> totals{};
    for (std::size_t group = 0; group < group_count; ++group) {
        totals[group] = static_cast<double>(all - sums_[group]) / steps_per_unit;
    }
    return totals;
}

std::uint64_t GroupedSum::groups() const {
    std::uint64_t bits = 0;
    for (std::size_t group = 0; group < group_count; ++group) {
        if (sums_[group] != 0) bits |= std::uint64_t{1} << group;
    }
    return bits;
}

Value GroupedSum::save() const {
    std::string text;
    for (const Wide part : sums_) text += fmt::format("{}{}", text.empty() ? "" : " ", part);
    return text;
}

GroupedSum GroupedSum::load(const Stored& stored) {
    const std::vector<std::string> words = split(stored.text(), ' ');
    constexpr std::string_view wanted = "64 whole numbers";
    if (words.size() != group_count) stored.reject(wanted);
    GroupedSum sum;
    for (std::size_t group = 0; group < group_count; ++group) {
        const bool negative = words[group].starts_with('-');
        const std::string digits = words[group].substr(negative ? 1 : 0);
        if (digits.empty() || digits.size() > 30) stored.reject(wanted);
        for (const char digit : digits) {
            if (digit < '0' || digit > '9') stored.reject(wanted);
            sum.sums_[group] = sum.sums_[group] * 10 + (negative ? '0' - digit : digit - '0');
        }
    }
    return sum;
}

} // namespace playproof::runs

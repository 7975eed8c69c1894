#include "playtest/exact_sum.hpp"

#include <cmath>

namespace playproof::playtest {
namespace {

constexpr int mantissa_bits = std::numeric_limits<double>::digits;
/// A wide number is stored as two of this many bits, which every JSON reader keeps exactly.
constexpr unsigned stored_half_bits = 52;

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

} // namespace playproof::playtest

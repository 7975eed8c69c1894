#include "runs/number_text.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::runs {

std::string bare_text(double value, FigureUnit unit) {
    const bool in_hundredths = unit == FigureUnit::share || unit == FigureUnit::points;
    const double size = std::abs(value) * (in_hundredths ? 100 : 1);
    std::string digits;
    if (in_hundredths) {
        // Only an exact 0 or 100 is shown as one.
        const double from_an_end = unit == FigureUnit::share ? std::min(size, 100 - size) : 1;
        digits = fmt::format("{:.{}f}", size,
                             from_an_end < 1e-9    ? 0
                             : from_an_end < 0.005 ? 3
                             : from_an_end < 0.051 ? 2
                                                   : 1);
    } else if (size >= 999.5 && size < 1e18) {
        digits = thousands(std::llround(size));
    } else {
        digits = fmt::format("{:.{}f}", size,
                             size >= 99.95 || size < 1e-9 ? 0
                             : size >= 9.995              ? 1
                                                          : 2);
    }
    const bool is_zero = digits.find_first_not_of("0.") == std::string::npos;
    const bool is_difference = unit == FigureUnit::points || unit == FigureUnit::change;
    const char* sign = is_zero ? "" : value < 0 ? "-" : is_difference ? "+" : "";
    return sign + digits + (unit == FigureUnit::share ? "%" : "");
}

std::string to_text(double value, FigureUnit unit) {
    return bare_text(value, unit) + (unit == FigureUnit::points ? " points" : "");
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

std::string about(double number) {
    const double size = std::abs(number);
    if (size >= 1e15) return fmt::format("{:.3g}", number);
    if (size >= 99.95 || number == std::floor(number)) return thousands(std::llround(number));
    if (size >= 0.995) return fmt::format("{:.1f}", number);
    return fmt::format("{:.2g}", number);
}

} // namespace playproof::runs

#pragma once

#include <cstdint>
#include <string>

// How the figures of many games are written, in findings and in reports.

namespace playproof::runs {

enum class FigureUnit : std::uint8_t {
    number,
    share,
    points, ///< a difference of two shares
    change, ///< a difference of two numbers
};

/// An estimate, to the places that its interval needs: "54.1%", "+3.2 points", "12.4" or "+0.52".
std::string to_text(double value, FigureUnit unit);
/// The same without the word "points".
std::string bare_text(double value, FigureUnit unit);

/// A counted share, briefly: "25%", "0.2%" or "0.03%". Never "0%" or "100%" unless that is exact.
std::string percent(double share);
/// A counted number, briefly: "52", "9.4", "1,204".
std::string about(double number);

} // namespace playproof::runs

#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace playproof {

/// A distance on paper.
class Length {
public:
    constexpr Length() = default;
    static constexpr Length from_pt(double points) { return Length(points); }
    static constexpr Length from_in(double inches) { return Length(inches * 72); }
    static constexpr Length from_mm(double millimetres) { return from_in(millimetres / 25.4); }

    constexpr double pt() const { return points_; }
    constexpr double in() const { return points_ / 72; }
    constexpr double mm() const { return in() * 25.4; }

    constexpr Length operator-() const { return Length(-points_); }
    constexpr Length operator+(Length other) const { return Length(points_ + other.points_); }
    constexpr Length operator-(Length other) const { return Length(points_ - other.points_); }
    constexpr Length operator*(double factor) const { return Length(points_ * factor); }
    constexpr Length operator/(double divisor) const { return Length(points_ / divisor); }
    constexpr double operator/(Length other) const { return points_ / other.points_; }
    constexpr Length& operator+=(Length other) { return *this = *this + other; }
    constexpr Length& operator-=(Length other) { return *this = *this - other; }
    constexpr auto operator<=>(const Length&) const = default;

private:
    constexpr explicit Length(double points) : points_(points) {}

    double points_ = 0;
};

constexpr Length operator*(double factor, Length length) { return length * factor; }

constexpr Length operator""_mm(long double n) { return Length::from_mm(static_cast<double>(n)); }
constexpr Length operator""_in(long double n) { return Length::from_in(static_cast<double>(n)); }
constexpr Length operator""_pt(long double n) { return Length::from_pt(static_cast<double>(n)); }
constexpr Length operator""_mm(unsigned long long n) { return 1.0_mm * static_cast<double>(n); }
constexpr Length operator""_in(unsigned long long n) { return 1.0_in * static_cast<double>(n); }
constexpr Length operator""_pt(unsigned long long n) { return 1.0_pt * static_cast<double>(n); }

/// y grows downwards.
struct Point {
    Length x, y;

    constexpr bool operator==(const Point&) const = default;
};

struct Size {
    Length width, height;

    constexpr Size turned() const { return {height, width}; }
    constexpr bool operator==(const Size&) const = default;
};

struct Rect {
    Length x, y, width, height;

    constexpr Length right() const { return x + width; }
    constexpr Length bottom() const { return y + height; }
    constexpr Size size() const { return {width, height}; }
    constexpr Point centre() const { return {x + width / 2, y + height / 2}; }
    /// A negative margin shrinks it.
    constexpr Rect grown(Length margin) const {
        return {x - margin, y - margin, width + margin * 2, height + margin * 2};
    }
    constexpr bool operator==(const Rect&) const = default;
};

/// "5mm", "0.5 cm", "2,5in" or "9pt", possibly negative. Only zero needs no unit.
std::optional<Length> parse_length(std::string_view text);
/// "63x88mm", "2.5in x 3.5in", or one length for a square. Both sides are above zero.
std::optional<Size> parse_size(std::string_view text);

/// "63.5 mm".
std::string to_text(Length length);
/// "63.5 x 88.9 mm".
std::string to_text(Size size);

} // namespace playproof

#include "base/units.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace playproof {
namespace {

struct Unit {
    std::string_view suffix;
    Length length;
};

constexpr std::array units{Unit{"mm", 1_mm}, Unit{"cm", 10_mm}, Unit{"in", 1_in}, Unit{"pt", 1_pt}};

// Far past any board, and well inside what Cairo's and Pango's fixed-point numbers hold.
constexpr Length longest_length = 100'000_mm;

const Unit* unit_of(std::string_view text) {
    for (const Unit& unit : units) {
        if (text.ends_with(unit.suffix)) return &unit;
    }
    return nullptr;
}

double tenths_of_mm(Length length) { return std::round(length.mm() * 10) / 10 + 0.0; }

} // namespace

std::optional<Length> parse_length(std::string_view text) {
    const std::string typed = replace_all(lower(trim(text)), ",", ".");
    const Unit* unit = unit_of(typed);
    if (!unit) return parse_number(typed) == 0.0 ? std::optional(Length()) : std::nullopt;
    const auto amount =
        parse_number(trim(std::string_view(typed).substr(0, typed.size() - unit->suffix.size())));
    if (!amount || unit->length * std::abs(*amount) > longest_length) return std::nullopt;
    return unit->length * *amount;
}

std::optional<Size> parse_size(std::string_view text) {
    const auto sides = split(replace_all(lower(trim(text)), "×", "x"), 'x');
    const Unit* last_unit = unit_of(sides.back());
    if (sides.size() > 2 || !last_unit) return std::nullopt;
    std::string first(trim(sides.front()));
    if (!unit_of(first)) first += last_unit->suffix;
    const auto width = parse_length(first);
    const auto height = parse_length(sides.back());
    if (!width || !height || *width <= Length() || *height <= Length()) return std::nullopt;
    return Size{*width, *height};
}

std::string to_text(Length length) { return fmt::format("{:g} mm", tenths_of_mm(length)); }

std::string to_text(Size size) {
    return fmt::format("{:g} x {}", tenths_of_mm(size.width), to_text(size.height));
}

} // namespace playproof

#include "face/colour.hpp"

#include "base/text.hpp"

#include <fmt/compile.h>
#include <pango/pango.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace playproof::face {
namespace {

std::optional<Colour> parse_hex_colour(std::string_view digits) {
    std::string full;
    for (const char digit : digits) full.append(digits.size() <= 4 ? 2 : 1, digit);
    if (full.size() == 6) full += "ff";
    unsigned number = 0;
    const char* end = full.data() + full.size();
    if (full.size() != 8 || std::from_chars(full.data(), end, number, 16).ptr != end) return {};
    Colour colour = Colour::rgb(number >> 8U);
    colour.alpha = (number & 255U) / 255.0;
    return colour;
}

} // namespace

std::string Colour::to_text() const {
    const auto byte = [](double part) { return std::lround(part * 255); };
    std::string text =
        fmt::format(FMT_COMPILE("#{:02x}{:02x}{:02x}"), byte(red), byte(green), byte(blue));
    return alpha < 1 ? text + fmt::format("{:02x}", byte(alpha)) : text;
}

double Colour::luminance() const {
    const auto linear = [](double part) {
        return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

std::optional<Colour> parse_colour(std::string_view text) {
    text = trim(text);
    if (text.starts_with('#')) return parse_hex_colour(text.substr(1));
    const std::string name = lower(text);
    if (name == "none" || name == "transparent") return Colour{1, 1, 1, 0};
    // Pango serves here only as the table of CSS's colour names.
    PangoColor found;
    if (!pango_color_parse(&found, name.c_str())) return std::nullopt;
    return Colour{found.red / 65535.0, found.green / 65535.0, found.blue / 65535.0};
}

Colour mix(Colour from, Colour to, double amount) {
    const double share = amount > 0 ? std::min(amount, 1.0) : 0.0;
    return {std::lerp(from.red, to.red, share), std::lerp(from.green, to.green, share),
            std::lerp(from.blue, to.blue, share), std::lerp(from.alpha, to.alpha, share)};
}

double contrast(Colour a, Colour b) {
    const double ratio = (a.luminance() + 0.05) / (b.luminance() + 0.05);
    return std::max(ratio, 1 / ratio);
}

Colour Brush::average() const {
    Colour mean{1, 1, 1, 0};
    double count = 0;
    for (const Stop& stop : stops) mean = mix(mean, stop.colour, 1 / ++count);
    return mean;
}

} // namespace playproof::face

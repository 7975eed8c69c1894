#pragma once

#include "base/units.hpp"

#include <memory>
#include <vector>

namespace playproof::face {

/// sRGB; each part is 0 to 1.
struct Colour {
    double red = 0, green = 0, blue = 0, alpha = 1;

    /// From 0xRRGGBB.
    static constexpr Colour rgb(unsigned hex) {
        return {(hex >> 16U & 255U) / 255.0, (hex >> 8U & 255U) / 255.0, (hex & 255U) / 255.0};
    }

    /// "#rrggbb", with two more digits unless it is opaque.
    std::string to_text() const;
    /// As WCAG defines it.
    double luminance() const;
    bool operator==(const Colour&) const = default;
};

constexpr Colour black{0, 0, 0};
constexpr Colour white{1, 1, 1};

/// "#rgb", "#rrggbb", either with alpha, a CSS name, or "none".
std::optional<Colour> parse_colour(std::string_view text);
/// `from` at 0, `to` at 1.
Colour mix(Colour from, Colour to, double amount);
/// WCAG's ratio, 1 to 21.
double contrast(Colour a, Colour b);

struct Picture;

/// Nothing, one colour, a gradient or a texture.
struct Brush {
    struct Stop {
        double at = 0;
        Colour colour;
    };

    std::vector<Stop> stops;
    /// A gradient's ends. A radial one has its centre at `from`, and `to` is the corner of the
    /// box round its outer ellipse.
    Point from, to;
    bool radial = false;
    /// Repeats, with one tile from `from` to `to`. The one stop is then a grey that stands for it.
    std::shared_ptr<const Picture> texture;

    Brush() = default;
    Brush(Colour colour) {
        if (colour.alpha > 0) stops.push_back({0, colour});
    }

    bool empty() const { return stops.empty(); }
    Colour average() const;
};

} // namespace playproof::face

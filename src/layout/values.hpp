#pragma once

#include "base/value.hpp"
#include "face/face.hpp"

#include <array>

/// The forms that a layout's values take. Each reader gives nothing for a value of another form.
namespace playproof::layout {

using namespace face;

/// A length, part of which may be a share of something else: "50% - 3mm".
struct RelativeLength {
    enum class Anchor : std::uint8_t { parent, bleed, trim, safe };

    Length fixed;
    double share = 0;
    Anchor anchor = Anchor::parent;

    Length of(Length whole) const { return fixed + whole * share; }
};

/// What a box says about one direction.
struct Extent {
    std::optional<RelativeLength> start, end, size, centre;

    bool is_placed() const { return start || end || centre; }
    bool is_sized() const { return size || (start && end); }
};

struct Box {
    Extent across, down;

    bool is_placed() const { return across.is_placed() || down.is_placed(); }
};

/// A size that may shrink.
struct SizeRange {
    Length max, min;

    /// `shrink` runs from 0 for the largest to 1 for the smallest.
    Length at(double shrink) const { return max + (min - max) * shrink; }
};

/// A brush whose place is not known yet.
struct Paint {
    Brush brush;
    double angle = 90;
    std::optional<RelativeLength> tile; ///< the width of one repeat of a texture

    Brush over(const Rect& box) const;
};

/// Clockwise from the top, or from the top left corner.
using Sides = std::array<RelativeLength, 4>;

std::optional<double> read_number(const Value& value);
std::optional<RelativeLength> read_length(const Value& value);
/// A measure, "bleed", "trim" or "safe".
std::optional<RelativeLength> read_edge(const Value& value);
std::optional<std::vector<RelativeLength>> read_lengths(const Value& value);
std::optional<Sides> read_sides(const Value& value);
std::optional<Box> read_box(const Value& value);
/// `%` is of `whole`.
std::optional<SizeRange> read_size_range(const Value& value, Length whole);
std::optional<Colour> read_colour(const Value& value);
/// A texture is left for `Attributes::paint` to read.
std::optional<Paint> read_paint(const Value& value);
/// `true`, a colour, or a table of what differs from `usual`. `false` gives a clear one.
std::optional<Halo> read_halo(const Value& value, Halo usual);
/// A length from 0 to 25 mm.
std::optional<Length> read_blur(const Value& value);
/// "30% 40%", "top left" or a list of two: shares of a picture's width and height.
std::optional<std::array<double, 2>> read_focus(const Value& value);
/// "150%" or 1.5.
std::optional<double> read_zoom(const Value& value);
std::optional<std::vector<std::pair<Colour, Colour>>> read_recolouring(const Value& value);
/// "onum, ss01" or a list, as OpenType's tags. A "-" before one turns it off.
std::optional<std::vector<std::string>> read_features(const Value& value);
std::optional<std::vector<std::array<RelativeLength, 2>>> read_points(const Value& value);

/// One value alone is a list of one.
Value::List as_list(const Value& value);
/// All but nothing, false and blank text.
bool is_true(const Value& value);

} // namespace playproof::layout

#include "base/units.hpp"
#include "face/colour.hpp"
#include "face/geometry.hpp"
#include "fuzzer.hpp"
#include "layout/values.hpp"

#include <cmath>

/// Lengths, and the other small notations of a layout.
void playproof::fuzz(std::string_view input) {
    if (const auto length = parse_length(input)) {
        expect(std::isfinite(length->pt()), "a length is finite");
        const auto again = parse_length(to_text(*length));
        expect(again && std::abs((*again - *length).mm()) < 0.6, "a length reads back");
    }
    if (const auto size = parse_size(input)) {
        expect(size->width > Length() && size->height > Length(), "a size is above zero");
    }
    layout::read_edge(Value(input));
    face::parse_colour(input);
    layout::parse_svg_path(input);
}

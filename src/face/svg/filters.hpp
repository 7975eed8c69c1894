#pragma once

#include "face/svg/document.hpp"

namespace playproof::face {

/// What an SVG's filters and masks cost to draw. Work is in steps of about a nanosecond.
struct FilterCost {
    double layers = 0;         ///< each is an image as large as the whole picture
    double per_pixel = 0;      ///< the work for each pixel of the picture
    double per_cubed_side = 0; ///< and that of kernels, which widen with the resolution
    double widest_radius = 0;  ///< of one `feMorphology`, as a share of the longer side
    double proportion = 1;     ///< the shorter side over the longer

    /// With that many pixels along the longer side.
    double work(double side) const;
    /// The pixels along the longer side to draw them with, if `wanted` would be too slow.
    /// `sharp` is the fewest that still look sharp.
    double affordable_side(double wanted, double sharp) const;
    /// Whether they would be slow even at half the resolution that a card needs.
    bool is_too_high() const;
    /// Whether a card would not get the resolution that it needs.
    bool is_high() const;
};

/// Replaces the primitives that librsvg lacks, or draws wrongly or slowly, with ones that it draws
/// well. `unit` is the share of the picture's longer side that one of the filter's units covers.
void rewrite_filter(SvgDocument& document, SvgNode& filter, double unit);
/// Adds one use of a filter, over that share of the picture's area.
void add_filter_cost(const SvgNode& filter, double unit, double share, FilterCost& cost);

} // namespace playproof::face

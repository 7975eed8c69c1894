#pragma once

#include "render/painter.hpp"

namespace playproof::render {

struct RasterOptions {
    double dpi = 300;
    Length bleed;
    /// Leaves all outside the outline clear. Otherwise the image is an opaque rectangle.
    bool cut_out = false;
    Length corner_radius; ///< with `cut_out`
    /// The face is a page: low ink and guides apply only to the faces on it.
    bool is_page = false;
};

/// The face on white, centred in the nearest whole number of pixels. Throws a Failure past
/// `face::most_pixels`.
Surface rasterise(Painter& painter, const face::Face& face, const RasterOptions& options = {});

/// A Cairo image surface as a PNG file that records `dpi`. The same pixels give the same bytes.
std::string encode_png(cairo_surface_t* image, double dpi);

/// Its rows as an RGB PNG holds them before they are deflated. Transparency is ignored.
std::string filtered_colours(cairo_surface_t* image);
/// One of Cairo's pixels, with its colour no longer multiplied by its alpha.
std::uint32_t without_premultiplication(std::uint32_t pixel);

/// `rasterise` and `encode_png` in one.
std::string png_of(Painter& painter, const face::Face& face, const RasterOptions& options);

} // namespace playproof::render

#pragma once

#include "face/picture.hpp"
#include "render/cairo.hpp"

#include <optional>
#include <span>

namespace playproof::pdf {

/// Pixels as PDF stores them: a whole JPEG file, or deflated rows with PNG's own filters.
struct ImageData {
    bool is_jpeg = false;
    std::size_t width = 0, height = 0;
    int bits = 8;        ///< for each channel
    int channels = 3;    ///< of `colour`: 1 or 3
    std::string palette; ///< RGB triples; empty unless `colour` holds indices
    std::string colour;
    std::string alpha;      ///< never a JPEG; empty for an opaque picture
    bool is_smooth = false; ///< asks a viewer to interpolate it
    /// The part of the picture that it holds, where the whole is a square of side one.
    std::optional<cairo_rectangle_t> part;

    std::size_t size() const { return colour.size() + alpha.size(); }
};

/// The file's own data, which is far quicker than decoding it. Nothing unless it is plain sRGB, and
/// either an 8-bit JPEG or a PNG that is not interlaced and has no colour that stands for clear.
std::optional<ImageData> passed_through(const face::Picture& picture, const std::string& bytes);

struct JpegSettings {
    int quality = 0;
    bool halves_colour = false; ///< stores colour at half the resolution of brightness
};

/// A Cairo image, which is spoilt by it. Without `jpeg` nothing is lost.
ImageData encoded(render::Surface image, std::optional<JpegSettings> jpeg);

/// An image's pixels, row after row.
std::span<std::uint32_t> pixels_of(cairo_surface_t* image);
/// That part of the image as it would be at `width` by `height` pixels.
render::Surface resampled(cairo_surface_t* image, int width, int height,
                          const cairo_rectangle_int_t& part);

} // namespace playproof::pdf

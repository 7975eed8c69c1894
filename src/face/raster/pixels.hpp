#pragma once

#include "face/raster/format.hpp"

namespace playproof::face {

struct PixelRequest {
    /// The picture may come out smaller, down to this many times its size.
    double needed = 1;
    Picture::Plates plates = Picture::Plates::none;
    bool is_premultiplied = true;
};

/// Fills the store with 0xAARRGGBB in sRGB, the way up the picture is stored. The header must be
/// within the limits. Throws a RasterFault.
void decode_pixels(const RasterFormat& format, std::string_view bytes, const PixelRequest& request,
                   const PixelStore& store);

/// The same pixels, turned by that Exif orientation, as a PNG file.
std::string upright_png(const RasterFormat& format, std::string_view bytes, int orientation);

} // namespace playproof::face

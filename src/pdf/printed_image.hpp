#pragma once

#include "pdf/image_data.hpp"
#include "render/pictures.hpp"

namespace playproof::pdf {

struct PictureLimits {
    double max_dpi = 600;
    /// Gives up some of the pictures' quality for a much smaller file.
    bool small = false;
};

/// The picture with no more pixels than printing it in that way needs, and never with more than it
/// had. Any thread may call it. Throws a Failure if the picture cannot be read.
ImageData printed_image(const face::Picture& picture, const render::PictureUse& use,
                        const PictureLimits& limits);

} // namespace playproof::pdf

#pragma once

#include "layout/compose/block.hpp"

namespace playproof::layout {

/// The SVG that gives the component its outline, laid so that the two meet, and mirrored on a back.
/// Null unless the image is of that file, and has the whole face for its box.
std::unique_ptr<Content> outline_art(const Attributes& attributes, const Traced& file,
                                     const PicturePtr& picture);

} // namespace playproof::layout

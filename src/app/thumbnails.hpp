#pragma once

#include "layout/composer.hpp"

namespace playproof::app {

/// A small PNG file of each face, whose longest side has that many pixels. One that cannot be drawn
/// is empty: that is for preflight to report.
std::vector<std::string> draw_thumbnails(const std::vector<layout::FaceRequest>& faces,
                                         double longest_side, layout::Composer& composer, int jobs);

} // namespace playproof::app

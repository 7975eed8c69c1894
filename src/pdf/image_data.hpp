#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace playproof::pdf {

/// Pixels as PDF stores them: a whole JPEG file, or deflated rows with PNG's own filters.
struct ImageData {
    bool is_jpeg = false;
    int width = 0, height = 0;
    int bits = 8;        ///< for each channel
    int channels = 3;    ///< of `colour`: 1 or 3
    std::string palette; ///< RGB triples; empty unless `colour` holds indices
    std::string colour;
    std::string alpha; ///< empty for an opaque picture
};

/// Without alpha, the file's data is taken as it is. Nothing for the kinds that have to be
/// decoded: interlaced, or with a colour that stands for clear. Also nothing if it is damaged.
std::optional<ImageData> png_data(std::string_view file);
/// Nothing unless it is an 8-bit grey or RGB picture, baseline or progressive.
std::optional<ImageData> jpeg_data(std::string file);

} // namespace playproof::pdf

#pragma once

#include "face/picture.hpp"

#include <optional>

namespace playproof::face {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

/// What a PNG or JPEG file says of itself. It points into the file's bytes, and decodes no pixels.
struct RasterFile {
    Picture::Format format = Picture::Format::png;
    std::size_t width = 0, height = 0; ///< the way up that it is stored
    int bits = 0;                      ///< for each channel
    int channels = 0;                  ///< of colour, without alpha; 0 if unknown
    int orientation = 1;               ///< as Exif numbers it
    bool is_truncated = true, is_damaged = false;

    // The rest is of a PNG.
    bool has_alpha = false, is_indexed = false, is_interlaced = false;
    bool has_clear_colour = false; ///< a colour that stands for transparent
    std::string_view palette;      ///< RGB triples
    /// The chunks that a decoder needs, each as its name, data and checksum.
    std::vector<std::string_view> chunks;

    /// A PNG's rows, still filtered and deflated. It stops once it has `enough` bytes.
    std::string packed_rows(std::size_t enough = SIZE_MAX) const;
    /// "truncated" or "damaged", or null for a sound file.
    const char* fault() const;
};

/// Nothing for a file of another kind.
std::optional<RasterFile> parse_raster_file(std::string_view bytes);

} // namespace playproof::face

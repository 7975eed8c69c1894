#pragma once

#include "face/picture.hpp"

#include <optional>

namespace playproof::face {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
constexpr std::string_view jpeg_signature = "\xFF\xD8\xFF";

/// What a PNG or JPEG file says of itself. It points into the file's bytes, and decodes no pixels.
struct RasterFile {
    Picture::Format format = Picture::Format::png;
    std::size_t width = 0, height = 0; ///< the way up that it is stored
    int bits = 0;                      ///< for each channel
    int channels = 0;                  ///< of colour, without alpha; 0 if unknown

    // The rest is of a PNG.
    bool is_truncated = true;
    bool has_alpha = false, is_indexed = false, is_interlaced = false;
    bool has_clear_colour = false; ///< a colour that stands for transparent
    std::string_view palette;      ///< RGB triples
    /// The chunks that a decoder needs, and the others, each as its name, data and checksum.
    std::vector<std::string_view> chunks, optional_chunks;

    /// A PNG's rows, still filtered and deflated.
    std::string packed_rows() const;
};

RasterFile parse_png(std::string_view bytes);
/// It has no size if its header is not of the common kind that PDF stores.
RasterFile parse_jpeg(std::string_view bytes);
/// Nothing for a file of another kind.
std::optional<RasterFile> parse_raster_file(std::string_view bytes);

} // namespace playproof::face

#pragma once

// Pictures made of pixels. Each format has a file here, which hands over samples as they are
// stored. `pixels.hpp` turns those into sRGB, in the same way for every format and every output.

#include "face/picture.hpp"

#include <stdexcept>

namespace playproof::face {

constexpr std::size_t largest_picture_file = std::size_t{512} << 20U;

enum class ColourModel : std::uint8_t { grey, rgb, cmyk, lab };

constexpr std::size_t channels_of(ColourModel model) {
    if (model == ColourModel::grey) return 1;
    return model == ColourModel::cmyk ? 4 : 3;
}

/// What a file says of itself, before any memory is spent on its pixels.
struct RasterHeader {
    std::size_t width = 0, height = 0; ///< the way up that it is stored
    int orientation = 1;               ///< as Exif numbers it
    double dpi = 0;                    ///< zero if it states none
    ColourModel model = ColourModel::rgb;
    std::string profile;            ///< in ICC's format; empty if there is none
    bool is_profile_broken = false; ///< there is one, but it cannot be taken out of the file
    bool suits_pdf = false;         ///< PDF stores samples in the same way
};

/// How the samples lie in memory: each pixel's channels, and then its alpha if it has any. They are
/// not premultiplied, and in CMYK zero is no ink.
struct SampleLayout {
    std::size_t width = 0, height = 0;
    bool has_alpha = false;
    bool is_16_bit = false; ///< in this machine's byte order
};

/// Some pixels of one row. An interlaced picture gives them `step` apart.
struct PixelRun {
    std::size_t x = 0, y = 0, count = 0, step = 1;
};

/// Takes a picture's samples in any order. This one drops them, which serves to look for damage.
class SampleSink {
public:
    virtual ~SampleSink() = default;
    virtual void start(const SampleLayout& /*layout*/) {}
    virtual void put(const PixelRun& /*run*/, const void* /*samples*/) {}
};

/// Why a file cannot be read. Its text is the reason in detail, and may be empty.
struct RasterFault : std::runtime_error {
    enum class Kind : std::uint8_t { damaged, truncated, unsupported };

    explicit RasterFault(Kind what, const std::string& detail = {})
        : std::runtime_error(detail), kind(what) {}

    Kind kind;
};

/// All but `recognises` throw a RasterFault. The caller holds the header to the limits on pixels
/// before it calls `verify` or `read`.
struct RasterFormat {
    Picture::Format format;
    const char* name;
    bool (*recognises)(std::string_view bytes);
    RasterHeader (*header)(std::string_view bytes);
    /// Goes through the whole file for damage, at the least cost.
    void (*verify)(std::string_view bytes);
    /// The picture may come out smaller, down to `needed` times its size.
    void (*read)(std::string_view bytes, double needed, SampleSink& sink);
};

extern const RasterFormat png_format, jpeg_format, webp_format, tiff_format, gif_format;

/// By the content alone. Null for anything else.
const RasterFormat* raster_format_of(std::string_view bytes);

/// Zero past the end.
std::uint32_t number_at(std::string_view bytes, std::size_t at, std::size_t width,
                        bool big_endian = true);
/// From a block of Exif data, with or without the "Exif" before it. 1 if it gives none.
int exif_orientation(std::string_view exif);
/// Likewise, and zero if it gives none. A TIFF file is such a block.
double exif_resolution(std::string_view exif);

} // namespace playproof::face

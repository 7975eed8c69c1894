#include "face/raster/format.hpp"

namespace playproof::face {

const RasterFormat* raster_format_of(std::string_view bytes) {
    for (const RasterFormat* format :
         {&png_format, &jpeg_format, &webp_format, &tiff_format, &gif_format}) {
        if (format->recognises(bytes)) return format;
    }
    return nullptr;
}

std::uint32_t number_at(std::string_view bytes, std::size_t at, std::size_t width,
                        bool big_endian) {
    if (at > bytes.size() || width > bytes.size() - at) return 0;
    std::uint32_t number = 0;
    for (std::size_t index = 0; index < width; ++index) {
        const char byte = bytes[at + (big_endian ? index : width - 1 - index)];
        number = number << 8U | static_cast<unsigned char>(byte);
    }
    return number;
}

namespace {

/// The value of a tag of the first directory that is one number, whole or a fraction.
std::optional<double> exif_number(std::string_view exif, std::uint32_t tag) {
    constexpr std::uint32_t long_type = 4, fraction_type = 5;
    if (exif.starts_with("Exif") && exif.size() > 6) exif.remove_prefix(6);
    const auto number = [&](std::size_t at, std::size_t width) {
        return number_at(exif, at, width, exif.starts_with("MM"));
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t index = 0; index < number(directory, 2); ++index) {
        const std::size_t entry = directory + 2 + 12 * index;
        if (number(entry, 2) != tag) continue;
        const std::uint32_t type = number(entry + 2, 2);
        if (type != fraction_type) return number(entry + 8, type == long_type ? 4 : 2);
        const std::size_t at = number(entry + 8, 4);
        if (number(at + 4, 4) != 0) return 1.0 * number(at, 4) / number(at + 4, 4);
    }
    return std::nullopt;
}

} // namespace

int exif_orientation(std::string_view exif) {
    constexpr std::uint32_t orientation_tag = 0x0112;
    const double orientation = exif_number(exif, orientation_tag).value_or(1);
    return orientation >= 1 && orientation <= 8 ? static_cast<int>(orientation) : 1;
}

double exif_resolution(std::string_view exif) {
    constexpr std::uint32_t resolution_tag = 0x011A, unit_tag = 0x0128;
    constexpr double inch = 2, centimetre = 3;
    const double unit = exif_number(exif, unit_tag).value_or(inch);
    return exif_number(exif, resolution_tag).value_or(0) * (unit == inch         ? 1
                                                            : unit == centimetre ? 2.54
                                                                                 : 0);
}

} // namespace playproof::face

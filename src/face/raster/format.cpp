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

int exif_orientation(std::string_view exif) {
    constexpr std::uint32_t orientation_tag = 0x0112;
    constexpr std::uint32_t long_type = 4;
    if (exif.starts_with("Exif") && exif.size() > 6) exif.remove_prefix(6);
    const bool big_endian = exif.starts_with("MM");
    const std::size_t directory = number_at(exif, 4, 4, big_endian);
    const std::size_t entries = number_at(exif, directory, 2, big_endian);
    for (std::size_t index = 0; index < entries; ++index) {
        const std::size_t entry = directory + 2 + 12 * index;
        if (number_at(exif, entry, 2, big_endian) != orientation_tag) continue;
        const bool is_long = number_at(exif, entry + 2, 2, big_endian) == long_type;
        const std::uint32_t orientation = number_at(exif, entry + 8, is_long ? 4 : 2, big_endian);
        if (orientation >= 1 && orientation <= 8) return static_cast<int>(orientation);
    }
    return 1;
}

} // namespace playproof::face

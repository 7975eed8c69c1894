#include "pdf/image_data.hpp"

#include "pdf/deflate.hpp"

#include <cstdint>

namespace playproof::pdf {
namespace {

constexpr unsigned has_palette = 1, has_colour = 2, has_alpha = 4;

std::uint32_t big_endian(std::string_view bytes, std::size_t at) {
    std::uint32_t number = 0;
    for (const char byte : bytes.substr(at, 4)) {
        number = number << 8U | static_cast<unsigned char>(byte);
    }
    return number;
}

/// A filter only ever refers to the same channel of other pixels, so the channels can be parted
/// while they are still filtered.
bool split_off_alpha(ImageData& png) {
    const auto sample = static_cast<std::size_t>(png.bits / 8);
    const std::size_t colour_bytes = sample * static_cast<std::size_t>(png.channels);
    const auto width = static_cast<std::size_t>(png.width);
    const auto height = static_cast<std::size_t>(png.height);
    const auto rows = inflated(png.colour, height * (1 + width * (colour_bytes + sample)));
    if (!rows) return false;
    std::string colour(height * (1 + width * colour_bytes), '\0');
    std::string alpha(height * (1 + width * sample), '\0');
    const char* from = rows->data();
    char* to_colour = colour.data();
    char* to_alpha = alpha.data();
    for (std::size_t y = 0; y < height; ++y) {
        *to_colour++ = *to_alpha++ = *from++;
        for (std::size_t x = 0; x < width; ++x) {
            for (std::size_t byte = 0; byte < colour_bytes; ++byte) *to_colour++ = *from++;
            for (std::size_t byte = 0; byte < sample; ++byte) *to_alpha++ = *from++;
        }
    }
    png.colour = deflated(colour);
    png.alpha = deflated(alpha);
    return true;
}

} // namespace

std::optional<ImageData> png_data(std::string_view file) {
    constexpr std::size_t signature = 8, framing = 12, header_size = 13;
    ImageData png;
    unsigned type = 0;
    for (std::size_t at = signature; at + framing <= file.size();) {
        const std::size_t size = big_endian(file, at);
        const std::string_view name = file.substr(at + 4, 4);
        const std::string_view data = file.substr(at + 8, size);
        if (data.size() != size || name == "tRNS") return std::nullopt;
        if (name == "IEND") break;
        if (name == "IHDR") {
            const bool interlaced = size != header_size || data[12] != 0;
            if (interlaced) return std::nullopt;
            png.width = static_cast<int>(big_endian(data, 0));
            png.height = static_cast<int>(big_endian(data, 4));
            png.bits = static_cast<unsigned char>(data[8]);
            type = static_cast<unsigned char>(data[9]);
            png.channels = (type & has_colour) != 0 && (type & has_palette) == 0 ? 3 : 1;
            png.colour.reserve(file.size());
        }
        if (name == "PLTE" && (type & has_palette) != 0) png.palette = data;
        if (name == "IDAT") png.colour += data;
        at += framing + size;
    }
    if (png.width <= 0 || png.height <= 0 || png.colour.empty()) return std::nullopt;
    if ((type & has_palette) != 0 && png.palette.empty()) return std::nullopt;
    if ((type & has_alpha) != 0 && (png.bits < 8 || !split_off_alpha(png))) return std::nullopt;
    return png;
}

std::optional<ImageData> jpeg_data(std::string file) {
    constexpr unsigned baseline = 0xC0, progressive = 0xC2, start_of_scan = 0xDA;
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(file[at]); };
    const auto pair = [&](std::size_t at) { return byte(at) * 256 + byte(at + 1); };
    for (std::size_t at = 2; at + 10 <= file.size() && byte(at) == 0xFF; at += 2 + pair(at + 2)) {
        if (byte(at + 1) == start_of_scan) break;
        if (byte(at + 1) < baseline || byte(at + 1) > progressive) continue;
        ImageData jpeg{.is_jpeg = true,
                       .width = pair(at + 7),
                       .height = pair(at + 5),
                       .bits = byte(at + 4),
                       .channels = byte(at + 9)};
        if (jpeg.bits != 8 || jpeg.height == 0 || (jpeg.channels != 1 && jpeg.channels != 3)) break;
        jpeg.colour = std::move(file);
        return jpeg;
    }
    return std::nullopt;
}

} // namespace playproof::pdf

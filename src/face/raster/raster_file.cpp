#include "face/raster/raster_file.hpp"

#include "face/raster/format.hpp"

#include <array>

namespace playproof::face {

RasterFile parse_png(std::string_view bytes) {
    RasterFile png;
    for (std::size_t at = png_signature.size(); png.is_truncated && at + 12 <= bytes.size();) {
        const std::size_t length = number_at(bytes, at, 4);
        if (length > bytes.size() - at - 12) break;
        const std::string_view name = bytes.substr(at + 4, 4);
        const std::string_view data = bytes.substr(at + 8, length);
        if (name == "IHDR") {
            constexpr std::array channels{1, 0, 3, 1, 1, 0, 3, 0};
            const unsigned type = number_at(data, 9, 1) % 8;
            png.width = number_at(data, 0, 4);
            png.height = number_at(data, 4, 4);
            png.bits = static_cast<int>(number_at(data, 8, 1));
            png.channels = channels[type];
            png.is_indexed = type == 3;
            png.has_alpha = type == 4 || type == 6;
            png.is_interlaced = number_at(data, 12, 1) != 0;
        }
        if (name == "PLTE" && png.is_indexed) png.palette = data;
        if (name == "tRNS") png.has_clear_colour = true;
        if (name == "IEND") png.is_truncated = false;
        const bool is_needed = (name.front() & 0x20) == 0;
        (is_needed ? png.chunks : png.optional_chunks).push_back(bytes.substr(at + 4, length + 8));
        at += length + 12;
    }
    return png;
}

RasterFile parse_jpeg(std::string_view bytes) {
    RasterFile jpeg{.format = Picture::Format::jpeg};
    for (std::size_t at = 2; at + 4 <= bytes.size();) {
        const unsigned marker = number_at(bytes, at, 2);
        if (marker == 0xFFFF) {
            ++at;
            continue;
        }
        const std::size_t length = number_at(bytes, at + 2, 2);
        if (marker < 0xFF00 || length < 2) return {.format = Picture::Format::jpeg};
        const std::string_view segment = bytes.substr(at + 4, length - 2);
        if (marker >= 0xFFC0 && marker <= 0xFFC2) {
            jpeg.bits = static_cast<int>(number_at(segment, 0, 1));
            jpeg.height = number_at(segment, 1, 2);
            jpeg.width = number_at(segment, 3, 2);
            jpeg.channels = static_cast<int>(number_at(segment, 5, 1));
        } else if (marker == 0xFFDA) {
            break;
        }
        at += length + 2;
    }
    return jpeg;
}

std::string RasterFile::packed_rows() const {
    std::size_t size = 0;
    for (const std::string_view chunk : chunks) size += chunk.size();
    std::string packed;
    packed.reserve(size);
    for (const std::string_view chunk : chunks) {
        if (chunk.starts_with("IDAT")) packed += chunk.substr(4, chunk.size() - 8);
    }
    return packed;
}

std::optional<RasterFile> parse_raster_file(std::string_view bytes) {
    if (bytes.starts_with(png_signature)) return parse_png(bytes);
    if (bytes.starts_with(jpeg_signature)) return parse_jpeg(bytes);
    return std::nullopt;
}

} // namespace playproof::face

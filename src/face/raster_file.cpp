#include "face/raster_file.hpp"
#include "base/deflate.hpp"

#include <algorithm>
#include <array>

namespace playproof::face {
namespace {

/// Zero past the end.
std::uint32_t number_at(std::string_view bytes, std::size_t at, std::size_t width,
                        bool big_endian = true) {
    if (at > bytes.size() || width > bytes.size() - at) return 0;
    std::uint32_t number = 0;
    for (std::size_t index = 0; index < width; ++index) {
        const char byte = bytes[at + (big_endian ? index : width - 1 - index)];
        number = number << 8U | static_cast<unsigned char>(byte);
    }
    return number;
}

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
        if ((name.front() & 0x20) == 0) png.chunks.push_back(bytes.substr(at + 4, length + 8));
        at += length + 12;
    }
    return png;
}

int exif_orientation(std::string_view tiff) {
    const bool big_endian = tiff.starts_with("MM");
    const std::size_t directory = number_at(tiff, 4, 4, big_endian);
    const std::size_t entries = number_at(tiff, directory, 2, big_endian);
    for (std::size_t index = 0; index < entries; ++index) {
        const std::size_t entry = directory + 2 + 12 * index;
        if (number_at(tiff, entry, 2, big_endian) != 0x0112) continue;
        const auto orientation = static_cast<int>(number_at(tiff, entry + 8, 2, big_endian));
        if (orientation >= 1 && orientation <= 8) return orientation;
    }
    return 1;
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
        jpeg.is_damaged = marker < 0xFF00 || length < 2;
        if (jpeg.is_damaged) break;
        const std::string_view segment = bytes.substr(at + 4, length - 2);
        if (marker == 0xFFE1 && segment.starts_with("Exif") && segment.size() > 6) {
            jpeg.orientation = exif_orientation(segment.substr(6));
        } else if (marker >= 0xFFC0 && marker <= 0xFFC2) {
            jpeg.bits = static_cast<int>(number_at(segment, 0, 1));
            jpeg.height = number_at(segment, 1, 2);
            jpeg.width = number_at(segment, 3, 2);
            jpeg.channels = static_cast<int>(number_at(segment, 5, 1));
        } else if (marker == 0xFFDA) {
            jpeg.is_truncated = bytes.find("\xFF\xD9", at) == std::string_view::npos;
            break;
        }
        at += length + 2;
    }
    return jpeg;
}

bool matches_its_checksum(std::string_view chunk) {
    return crc32_of(chunk.substr(0, chunk.size() - 4)) == number_at(chunk, chunk.size() - 4, 4);
}

/// Unpacks only the start of the pixels, which is all of a small picture: the checksums vouch for
/// the rest, and unpacking it would take longer than printing the deck.
bool starts_soundly(const RasterFile& png) {
    constexpr std::size_t tried = std::size_t{96} * 1024;
    const int bits_a_pixel = png.bits * (png.channels + (png.has_alpha ? 1 : 0));
    const double least_size = static_cast<double>(png.width * png.height) * bits_a_pixel / 8;
    const std::size_t size = inflated_size(png.packed_rows(2 * tried), tried);
    return least_size > 0 && static_cast<double>(size) >= least_size;
}

} // namespace

std::string RasterFile::packed_rows(std::size_t enough) const {
    std::size_t size = 0;
    for (const std::string_view chunk : chunks) size += chunk.size();
    std::string packed;
    packed.reserve(std::min(size, enough));
    for (const std::string_view chunk : chunks) {
        if (chunk.starts_with("IDAT") && packed.size() < enough)
            packed += chunk.substr(4, chunk.size() - 8);
    }
    return packed;
}

const char* RasterFile::fault() const {
    if (is_damaged || !std::ranges::all_of(chunks, matches_its_checksum)) return "damaged";
    if (is_truncated) return "truncated";
    const bool is_sound =
        format == Picture::Format::png ? starts_soundly(*this) : width * height > 0;
    return is_sound ? nullptr : "damaged";
}

std::optional<RasterFile> parse_raster_file(std::string_view bytes) {
    if (bytes.starts_with(png_signature)) return parse_png(bytes);
    if (bytes.starts_with("\xFF\xD8\xFF")) return parse_jpeg(bytes);
    return std::nullopt;
}

} // namespace playproof::face

#include "face/picture.hpp"

#include "base/diagnostic.hpp"
#include "base/fingerprint.hpp"
#include "base/owned.hpp"
#include "base/read_file.hpp"
#include "base/text.hpp"
#include "face/svg.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <array>

namespace playproof::face {
namespace {

constexpr std::size_t largest_picture_file = 512 * mebibyte;
constexpr std::size_t pixel_bytes_tried = 96 * 1024;
constexpr int longest_side = 32'767; // of a Cairo image
constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
constexpr const char* save_again = "copy or export the picture again";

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

std::uint32_t checksum(std::string_view bytes) {
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

/// Checksums are many times faster than hashing each byte of a large file.
std::uint64_t content_fingerprint(std::string_view bytes) {
    return Fingerprint()
        .add(checksum(bytes))
        .add(libdeflate_adler32(1, bytes.data(), bytes.size()))
        .add(bytes.size())
        .number();
}

/// Unpacks only the start of the pixels, which is all of a small picture: the checksums vouch for
/// the rest, and unpacking it would take longer than printing the deck.
bool starts_soundly(std::string_view packed, double least_size) {
    const Owned<libdeflate_decompressor, libdeflate_free_decompressor> unpacker(
        libdeflate_alloc_decompressor());
    std::string start(pixel_bytes_tried, '\0');
    std::size_t size = 0;
    const libdeflate_result result = libdeflate_zlib_decompress(
        unpacker.get(), packed.data(), packed.size(), start.data(), start.size(), &size);
    return result == LIBDEFLATE_INSUFFICIENT_SPACE ||
           (result == LIBDEFLATE_SUCCESS && static_cast<double>(size) >= least_size);
}

/// Gives what is wrong with the file, or null.
const char* read_png(std::string_view bytes, Picture& picture) {
    picture.format = Picture::Format::png;
    std::string packed;
    double bits_a_pixel = 0;
    for (std::size_t at = png_signature.size(); at + 12 <= bytes.size();) {
        const std::size_t length = number_at(bytes, at, 4);
        if (length > bytes.size() - at - 12) break;
        const std::string_view chunk = bytes.substr(at + 4, length + 4);
        const bool is_needed = (chunk.front() & 0x20) == 0;
        if (chunk.starts_with("IHDR")) {
            picture.width = number_at(chunk, 4, 4);
            picture.height = number_at(chunk, 8, 4);
            constexpr std::array channels{1, 0, 3, 1, 2, 0, 4, 0};
            bits_a_pixel = number_at(chunk, 12, 1) * channels[number_at(chunk, 13, 1) % 8];
        }
        if (is_needed && checksum(chunk) != number_at(bytes, at + 8 + length, 4)) return "damaged";
        if (chunk.starts_with("IDAT") && packed.size() < 2 * pixel_bytes_tried)
            packed += chunk.substr(4);
        if (chunk.starts_with("IEND")) {
            const double least_size = picture.width * picture.height * bits_a_pixel / 8;
            return least_size > 0 && starts_soundly(packed, least_size) ? nullptr : "damaged";
        }
        at += length + 12;
    }
    return "truncated";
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

const char* read_jpeg(std::string_view bytes, Picture& picture) {
    picture.format = Picture::Format::jpeg;
    for (std::size_t at = 2; at + 4 <= bytes.size();) {
        if (bytes[at] != '\xFF') return "damaged";
        const unsigned marker = number_at(bytes, at + 1, 1);
        if (marker == 0xFF) {
            ++at;
            continue;
        }
        const std::size_t length = number_at(bytes, at + 2, 2);
        if (length < 2) return "damaged";
        const std::string_view segment = bytes.substr(at + 4, length - 2);
        if (marker == 0xE1 && segment.starts_with("Exif") && segment.size() > 6) {
            picture.orientation = exif_orientation(segment.substr(6));
        } else if (marker >= 0xC0 && marker <= 0xC2) {
            picture.height = number_at(segment, 1, 2);
            picture.width = number_at(segment, 3, 2);
            picture.is_cmyk = number_at(segment, 5, 1) == 4;
        } else if (marker == 0xDA) {
            if (picture.orientation > 4) std::swap(picture.width, picture.height);
            return bytes.find("\xFF\xD9", at) == std::string_view::npos ? "truncated" : nullptr;
        }
        at += length + 2;
    }
    return "truncated";
}

std::string what_it_is(std::string_view bytes) {
    if (bytes.empty()) return "is an empty file";
    if (bytes.starts_with("version https://git-lfs"))
        return "is a Git LFS pointer, not the picture";
    using Kind = std::pair<std::string_view, const char*>;
    for (const auto& [start, name] :
         {Kind{"GIF8", "GIF"}, Kind{"RIFF", "WebP"}, Kind{"BM", "BMP"}, Kind{"%PDF", "PDF"},
          Kind{"8BPS", "Photoshop"}, Kind{"II*", "TIFF"}}) {
        if (bytes.starts_with(start)) return fmt::format("is a {} file", name);
    }
    return "is not a PNG, JPEG or SVG file";
}

void check_pixel_count(const Picture& picture, const Place& named_at) {
    if (picture.width * picture.height <= most_pixels &&
        std::max(picture.width, picture.height) <= longest_side) {
        return;
    }
    refuse_picture(picture.path, named_at,
                   fmt::format("is too large, at {} x {} pixels",
                               thousands(static_cast<std::int64_t>(picture.width)),
                               thousands(static_cast<std::int64_t>(picture.height))),
                   "scale it down: the limits are 100 megapixels and 32,767 pixels a side, and a "
                   "poker card needs only 825 x 1125");
}

} // namespace

void refuse_picture(const fs::path& path, const Place& named_at, std::string_view problem,
                    std::string hint) {
    throw Failure(Code::bad_image, fmt::format("\"{}\" {}", path.string(), problem),
                  named_at.source ? named_at : place_of_file(path), std::move(hint));
}

std::string Picture::bytes() const {
    if (format == Format::svg) return svg;
    std::string content = read_bytes(path, {}, largest_picture_file);
    if (content_fingerprint(content) != fingerprint) {
        refuse_picture(path, {}, "changed while it was being printed", "run the command again");
    }
    return content;
}

PicturePtr read_picture(const fs::path& path, const Place& named_at) {
    if (std::error_code ignored; !fs::is_regular_file(path, ignored)) {
        throw Failure(Code::missing_image, fmt::format("there is no picture \"{}\"", path.string()),
                      named_at, missing_file_hint(path));
    }
    std::string bytes = read_bytes(path, named_at, largest_picture_file);
    const bool is_png = bytes.starts_with(png_signature);
    if (!is_png && !bytes.starts_with("\xFF\xD8\xFF")) {
        const bool named_svg = lower(path.extension().string()) == ".svg" && !bytes.empty();
        if (named_svg || bytes.find("<svg") < 4096)
            return read_svg(path, std::move(bytes), named_at);
        refuse_picture(path, named_at, what_it_is(bytes), "save the picture as PNG, JPEG or SVG");
    }
    auto picture = std::make_shared<Picture>();
    picture->path = path;
    const char* fault = is_png ? read_png(bytes, *picture) : read_jpeg(bytes, *picture);
    check_pixel_count(*picture, named_at);
    if (!fault && picture->width * picture->height == 0) fault = "damaged";
    if (fault) {
        refuse_picture(path, named_at, fmt::format("is a {} {}", fault, is_png ? "PNG" : "JPEG"),
                       save_again);
    }
    picture->fingerprint = content_fingerprint(bytes);
    return picture;
}

} // namespace playproof::face

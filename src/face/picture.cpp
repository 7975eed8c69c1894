#include "face/picture.hpp"

#include "base/diagnostic.hpp"
#include "base/fingerprint.hpp"
#include "base/read_file.hpp"
#include "base/text.hpp"
#include "face/svg.hpp"

#include "base/deflate.hpp"
#include "face/raster_file.hpp"
#include <fmt/core.h>

namespace playproof::face {
namespace {

constexpr std::size_t largest_picture_file = 512 * mebibyte;
constexpr int longest_side = 32'767; // of a Cairo image

/// Checksums are many times faster than hashing each byte of a large file.
std::uint64_t content_fingerprint(std::string_view bytes) {
    return Fingerprint().add(crc32_of(bytes)).add(adler32_of(bytes)).add(bytes.size()).number();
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

std::optional<std::string> to_plain_png(std::string_view bytes) {
    const auto file = parse_raster_file(bytes);
    if (!file || file->format != Picture::Format::png || file->fault()) return std::nullopt;
    return std::string(bytes);
}

PicturePtr read_picture(const fs::path& path, const Place& named_at) {
    if (std::error_code ignored; !fs::is_regular_file(path, ignored)) {
        throw Failure(Code::missing_image, fmt::format("there is no picture \"{}\"", path.string()),
                      named_at, missing_file_hint(path));
    }
    std::string bytes = read_bytes(path, named_at, largest_picture_file);
    const auto file = parse_raster_file(bytes);
    if (!file) {
        const bool named_svg = lower(path.extension().string()) == ".svg" && !bytes.empty();
        if (named_svg || bytes.find("<svg") < 4096)
            return read_svg(path, std::move(bytes), named_at);
        refuse_picture(path, named_at, what_it_is(bytes), "save the picture as PNG, JPEG or SVG");
    }
    auto picture = std::make_shared<Picture>(Picture{.format = file->format,
                                                     .path = path,
                                                     .width = static_cast<double>(file->width),
                                                     .height = static_cast<double>(file->height),
                                                     .orientation = file->orientation,
                                                     .is_cmyk = file->channels == 4,
                                                     .is_plain_srgb = file->channels != 4});
    if (picture->orientation > 4) std::swap(picture->width, picture->height);
    check_pixel_count(*picture, named_at);
    if (const char* fault = file->fault()) {
        const char* kind = file->format == Picture::Format::png ? "PNG" : "JPEG";
        refuse_picture(path, named_at, fmt::format("is a {} {}", fault, kind),
                       "copy or export the picture again");
    }
    picture->fingerprint = content_fingerprint(bytes);
    return picture;
}

} // namespace playproof::face

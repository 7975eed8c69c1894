#include "face/picture.hpp"

#include "base/deflate.hpp"
#include "base/diagnostic.hpp"
#include "base/files/read_file.hpp"
#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "face/raster/other_formats.hpp"
#include "face/raster/pixels.hpp"
#include "face/raster/profile.hpp"
#include "face/svg/svg.hpp"

#include <fmt/core.h>

#include <mutex>
#include <set>

namespace playproof::face {
namespace {

constexpr std::size_t longest_side = 32'767; // of a Cairo image
constexpr std::size_t most_remembered_pictures = 100'000;

/// Checksums are many times faster than hashing each byte of a large file.
std::uint64_t content_fingerprint(std::string_view bytes) {
    return Fingerprint().add(crc32_of(bytes)).add(adler32_of(bytes)).add(bytes.size()).number();
}

bool is_within_limits(const RasterHeader& header) {
    return std::max(header.width, header.height) <= longest_side &&
           header.width * header.height <= most_pixels;
}

/// Once for each content, however many games, SVGs or reloads ask. Throws a RasterFault.
void verify_once(const RasterFormat& format, std::string_view bytes, std::uint64_t fingerprint) {
    static std::mutex lock;
    static std::set<std::uint64_t> sound;
    if (const std::scoped_lock guard(lock); sound.contains(fingerprint)) return;
    format.verify(bytes);
    const std::scoped_lock guard(lock);
    if (sound.size() >= most_remembered_pictures) sound.clear();
    sound.insert(fingerprint);
}

[[noreturn]] void refuse_raster(const fs::path& path, const Place& named_at,
                                const RasterFormat& format, const RasterFault& fault) {
    const std::string reason = *fault.what() == '\0' ? "" : fmt::format(" ({})", fault.what());
    if (fault.kind == RasterFault::Kind::unsupported) {
        refuse_picture(path, named_at,
                       fmt::format("is a kind of {} that cannot be read{}", format.name, reason),
                       "export it as a PNG, or as an ordinary JPEG or TIFF");
    }
    const char* state = fault.kind == RasterFault::Kind::truncated ? "truncated" : "damaged";
    refuse_picture(path, named_at, fmt::format("is a {} {}{}", state, format.name, reason),
                   "copy or export the picture again");
}

/// Throws a RasterFault, or a Failure for a picture over the limits.
Picture checked_raster(const RasterFormat& format, std::string_view bytes, const fs::path& path,
                       const Place& named_at) {
    const RasterHeader header = format.header(bytes);
    Picture picture{.format = format.format,
                    .path = path,
                    .width = static_cast<double>(header.width),
                    .height = static_cast<double>(header.height),
                    .dpi = header.dpi,
                    .fingerprint = content_fingerprint(bytes),
                    .orientation = header.orientation,
                    .is_cmyk = header.model == ColourModel::cmyk};
    if (picture.orientation > 4) std::swap(picture.width, picture.height);
    if (!is_within_limits(header)) {
        refuse_picture(path, named_at,
                       fmt::format("is too large, at {} x {} pixels",
                                   thousands(static_cast<std::int64_t>(picture.width)),
                                   thousands(static_cast<std::int64_t>(picture.height))),
                       "scale it down: the limits are 100 megapixels and 32,767 pixels a side, and "
                       "a poker card needs only 825 x 1125");
    }
    verify_once(format, bytes, picture.fingerprint);
    if (header.width * header.height == 0) throw RasterFault(RasterFault::Kind::damaged);
    const ColourSpace space(header);
    picture.is_plain_srgb = header.suits_pdf && space.is_srgb();
    picture.profile_fault = space.fault();
    return picture;
}

PicturePtr picture_from(std::string_view bytes, const fs::path& path, const Place& named_at,
                        std::shared_ptr<const std::string> packed) {
    if (const RasterFormat* format = raster_format_of(bytes)) {
        try {
            auto picture =
                std::make_shared<Picture>(checked_raster(*format, bytes, path, named_at));
            picture->packed = std::move(packed);
            return picture;
        } catch (const RasterFault& fault) {
            refuse_raster(path, named_at, *format, fault);
        }
    }
    const bool named_svg = lower(path.extension().string()) == ".svg" && !bytes.empty();
    if (named_svg || bytes.find("<svg") < 4096) return read_svg(path, std::string(bytes), named_at);
    refuse_other_format(path, named_at, bytes);
}

} // namespace

void refuse_picture(const fs::path& path, const Place& named_at, std::string_view problem,
                    std::string hint) {
    throw Failure(Code::bad_image, fmt::format("\"{}\" {}", path.string(), problem),
                  named_at.source ? named_at : place_of_file(path), std::move(hint));
}

std::string Picture::bytes() const {
    if (format == Format::svg) return svg;
    if (make_pixels) return {};
    if (original) return original->bytes();
    if (packed) return *packed;
    std::string content = read_bytes(path, {}, largest_picture_file);
    if (content_fingerprint(content) != fingerprint) {
        refuse_picture(path, {}, "changed while it was being printed", "run the command again");
    }
    return content;
}

PicturePtr plates_of(const PicturePtr& picture, Picture::Plates plates) {
    auto shown = std::make_shared<Picture>(*picture);
    shown->plates = plates;
    shown->original = picture;
    shown->fingerprint =
        Fingerprint().add(picture->fingerprint).add(static_cast<std::uint64_t>(plates)).number();
    return shown;
}

void read_pixels(const Picture& picture, std::string_view bytes, double needed,
                 const PixelStore& store) {
    if (picture.make_pixels) return picture.make_pixels(needed, store);
    const RasterFormat* format = raster_format_of(bytes);
    if (!format) refuse_other_format(picture.path, {}, bytes);
    try {
        decode_pixels(*format, bytes, {needed, picture.plates}, store);
    } catch (const RasterFault& fault) {
        refuse_raster(picture.path, {}, *format, fault);
    }
}

std::optional<std::string> to_plain_png(std::string_view bytes) {
    const RasterFormat* format = raster_format_of(bytes);
    try {
        if (!format || !is_within_limits(format->header(bytes))) return std::nullopt;
        const Picture picture = checked_raster(*format, bytes, {}, {});
        if (format == &png_format && picture.is_plain_srgb && picture.orientation == 1)
            return std::string(bytes);
        return upright_png(*format, bytes, picture.orientation);
    } catch (const RasterFault&) {
        return std::nullopt;
    }
}

PicturePtr read_picture(const fs::path& path, const Place& named_at) {
    if (std::error_code ignored; !fs::is_regular_file(path, ignored)) {
        throw Failure(Code::missing_image, fmt::format("there is no picture \"{}\"", path.string()),
                      named_at, missing_file_hint(path));
    }
    return picture_from(read_bytes(path, named_at, largest_picture_file), path, named_at, nullptr);
}

PicturePtr read_packed_picture(const fs::path& path, std::shared_ptr<const std::string> bytes) {
    const std::string_view content = *bytes;
    return picture_from(content, path, {}, std::move(bytes));
}

} // namespace playproof::face

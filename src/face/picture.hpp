#pragma once

#include "base/place.hpp"

#include <cstdint>
#include <functional>
#include <optional>

namespace playproof::face {

constexpr std::int64_t most_pixels = 100'000'000;

struct PdfPart;

/// Gives zeroed memory for that many pixels, row after row.
using PixelStore = std::function<std::uint32_t*(int width, int height, bool has_alpha)>;

/// An image file that was read and found whole. Its pixels are decoded only by what paints it.
struct Picture {
    enum class Format : std::uint8_t { png, jpeg, svg, webp, tiff, gif, pdf };
    /// What a CMYK picture shows in place of its colours, so that its inks can be followed through
    /// painting. Its transparency stays.
    enum class Plates : std::uint8_t {
        none,
        blank,           ///< zero in every channel
        colours,         ///< its cyan, magenta and yellow, as red, green and blue
        black_and_cover, ///< its black as red, and full green
    };

    Format format = Format::png;
    fs::path path;                ///< only a name, for a built-in icon
    double width = 0, height = 0; ///< in pixels, the right way up; for an SVG, its own units
    double dpi = 0;               ///< as its file states; 0 if it does not
    /// Of the content, and of any files that an SVG shows.
    std::uint64_t fingerprint = 0;
    int orientation = 1; ///< how it is turned from the way it is stored, as Exif numbers it
    bool is_cmyk = false;
    /// A PNG or JPEG whose own samples are sRGB or its greys, so that a PDF may take them as they
    /// are.
    bool is_plain_srgb = false;
    /// What is wrong with its colour profile, which is then ignored. Empty if nothing is.
    std::string profile_fault;
    Plates plates = Plates::none;
    std::shared_ptr<const Picture> original; ///< what `plates` are of
    std::string svg; ///< an SVG's text; other formats are not kept in memory
    std::shared_ptr<const std::string> packed; ///< the bytes of one that has no file
    /// For a part of a page of a PDF, which a document can show as vectors.
    std::shared_ptr<const PdfPart> pdf;
    /// For one that is drawn, or made from another, and so has no bytes: does as `read_pixels`
    /// does.
    std::function<void(double needed, const PixelStore& store)> make_pixels;

    /// The file's bytes. Throws a Failure if it has changed since it was checked.
    std::string bytes() const;
};

using PicturePtr = std::shared_ptr<const Picture>;

/// Throws a Failure: `missing-image`, or `bad-image` for one that is truncated, broken or huge.
PicturePtr read_picture(const fs::path& path, const Place& named_at = {});
/// The same for bytes that came inside another file. `path` only names them.
PicturePtr read_packed_picture(const fs::path& path, std::shared_ptr<const std::string> bytes);

/// A picture of its own that shows those plates of a CMYK one.
PicturePtr plates_of(const PicturePtr& picture, Picture::Plates plates);

/// Fills the store with premultiplied 0xAARRGGBB in sRGB, the way up the picture is stored. It may
/// come out smaller, down to `needed` times its size. Not for an SVG. Throws a Failure.
void read_pixels(const Picture& picture, std::string_view bytes, double needed,
                 const PixelStore& store);

/// The bytes of any picture but an SVG, as an upright PNG in sRGB. Nothing if they are no picture,
/// or one that is damaged or over the limits.
std::optional<std::string> to_plain_png(std::string_view bytes);

/// The Failure for a picture that cannot be used.
[[noreturn]] void refuse_picture(const fs::path& path, const Place& named_at,
                                 std::string_view problem, std::string hint);

} // namespace playproof::face

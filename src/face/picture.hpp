#pragma once

#include "base/place.hpp"

#include <cstdint>

namespace playproof::face {

constexpr std::int64_t most_pixels = 100'000'000;

/// An image file that was read and found whole. Its pixels are decoded only by what paints it.
struct Picture {
    enum class Format : std::uint8_t { png, jpeg, svg };

    Format format = Format::png;
    fs::path path;                ///< only a name, for a built-in icon
    double width = 0, height = 0; ///< in pixels, the right way up; for an SVG, its own units
    /// Of the content, and of any files that an SVG shows.
    std::uint64_t fingerprint = 0;
    int orientation = 1; ///< a JPEG's Exif orientation
    bool is_cmyk = false;
    std::string svg; ///< an SVG's text; other formats are not kept in memory

    /// The file's bytes. Throws a Failure if it has changed since it was checked.
    std::string bytes() const;
};

using PicturePtr = std::shared_ptr<const Picture>;

/// Throws a Failure: `missing-image`, or `bad-image` for one that is truncated, broken or huge.
PicturePtr read_picture(const fs::path& path, const Place& named_at = {});

/// The Failure for a picture that cannot be used.
[[noreturn]] void refuse_picture(const fs::path& path, const Place& named_at,
                                 std::string_view problem, std::string hint);

} // namespace playproof::face

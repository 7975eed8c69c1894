#include "face/finished/own_bleed.hpp"

#include "base/files/read_file.hpp"
#include "face/geometry.hpp"
#include "face/raster/format.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::face {
namespace {

/// Proportions this close count as the same: 63 x 88 mm is 0.2% from poker.
constexpr double same_shape = 0.01;
constexpr double svg_units_an_inch = 96;

double shape_error(double width, double height, Size trim, Length bleed) {
    return std::abs(
        std::log(width / height / ((trim.width + bleed * 2) / (trim.height + bleed * 2))));
}

bool is_nearly_square(Size trim) {
    return shape_error(trim.width.pt(), trim.height.pt(), trim, full_bleed) < same_shape * 1.2;
}

std::optional<Length> bleed_at(const PictureSize& picture, double dpi, Size trim) {
    const Length across = (1_in * picture.width / dpi - trim.width) / 2;
    const Length down = (1_in * picture.height / dpi - trim.height) / 2;
    const Length bleed = (across + down) / 2;
    if (std::abs((across - down).mm()) > 0.3) return std::nullopt;
    if (std::abs(bleed.mm()) <= 0.5) return Length();
    if (std::abs((bleed - full_bleed).mm()) < 0.06) return full_bleed;
    // Any larger picture of a square would seem to have some bleed, so only the usual counts.
    const bool is_sure = dpi == picture.dpi && !is_nearly_square(trim);
    const bool is_likely =
        is_sure ? bleed >= 0.9_mm && bleed <= 6.5_mm : bleed >= 2.9_mm && bleed <= 3.7_mm;
    return is_likely ? std::optional(bleed) : std::nullopt;
}

} // namespace

PictureSize size_of_picture(const Picture& picture) {
    return {picture.width, picture.height,
            picture.format == Picture::Format::svg ? svg_units_an_inch : picture.dpi};
}

PictureSize size_of_picture_file(const fs::path& path, const Place& named_at) {
    const std::string bytes = read_bytes(path, named_at, largest_picture_file);
    try {
        if (const RasterFormat* format = raster_format_of(bytes)) {
            const RasterHeader header = format->header(bytes);
            const PictureSize stored{static_cast<double>(header.width),
                                     static_cast<double>(header.height), header.dpi};
            if (header.width * header.height > 0)
                return header.orientation > 4 ? stored.turned() : stored;
        }
    } catch (const RasterFault&) {
        // Reading it whole says what is wrong.
        return size_of_picture(*read_picture(path, named_at));
    }
    return size_of_picture(*read_picture(path, named_at));
}

bool has_shape_of(const PictureSize& picture, Size trim, Length bleed) {
    const double rounding = 0.5 / std::max(50.0, std::min(picture.width, picture.height));
    return shape_error(picture.width, picture.height, trim, bleed) <= same_shape + rounding;
}

std::optional<Length> own_bleed(const PictureSize& picture, Size trim) {
    for (const double dpi : {picture.dpi, 300.0, 600.0, 1200.0}) {
        const auto bleed = dpi > 0 ? bleed_at(picture, dpi, trim) : std::nullopt;
        if (bleed && has_shape_of(picture, trim, *bleed)) return bleed;
    }
    if (is_nearly_square(trim)) return std::nullopt;
    const auto error = [&](Length bleed) {
        return shape_error(picture.width, picture.height, trim, bleed);
    };
    const Length nearer = error({}) <= error(full_bleed) ? Length() : full_bleed;
    return has_shape_of(picture, trim, nearer) ? std::optional(nearer) : std::nullopt;
}

} // namespace playproof::face

#include "pdf/printed_image.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace playproof::pdf {
namespace {

/// A picture may be this much over a limit. Resampling it would cost more than it saves.
constexpr double slack = 1.2;
constexpr double small_photograph_dpi = 240;
constexpr double small_line_art_dpi = 300;
constexpr JpegSettings fine_jpeg{.quality = 92};
constexpr JpegSettings small_jpeg{.quality = 78, .halves_colour = true};
/// So few pixels take little room whatever they show, and JPEG's blocks would be seen in them.
constexpr std::size_t icon_pixels = std::size_t{128} * 128;
/// The longest side that Cairo can hold.
constexpr double longest_side = 32'767;

/// A picture's pixels across and down, the way up that it is stored.
struct PixelSize {
    double width = 0, height = 0;

    bool operator==(const PixelSize&) const = default;
};

PixelSize limited(PixelSize own, Size printed, double dpi) {
    const PixelSize most{printed.width.in() * dpi, printed.height.in() * dpi};
    if (own.width <= most.width * slack && own.height <= most.height * slack) return own;
    return {std::clamp(std::round(most.width), 1.0, own.width),
            std::clamp(std::round(most.height), 1.0, own.height)};
}

/// The pixels that are seen and two more all round, or all of them if that would save little.
cairo_rectangle_int_t kept_part(PixelSize size, const cairo_rectangle_t& seen) {
    const auto range = [](double start, double length, double pixels) {
        const double first = std::clamp(std::floor(start * pixels) - 2, 0.0, pixels - 1);
        const double end = std::clamp(std::ceil((start + length) * pixels) + 2, first + 1, pixels);
        return std::pair{static_cast<int>(first), static_cast<int>(end - first)};
    };
    if (seen.width * seen.height > 0.8)
        return {0, 0, static_cast<int>(size.width), static_cast<int>(size.height)};
    const auto [x, width] = range(seen.x, seen.width, size.width);
    const auto [y, height] = range(seen.y, seen.height, size.height);
    return {x, y, width, height};
}

/// Drawings and lettering are mostly runs of one colour, where few neighbours in a photograph or a
/// painting are exactly alike. What is clear counts for neither.
bool is_line_art(cairo_surface_t* image) {
    constexpr std::size_t samples = 50'000;
    const std::span<const std::uint32_t> pixels = pixels_of(image);
    const bool has_alpha = cairo_image_surface_get_format(image) == CAIRO_FORMAT_ARGB32;
    // A step that shares no factor with the width visits every column.
    std::size_t step = pixels.size() / samples + 1;
    while (std::gcd(step, cairo_image_surface_get_width(image)) != 1) ++step;
    int counted = 0;
    int alike = 0;
    for (std::size_t at = 1; at < pixels.size(); at += step) {
        if (has_alpha && pixels[at] == 0) continue;
        ++counted;
        alike += pixels[at] == pixels[at - 1] ? 1 : 0;
    }
    return alike >= counted * 0.75;
}

ImageData converted(const face::Picture& picture, const std::string& bytes, PixelSize own,
                    const render::PictureUse& use, const PictureLimits& limits) {
    const double finest =
        limits.small ? std::min(limits.max_dpi, small_line_art_dpi) : limits.max_dpi;
    PixelSize size = limited(own, use.size, finest);
    // With some to spare, since resampling to nearly the same size blurs.
    const double needed = 1.4 * std::max(size.width / own.width, size.height / own.height);
    render::Surface image = render::decode(picture, bytes, std::min(needed, 1.0));

    std::optional<JpegSettings> jpeg;
    if (picture.format == face::Picture::Format::jpeg) jpeg = fine_jpeg;
    if (limits.small && size.width * size.height > icon_pixels && !is_line_art(image.get())) {
        jpeg = small_jpeg;
        size = limited(own, use.size, std::min(finest, small_photograph_dpi));
    }
    const cairo_rectangle_int_t part = kept_part(size, use.seen);
    const bool is_cropped = PixelSize{1.0 * part.width, 1.0 * part.height} != size;
    if (is_cropped || size != own) {
        image = resampled(image.get(), static_cast<int>(size.width), static_cast<int>(size.height),
                          part);
    }
    ImageData data = encoded(std::move(image), jpeg);
    if (is_cropped) {
        data.part = {part.x / size.width, part.y / size.height, part.width / size.width,
                     part.height / size.height};
    }
    return data;
}

} // namespace

ImageData printed_image(const face::Picture& picture, const render::PictureUse& use,
                        const PictureLimits& limits) {
    PixelSize own{picture.width, picture.height};
    if (picture.orientation > 4) std::swap(own.width, own.height);
    const std::string bytes = picture.bytes();
    const bool can_decode = std::max(own.width, own.height) <= longest_side;
    std::optional<ImageData> as_it_is;
    if (!can_decode || limited(own, use.size, limits.max_dpi) == own) {
        as_it_is = passed_through(picture, bytes);
    }
    if (as_it_is && !(limits.small && can_decode)) return std::move(*as_it_is);
    ImageData data = converted(picture, bytes, own, use, limits);
    // A saving of under a fifth is not worth any loss.
    if (as_it_is && data.size() * 5 > as_it_is->size() * 4) return std::move(*as_it_is);
    return data;
}

} // namespace playproof::pdf

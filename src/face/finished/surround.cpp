#include "face/finished/surround.hpp"

#include "base/fingerprint.hpp"
#include "face/raster/bitmap.hpp"
#include "face/svg/svg.hpp"

#include <cmath>
#include <map>
#include <mutex>
#include <numbers>

namespace playproof::face {
namespace {

constexpr std::uint32_t paper_pixel = 0xFFFFFFFF, black_pixel = 0xFF000000;
constexpr double surround_dpi = 300;
constexpr double corner_dpi = 150;
constexpr double longest_surround = 6'000;
constexpr Length least_corner = 0.8_mm, greatest_corner = 8_mm;
constexpr std::size_t most_remembered_corners = 100'000;

/// An SVG's pixels for that resolution; any other picture's own.
std::pair<double, double> pixels_across_and_down(const ImageItem& image, double dpi) {
    if (!as_svg(*image.picture)) return {image.picture->width, image.picture->height};
    dpi = std::min(dpi, longest_surround / std::max(image.box.width, image.box.height).in());
    return {std::ceil(image.box.width.in() * dpi), std::ceil(image.box.height.in() * dpi)};
}

/// The way up that it is stored, with no fewer pixels than `dpi` needs if it has them.
Bitmap bitmap_of(const ImageItem& image, double dpi) {
    const Picture& picture = *image.picture;
    Bitmap bitmap;
    const SvgPicture* svg = as_svg(picture);
    if (!svg) {
        read_pixels(picture, picture.bytes(),
                    std::min(1.0, image.box.width.in() * dpi / picture.width), bitmap.store());
        return bitmap;
    }
    const auto [across, down] = pixels_across_and_down(image, dpi);
    const double longest = std::max(across, down);
    const double share = svg->filters.affordable_side(longest, longest) / longest;
    const auto width = static_cast<int>(std::ceil(across * share));
    const auto height = static_cast<int>(std::ceil(down * share));
    const Owned<cairo_surface_t, cairo_surface_destroy> surface(cairo_image_surface_create_for_data(
        reinterpret_cast<unsigned char*>(bitmap.store()(width, height, true)), CAIRO_FORMAT_ARGB32,
        width, height, width * 4));
    const Owned<cairo_t, cairo_destroy> context(cairo_create(surface.get()));
    cairo_scale(context.get(), width / picture.width, height / picture.height);
    const RsvgRectangle viewport{0, 0, picture.width, picture.height};
    // One that cannot be drawn is reported where the picture itself is painted.
    rsvg_handle_render_document(open_svg(picture).get(), context.get(), &viewport, nullptr);
    cairo_surface_flush(surface.get());
    return bitmap;
}

/// In pixels, and rather too large than too small. Below zero if the corner is painted, and zero if
/// it is empty but no arc can be seen.
double radius_at(const Bitmap& bitmap, bool left, bool top) {
    const auto at = [&](int x, int y) {
        const std::uint32_t pixel =
            bitmap.nearest(left ? x : bitmap.width - 1 - x, top ? y : bitmap.height - 1 - y);
        return bitmap.has_alpha ? pixel : pixel | black_pixel;
    };
    const std::uint32_t empty = at(0, 0);
    if (std::min({difference_between(empty, 0), difference_between(empty, paper_pixel),
                  difference_between(empty, black_pixel)}) > 24)
        return -1;
    const int limit = std::min(bitmap.width, bitmap.height) / 2;
    const auto run = [&](int dx, int dy) {
        int length = 0;
        while (length < limit && difference_between(at(length * dx, length * dy), empty) < 28)
            ++length;
        return length;
    };
    const int diagonal = run(1, 1);
    const double radius = (diagonal + 1) / (1 - std::numbers::sqrt2 / 2);
    const auto meets_the_arc = [&](int length) {
        return length >= diagonal * 1.5 && length <= radius * 1.25 && length < limit;
    };
    return meets_the_arc(run(1, 0)) && meets_the_arc(run(0, 1)) ? radius : 0;
}

Length measured_corners(const ImageItem& image) {
    const Bitmap bitmap = bitmap_of(image, corner_dpi);
    const Length pixel =
        std::max(image.box.width, image.box.height) / std::max(bitmap.width, bitmap.height);
    std::array<double, 4> radii{radius_at(bitmap, true, true), radius_at(bitmap, false, true),
                                radius_at(bitmap, true, false), radius_at(bitmap, false, false)};
    std::ranges::sort(radii);
    if (radii.front() < 0) return {};
    // Pale art may hide an arc, or make it seem larger, so two that agree are enough.
    for (std::size_t first = 0; first + 1 < radii.size(); ++first) {
        const double most = *std::prev(std::ranges::upper_bound(radii, radii.at(first) * 1.3 + 4));
        const bool agree = radii.at(first + 1) <= most;
        if (agree && pixel * radii.at(first) >= least_corner && pixel * most <= greatest_corner)
            return pixel * most;
    }
    return {};
}

std::uint32_t on_paper(std::uint32_t pixel, bool has_alpha) {
    return (pixel + (has_alpha ? 255 - (pixel >> 24U) : 0) * 0x010101U) | black_pixel;
}

/// Along one axis, the pixel that each of the surround's shows. The outermost is often half paper.
std::vector<int> folded_back(int size, int margin, MadeBleed style) {
    const int first = std::min(1, size - 1), last = std::max(first, size - 2);
    std::vector<int> from;
    for (int at = -margin; at < size + margin; ++at) {
        const int edge = std::clamp(at, first, last);
        from.push_back(std::clamp(style == MadeBleed::mirror ? 2 * edge - at : edge, first, last));
    }
    return from;
}

/// The middle is left white, which takes no room in a file.
void fill_surround(const Bitmap& art, int margin, double radius, MadeBleed style,
                   std::uint32_t* out) {
    // A JPEG's blocks ring where the white starts, so that is kept well under the picture.
    const double hidden = art.has_alpha ? 2 : 16;
    const double safe = std::max(radius - 2, 0.0);
    const std::vector<int> columns = folded_back(art.width, margin, style);
    const std::vector<int> rows = folded_back(art.height, margin, style);
    // How far past the corners' centres, with the sign of its side.
    const auto beyond = [&](int at, int size, double inset) {
        return at + 0.5 - std::max(inset, std::min(at + 0.5, size - inset));
    };
    const double deep = std::max(radius, hidden);
    for (int y = -margin; y < art.height + margin; ++y) {
        const int row = *std::next(rows.begin(), y + margin);
        const double below = beyond(y, art.height, deep), dy = beyond(row, art.height, radius);
        for (int x = -margin; x < art.width + margin; ++x) {
            const double beside = beyond(x, art.width, deep);
            if (beside * beside + below * below <= (deep - hidden) * (deep - hidden)) {
                // The middle is as far from the right as from the left.
                const int run = std::max(1, art.width - 2 * x);
                out = std::fill_n(out, run, paper_pixel);
                x += run - 1;
                continue;
            }
            const int column = *std::next(columns.begin(), x + margin);
            const double dx = beyond(column, art.width, radius);
            const double excess =
                dx == 0 || dy == 0 ? 0 : std::max(0.0, 1 - safe / std::hypot(dx, dy));
            *out++ = on_paper(art.nearest(column - static_cast<int>(dx * excess),
                                          row - static_cast<int>(dy * excess)),
                              art.has_alpha);
        }
    }
}

} // namespace

Length rounded_corners_of(const ImageItem& image) {
    static std::mutex lock;
    static std::map<std::pair<std::uint64_t, Length>, Length> known;
    const std::pair key{image.picture->fingerprint, image.box.width};
    if (const std::scoped_lock guard(lock); known.contains(key)) return known.at(key);
    const Length radius = measured_corners(image);
    const std::scoped_lock guard(lock);
    if (known.size() >= most_remembered_corners) known.clear();
    return known[key] = radius;
}

ImageItem surround_of(const ImageItem& image, Length margin, Length radius, MadeBleed style) {
    const Picture& art = *image.picture;
    const auto [across, down] = pixels_across_and_down(image, surround_dpi);
    const double extra = std::ceil(margin / image.box.width * across) + 1;
    auto made = std::make_shared<Picture>(
        Picture{.format = art.format == Picture::Format::jpeg ? art.format : Picture::Format::png,
                .path = art.path,
                .width = across + extra * 2,
                .height = down + extra * 2,
                .orientation = art.orientation});
    Fingerprint hash;
    for (const double each : {made->width, made->height, radius / image.box.width * 1e4})
        hash.add(static_cast<std::uint64_t>(std::llround(each)));
    made->fingerprint = hash.add(art.fingerprint).add(static_cast<std::uint64_t>(style)).number();
    made->make_pixels = [image, extra, radius, style,
                         longest = std::max(across, down)](double needed, const PixelStore& store) {
        const Length side = std::max(image.box.width, image.box.height);
        const Bitmap bitmap =
            bitmap_of(image, std::min(surround_dpi, longest * needed / side.in()));
        const double pixels = std::max(bitmap.width, bitmap.height);
        const auto ring = static_cast<int>(std::lround(extra * pixels / longest));
        fill_surround(bitmap, ring, radius / side * pixels, style,
                      store(bitmap.width + ring * 2, bitmap.height + ring * 2, false));
    };
    const Length wider = image.box.width * (extra / across),
                 taller = image.box.height * (extra / down);
    return {std::move(made),
            {image.box.x - wider, image.box.y - taller, image.box.width + wider * 2,
             image.box.height + taller * 2}};
}

} // namespace playproof::face

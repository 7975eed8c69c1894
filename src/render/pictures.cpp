#include "render/pictures.hpp"

#include "base/files/read_file.hpp"
#include "face/pdf/pdf_pixels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace playproof::render {
namespace {

using face::ImageItem;
using face::Picture;

constexpr std::size_t most_kept_bytes = 40 * mebibyte;
/// A picture that would be larger than this on the surface is drawn without a scaled copy.
constexpr double most_scaled_pixels = 16e6;

cairo_matrix_t scaling(double x, double y) { return {x, 0, 0, y, 0, 0}; }

/// From the upright picture to the stored one, both as squares of side one, by Exif's number.
cairo_matrix_t stored_orientation(int orientation) {
    static constexpr cairo_matrix_t maps[] = {
        {1, 0, 0, 1, 0, 0}, {-1, 0, 0, 1, 1, 0}, {-1, 0, 0, -1, 1, 1}, {1, 0, 0, -1, 0, 1},
        {0, 1, 1, 0, 0, 0}, {0, -1, 1, 0, 0, 1}, {0, -1, -1, 0, 1, 1}, {0, 1, -1, 0, 1, 0}};
    return maps[orientation - 1];
}

/// From the upright picture as a square of side one, to a surface that holds it as it is stored.
cairo_matrix_t onto_pixels(const Picture& picture, cairo_surface_t* surface) {
    cairo_matrix_t map = stored_orientation(picture.orientation);
    const cairo_matrix_t to_pixels =
        scaling(cairo_image_surface_get_width(surface), cairo_image_surface_get_height(surface));
    cairo_matrix_multiply(&map, &map, &to_pixels);
    return map;
}

/// The pixels that one unit of the context covers, across and down.
std::pair<double, double> pixels_per_unit(cairo_t* context) {
    cairo_matrix_t map;
    cairo_get_matrix(context, &map);
    return {std::hypot(map.xx, map.yx), std::hypot(map.xy, map.yy)};
}

/// Of a picture that fills the context's unit square.
PictureUse use_of(cairo_t* context, const Picture& picture) {
    const Saved saved(context);
    cairo_matrix_t from_stored = stored_orientation(picture.orientation);
    cairo_matrix_invert(&from_stored);
    cairo_transform(context, &from_stored);
    const auto [width, height] = pixels_per_unit(context);
    std::array<double, 4> edges{};
    auto& [left, top, right, bottom] = edges;
    cairo_clip_extents(context, &left, &top, &right, &bottom);
    for (double& edge : edges) edge = std::clamp(edge, 0.0, 1.0);
    return {{1_pt * width, 1_pt * height}, {left, top, right - left, bottom - top}};
}

/// Moves the unit square onto whole pixels, if it is upright, so that drawing it is a plain copy.
void snap_to_pixels(cairo_t* context) {
    cairo_matrix_t map;
    cairo_get_matrix(context, &map);
    const bool is_upright = (map.xy == 0 && map.yx == 0) || (map.xx == 0 && map.yy == 0);
    const auto snap = [](double& start, double& a, double& b) {
        const double size = std::round(start + a + b) - std::round(start);
        start = std::round(start);
        (a == 0 ? b : a) = size;
        return size != 0;
    };
    if (is_upright && snap(map.x0, map.xx, map.xy) && snap(map.y0, map.yx, map.yy))
        cairo_set_matrix(context, &map);
}

/// Fills the unit square.
void show(cairo_t* context, cairo_surface_t* surface, const cairo_matrix_t& from_unit,
          std::optional<face::Colour> tint, double opacity) {
    const Pattern pattern(cairo_pattern_create_for_surface(surface));
    cairo_pattern_set_matrix(pattern.get(), &from_unit);
    // Without this the edges of a scaled image fade. In a document it would re-encode the image.
    if (is_raster(context) && cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE) {
        cairo_pattern_set_extend(pattern.get(), CAIRO_EXTEND_PAD);
    }
    cairo_rectangle(context, 0, 0, 1, 1);
    cairo_clip(context);
    if (tint) {
        tint->alpha *= opacity;
        set_colour(context, *tint);
        cairo_mask(context, pattern.get());
    } else {
        cairo_set_source(context, pattern.get());
        opacity < 1 ? cairo_paint_with_alpha(context, opacity) : cairo_paint(context);
    }
}

} // namespace

Surface Pictures::kept(const std::string& key, const std::function<Surface()>& make) {
    if (const auto found = kept_.find(key); found != kept_.end())
        return Surface(cairo_surface_reference(found->second.get()));
    Surface made = make();
    const auto is_pixels = [](const Surface& each) {
        return cairo_surface_get_type(each.get()) == CAIRO_SURFACE_TYPE_IMAGE;
    };
    if (is_pixels(made)) {
        const auto bytes = static_cast<std::size_t>(cairo_image_surface_get_stride(made.get())) *
                           static_cast<std::size_t>(cairo_image_surface_get_height(made.get()));
        if (kept_bytes_ + bytes > most_kept_bytes) {
            std::erase_if(kept_, [&](const auto& entry) { return is_pixels(entry.second); });
            kept_bytes_ = 0;
        }
        kept_bytes_ += bytes;
    }
    kept_[key].reset(cairo_surface_reference(made.get()));
    return made;
}

Pictures::PictureSurface Pictures::pixels(const ImageItem& image, bool for_document,
                                          double needed) {
    const Picture& picture = *image.picture;
    const std::string name = fmt::format("{:x}", picture.fingerprint);
    const auto load = [&] {
        std::string bytes = picture.bytes();
        Surface decoded = decode(picture, bytes, needed);
        if (!for_document) return decoded;
        attach(decoded.get(), CAIRO_MIME_TYPE_UNIQUE_ID, name);
        if (picture.format == Picture::Format::jpeg && picture.is_plain_srgb)
            attach(decoded.get(), CAIRO_MIME_TYPE_JPEG, std::move(bytes));
        return decoded;
    };
    Surface surface = for_document ? kept(name, load) : load();
    const cairo_matrix_t from_unit = onto_pixels(picture, surface.get());
    return {std::move(surface), from_unit};
}

Pictures::PictureSurface Pictures::scaled(const ImageItem& image, int width, int height) {
    Surface surface = kept(fmt::format("{} at {}x{}", drawing_key(image), width, height), [&] {
        if (image.picture->format == Picture::Format::svg) {
            Surface drawn = blank_image(CAIRO_FORMAT_ARGB32, width, height);
            draw_svg(drawn.get(), image, width, height);
            return drawn;
        }
        if (image.picture->pdf) {
            Surface drawn = blank_image(CAIRO_FORMAT_RGB24, width, height);
            face::draw_pdf_part(
                *image.picture->pdf, width, height,
                reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(drawn.get())));
            cairo_surface_mark_dirty(drawn.get());
            return drawn;
        }
        const PictureSurface whole = pixels(
            image, false, std::max(width / image.picture->width, height / image.picture->height));
        Surface copy =
            blank_image(cairo_image_surface_get_format(whole.surface.get()), width, height);
        const Context context(cairo_create(copy.get()));
        cairo_scale(context.get(), width, height);
        show(context.get(), whole.surface.get(), whole.from_unit, {}, 1);
        return copy;
    });
    return {std::move(surface), scaling(width, height)};
}

Pictures::PictureSurface Pictures::source_for(cairo_t* context, const ImageItem& image) {
    const auto [width, height] = pixels_per_unit(context);
    const bool is_svg = image.picture->format == Picture::Format::svg;
    if (is_raster(context) && width * height <= most_scaled_pixels &&
        std::max(width, height) < 32'000) {
        const auto whole = [](double pixels) {
            return std::max(1, static_cast<int>(std::lround(pixels)));
        };
        return scaled(image, whole(width), whole(height));
    }
    if (!is_svg && !is_raster(context) && stand_in_) {
        Surface surface = stand_in_(image, use_of(context, *image.picture));
        const cairo_matrix_t from_unit = onto_pixels(*image.picture, surface.get());
        return {std::move(surface), from_unit};
    }
    if (!is_svg) return pixels(image, !is_raster(context));
    return recorded(image, is_raster(context) ? 1 : width / image.box.width.pt());
}

void Pictures::draw(cairo_t* context, const ImageItem& image, double opacity) {
    if (image.box.width < 0.01_pt || image.box.height < 0.01_pt) return;
    const Saved saved(context);
    cairo_translate(context, image.box.x.pt(), image.box.y.pt());
    cairo_scale(context, image.box.width.pt(), image.box.height.pt());
    if (is_raster(context)) snap_to_pixels(context);
    const PictureSurface source = source_for(context, image);
    show(context, source.surface.get(), source.from_unit, image.tint, opacity);
}

bool Pictures::is_pale(const ImageItem& image) {
    constexpr int side = 32;
    const PictureSurface small = scaled(image, side, side);
    cairo_surface_flush(small.surface.get());
    const auto* data =
        reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(small.surface.get()));
    double cover = 0;
    double ink = 0;
    for (const std::uint32_t pixel : std::span(data, std::size_t{side} * side)) {
        cover += pixel >> 24U;
        ink += static_cast<double>(pixel >> 24U) - (pixel >> 8U & 255U);
    }
    return ink < cover * 0.12;
}

} // namespace playproof::render

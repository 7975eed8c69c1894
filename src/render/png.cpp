#include "render/png.hpp"

#include <fmt/core.h>

#include "base/deflate.hpp"
#include "face/raster/raster_file.hpp"
#include <cmath>

namespace playproof::render {
namespace {

constexpr int compression_level = 1;
constexpr unsigned char filter_up = 2;

void append_number(std::string& bytes, std::uint32_t number) {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(number >> shift);
}

void append_chunk(std::string& png, std::string_view type, std::string_view data) {
    append_number(png, static_cast<std::uint32_t>(data.size()));
    const std::size_t start = png.size();
    png.append(type).append(data);
    append_number(png, crc32_of(std::string_view(png).substr(start)));
}

/// Subtracts each of four bytes on its own.
std::uint32_t difference(std::uint32_t a, std::uint32_t b) {
    constexpr std::uint32_t top_bits = 0x80808080;
    return ((a | top_bits) - (b & ~top_bits)) ^ ((a ^ ~b) & top_bits);
}

template <bool has_alpha>
std::string filtered_rows(cairo_surface_t* image) {
    const auto width = static_cast<std::size_t>(cairo_image_surface_get_width(image));
    const auto height = static_cast<std::size_t>(cairo_image_surface_get_height(image));
    const auto stride = static_cast<std::size_t>(cairo_image_surface_get_stride(image));
    std::string rows(height * (1 + width * (has_alpha ? 4 : 3)), '\0');
    std::vector<std::uint32_t> above(width);
    auto* out = reinterpret_cast<unsigned char*>(rows.data());
    for (std::size_t y = 0; y < height; ++y) {
        const auto* in = reinterpret_cast<const std::uint32_t*>(
            cairo_image_surface_get_data(image) + y * stride);
        *out++ = filter_up;
        for (std::uint32_t& earlier : above) {
            const std::uint32_t pixel = has_alpha ? without_premultiplication(*in++) : *in++;
            const std::uint32_t change = difference(pixel, earlier);
            earlier = pixel;
            *out++ = static_cast<unsigned char>(change >> 16U);
            *out++ = static_cast<unsigned char>(change >> 8U);
            *out++ = static_cast<unsigned char>(change);
            if (has_alpha) *out++ = static_cast<unsigned char>(change >> 24U);
        }
    }
    return rows;
}

} // namespace

std::uint32_t without_premultiplication(std::uint32_t pixel) {
    const std::uint32_t alpha = pixel >> 24U;
    if (alpha == 0 || alpha == 255) return pixel;
    const auto part = [&](unsigned shift) {
        return ((pixel >> shift & 255U) * 255 + alpha / 2) / alpha << shift;
    };
    return alpha << 24U | part(16) | part(8) | part(0);
}

std::string filtered_colours(cairo_surface_t* image) { return filtered_rows<false>(image); }

Surface rasterise(Painter& painter, const face::Face& face, const RasterOptions& options) {
    const Rect area = face.trim().grown(options.bleed);
    const double width = std::max(1.0, std::round(area.width.in() * options.dpi));
    const double height = std::max(1.0, std::round(area.height.in() * options.dpi));
    if (!(width * height <= face::most_pixels)) {
        throw Failure(Code::too_large,
                      fmt::format("{} at {:g} dpi is more than 100 megapixels",
                                  to_text(area.size()), options.dpi),
                      {}, "use a lower resolution");
    }
    Surface image = blank_image(options.cut_out ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24,
                                static_cast<int>(width), static_cast<int>(height));
    const Context context(cairo_create(image.get()));
    cairo_set_source_rgb(context.get(), 1, 1, 1);
    cairo_paint(context.get());
    cairo_translate(context.get(), width / 2, height / 2);
    cairo_scale(context.get(), options.dpi / 72, options.dpi / 72);
    cairo_translate(context.get(), -area.centre().x.pt(), -area.centre().y.pt());
    if (options.is_page) {
        painter.paint(context.get(), face.items);
    } else {
        // Past the edge, so that rounding the size leaves no pale line along it.
        painter.paint(context.get(), face, options.bleed + 2_in / options.dpi);
    }
    if (options.cut_out) {
        cairo_set_operator(context.get(), CAIRO_OPERATOR_DEST_IN);
        trace(context.get(),
              face::cut_outline(face.shape, face.trim(), options.bleed, options.corner_radius));
        cairo_fill(context.get());
    }
    check_drawn(cairo_status(context.get()));
    return image;
}

std::string encode_png(cairo_surface_t* image, double dpi) {
    cairo_surface_flush(image);
    const bool has_alpha = cairo_image_surface_get_format(image) == CAIRO_FORMAT_ARGB32;
    std::string header;
    append_number(header, static_cast<std::uint32_t>(cairo_image_surface_get_width(image)));
    append_number(header, static_cast<std::uint32_t>(cairo_image_surface_get_height(image)));
    header += {8, has_alpha ? '\6' : '\2', 0, 0, 0};
    std::string resolution;
    const auto per_metre = static_cast<std::uint32_t>(std::lround(dpi / 0.0254));
    append_number(resolution, per_metre);
    append_number(resolution, per_metre);
    resolution += '\1';

    std::string png(face::png_signature);
    append_chunk(png, "IHDR", header);
    append_chunk(png, "pHYs", resolution);
    const auto rows_of = has_alpha ? filtered_rows<true> : filtered_rows<false>;
    append_chunk(png, "IDAT", deflated(rows_of(image), compression_level));
    append_chunk(png, "IEND", "");
    return png;
}

std::string png_of(Painter& painter, const face::Face& face, const RasterOptions& options) {
    return encode_png(rasterise(painter, face, options).get(), options.dpi);
}

} // namespace playproof::render

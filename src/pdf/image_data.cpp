#include "pdf/image_data.hpp"

#include "base/deflate.hpp"
#include "face/raster/raster_file.hpp"
#include "render/png.hpp"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstdlib>

// It needs <cstdio> before it.
#include <jpeglib.h>

namespace playproof::pdf {
namespace {

/// Cairo's filter averages no more than 16 pixels across, so a greater reduction goes in steps.
constexpr int greatest_step = 12;
constexpr unsigned alpha_shift = 24;

/// A filter only ever refers to the same channel of other pixels, so the channels can be parted
/// while they are still filtered.
bool split_off_alpha(ImageData& image) {
    const auto sample = static_cast<std::size_t>(image.bits / 8);
    const std::size_t colour_bytes = sample * static_cast<std::size_t>(image.channels);
    const auto rows =
        inflated(image.colour, image.height * (1 + image.width * (colour_bytes + sample)));
    if (!rows) return false;
    std::string colour(image.height * (1 + image.width * colour_bytes), '\0');
    std::string alpha(image.height * (1 + image.width * sample), '\0');
    const char* from = rows->data();
    char* to_colour = colour.data();
    char* to_alpha = alpha.data();
    for (std::size_t y = 0; y < image.height; ++y) {
        *to_colour++ = *to_alpha++ = *from++;
        for (std::size_t x = 0; x < image.width; ++x) {
            for (std::size_t byte = 0; byte < colour_bytes; ++byte) *to_colour++ = *from++;
            for (std::size_t byte = 0; byte < sample; ++byte) *to_alpha++ = *from++;
        }
    }
    image.colour = deflated(colour);
    image.alpha = deflated(alpha);
    return true;
}

/// One byte of each pixel, with PNG's filter that subtracts the row above.
std::string channel_rows(cairo_surface_t* image, unsigned shift) {
    const auto width = static_cast<std::size_t>(cairo_image_surface_get_width(image));
    const std::span<const std::uint32_t> pixels = pixels_of(image);
    std::string rows(pixels.size() + pixels.size() / width, '\2');
    char* out = rows.data();
    for (std::size_t start = 0; start < pixels.size(); start += width) {
        ++out;
        for (const std::uint32_t* in = &pixels[start], *end = in + width; in != end; ++in) {
            *out++ = static_cast<char>((*in >> shift) - (start == 0 ? 0 : *(in - width) >> shift));
        }
    }
    return rows;
}

/// PDF keeps colour apart from transparency, and a viewer or a printer may scale each alone. Clear
/// pixels take the colour of those near them, or the black that they hold would be a dark fringe.
void straighten_colours(cairo_surface_t* image) {
    const int width = cairo_image_surface_get_width(image);
    const int height = cairo_image_surface_get_height(image);
    const cairo_rectangle_int_t eighth{0, 0, (width + 7) / 8, (height + 7) / 8};
    const render::Surface coarse = resampled(image, eighth.width, eighth.height, eighth);
    const render::Surface blurred = resampled(coarse.get(), width, height, {0, 0, width, height});
    const std::uint32_t* nearby = pixels_of(blurred.get()).data();
    const std::span<std::uint32_t> pixels = pixels_of(image);
    const auto alpha_of = [](std::uint32_t pixel) { return pixel >> alpha_shift; };
    const std::uint32_t most_solid = std::ranges::max(pixels_of(coarse.get()));
    for (std::uint32_t& pixel : pixels) {
        if (alpha_of(pixel) == 0) pixel = alpha_of(*nearby) < 4 ? most_solid : *nearby;
        pixel = render::without_premultiplication(pixel);
        ++nearby;
    }
}

std::string jpeg_of(cairo_surface_t* image, bool is_grey, JpegSettings settings) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{};
    jpeg.err = jpeg_std_error(&errors);
    // Pixels that Cairo holds are never too many for a JPEG, so only memory can run out.
    errors.error_exit = [](j_common_ptr) { throw std::bad_alloc(); };
    jpeg_create_compress(&jpeg);
    const Owned<jpeg_compress_struct, jpeg_destroy_compress> owner(&jpeg);
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = static_cast<JDIMENSION>(cairo_image_surface_get_width(image));
    jpeg.image_height = static_cast<JDIMENSION>(cairo_image_surface_get_height(image));
    jpeg.input_components = 4;
    jpeg.in_color_space = std::endian::native == std::endian::little ? JCS_EXT_BGRX : JCS_EXT_XRGB;
    jpeg_set_defaults(&jpeg);
    if (is_grey) jpeg_set_colorspace(&jpeg, JCS_GRAYSCALE);
    jpeg_set_quality(&jpeg, settings.quality, TRUE);
    jpeg.optimize_coding = TRUE;
    if (!settings.halves_colour) jpeg.comp_info->h_samp_factor = jpeg.comp_info->v_samp_factor = 1;
    jpeg_start_compress(&jpeg, TRUE);
    for (JSAMPROW row = cairo_image_surface_get_data(image); jpeg.next_scanline < jpeg.image_height;
         row += cairo_image_surface_get_stride(image)) {
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    const Owned<void, std::free> buffer(bytes);
    return {reinterpret_cast<const char*>(bytes), size};
}

} // namespace

std::span<std::uint32_t> pixels_of(cairo_surface_t* image) {
    cairo_surface_flush(image);
    return {reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(image)),
            static_cast<std::size_t>(cairo_image_surface_get_width(image)) *
                static_cast<std::size_t>(cairo_image_surface_get_height(image))};
}

render::Surface resampled(cairo_surface_t* image, int width, int height,
                          const cairo_rectangle_int_t& part) {
    const int old_width = cairo_image_surface_get_width(image);
    const int old_height = cairo_image_surface_get_height(image);
    if (old_width > width * greatest_step || old_height > height * greatest_step) {
        const cairo_rectangle_int_t all{0, 0, std::max(width, old_width / greatest_step + 1),
                                        std::max(height, old_height / greatest_step + 1)};
        return resampled(resampled(image, all.width, all.height, all).get(), width, height, part);
    }
    render::Surface result =
        render::blank_image(cairo_image_surface_get_format(image), part.width, part.height);
    const render::Context context(cairo_create(result.get()));
    cairo_translate(context.get(), -part.x, -part.y);
    cairo_scale(context.get(), 1.0 * width / old_width, 1.0 * height / old_height);
    cairo_set_source_surface(context.get(), image, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(context.get()), CAIRO_EXTEND_PAD);
    cairo_set_operator(context.get(), CAIRO_OPERATOR_SOURCE);
    cairo_paint(context.get());
    render::check_drawn(cairo_status(context.get()));
    return result;
}

std::optional<ImageData> passed_through(const face::Picture& picture, const std::string& bytes) {
    const bool is_jpeg = picture.format == face::Picture::Format::jpeg;
    if (!picture.is_plain_srgb || !(is_jpeg || picture.format == face::Picture::Format::png))
        return std::nullopt;
    const auto file = face::parse_raster_file(bytes);
    if (!file || (file->channels != 1 && file->channels != 3)) return std::nullopt;
    ImageData image{is_jpeg,    file->width,    file->height,
                    file->bits, file->channels, std::string(file->palette)};
    const bool needs_decoding =
        is_jpeg ? file->bits != 8 : file->is_interlaced || file->has_clear_colour;
    if (needs_decoding || (file->is_indexed && file->palette.empty())) return std::nullopt;
    image.colour = is_jpeg ? bytes : file->packed_rows();
    if (file->has_alpha && (image.bits < 8 || !split_off_alpha(image))) return std::nullopt;
    return image;
}

ImageData encoded(render::Surface image, std::optional<JpegSettings> jpeg) {
    ImageData data{.is_jpeg = jpeg.has_value(),
                   .width = static_cast<std::size_t>(cairo_image_surface_get_width(image.get())),
                   .height = static_cast<std::size_t>(cairo_image_surface_get_height(image.get())),
                   .is_smooth = true};
    const std::span<const std::uint32_t> pixels = pixels_of(image.get());
    if (cairo_image_surface_get_format(image.get()) == CAIRO_FORMAT_ARGB32 &&
        std::ranges::min(pixels) >> alpha_shift != 255) {
        data.alpha = deflated(channel_rows(image.get(), alpha_shift));
        straighten_colours(image.get());
    }
    // A printer gives grey its black ink alone.
    const bool is_grey = std::ranges::all_of(
        pixels, [](std::uint32_t pixel) { return ((pixel ^ pixel >> 8U) & 0xFFFFU) == 0; });
    data.channels = is_grey ? 1 : 3;
    data.colour = jpeg      ? jpeg_of(image.get(), is_grey, *jpeg)
                  : is_grey ? deflated(channel_rows(image.get(), 0))
                            : deflated(render::filtered_colours(image.get()));
    return data;
}

} // namespace playproof::pdf

#include "face/glib_handles.hpp"
#include "render/pictures.hpp"

#include <fmt/core.h>
#include <gdk-pixbuf/gdk-pixbuf.h>

#include <cmath>

namespace playproof::render {
namespace {

Surface surface_of(const GdkPixbuf* pixbuf) {
    const bool has_alpha = gdk_pixbuf_get_has_alpha(pixbuf);
    const int width = gdk_pixbuf_get_width(pixbuf);
    const int height = gdk_pixbuf_get_height(pixbuf);
    Surface surface =
        blank_image(has_alpha ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24, width, height);
    auto* out = reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface.get()));
    for (std::ptrdiff_t y = 0; y < height; ++y) {
        const guint8* in = gdk_pixbuf_read_pixels(pixbuf) + y * gdk_pixbuf_get_rowstride(pixbuf);
        for (int x = 0; x < width; ++x, in += has_alpha ? 4 : 3) {
            const unsigned alpha = has_alpha ? in[3] : 255;
            const auto part = [&](int index) {
                return alpha == 255 ? in[index] : (in[index] * alpha + 127) / 255;
            };
            *out++ = alpha << 24U | part(0) << 16U | part(1) << 8U | part(2);
        }
    }
    cairo_surface_mark_dirty(surface.get());
    return surface;
}

} // namespace

Surface decode(const face::Picture& picture, const std::string& bytes, double needed) {
    face::GlibError error;
    const face::Object<GdkPixbufLoader> loader(gdk_pixbuf_loader_new_with_type(
        picture.format == face::Picture::Format::png ? "png" : "jpeg", error.out()));
    if (loader && picture.format == face::Picture::Format::jpeg && needed <= 0.5) {
        // The decoder halves a JPEG up to three times at less cost than reading it whole.
        const double step = needed <= 0.125 ? 8 : needed <= 0.25 ? 4 : 2;
        auto width = static_cast<int>(std::ceil(picture.width / step));
        auto height = static_cast<int>(std::ceil(picture.height / step));
        if (picture.orientation > 4) std::swap(width, height);
        gdk_pixbuf_loader_set_size(loader.get(), width, height);
    }
    const bool is_read =
        loader &&
        gdk_pixbuf_loader_write(loader.get(), reinterpret_cast<const guchar*>(bytes.data()),
                                bytes.size(), error.out()) &&
        gdk_pixbuf_loader_close(loader.get(), error.out());
    const GdkPixbuf* pixbuf = is_read ? gdk_pixbuf_loader_get_pixbuf(loader.get()) : nullptr;
    if (!pixbuf) {
        face::refuse_picture(picture.path, {},
                             fmt::format("cannot be decoded ({})", error.message()),
                             "copy or export the picture again");
    }
    return surface_of(pixbuf);
}

} // namespace playproof::render

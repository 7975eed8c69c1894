#include "render/pictures.hpp"

namespace playproof::render {

Surface decode(const face::Picture& picture, const std::string& bytes, double needed) {
    Surface surface;
    face::read_pixels(picture, bytes, needed, [&](int width, int height, bool has_alpha) {
        surface = blank_image(has_alpha ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24, width, height);
        return reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface.get()));
    });
    cairo_surface_mark_dirty(surface.get());
    return surface;
}

} // namespace playproof::render

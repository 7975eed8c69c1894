#include "render/cairo.hpp"
#include "base/diagnostic.hpp"

#include <fmt/core.h>

namespace playproof::render {

bool is_raster(cairo_t* context) {
    return cairo_surface_get_type(cairo_get_target(context)) == CAIRO_SURFACE_TYPE_IMAGE;
}

Surface blank_image(cairo_format_t format, int width, int height) {
    Surface surface(cairo_image_surface_create(format, width, height));
    if (cairo_surface_status(surface.get()) != CAIRO_STATUS_SUCCESS) {
        throw Failure(Code::too_large,
                      fmt::format("cannot make an image of {} x {} pixels", width, height), {},
                      "use a lower resolution, or smaller pictures");
    }
    return surface;
}

void attach(cairo_surface_t* surface, const char* type, std::string data) {
    auto* owned = new std::string(std::move(data));
    cairo_surface_set_mime_data(
        surface, type, reinterpret_cast<const unsigned char*>(owned->data()), owned->size(),
        [](void* text) { delete static_cast<std::string*>(text); }, owned);
}

void set_colour(cairo_t* context, const face::Colour& colour) {
    cairo_set_source_rgba(context, colour.red, colour.green, colour.blue, colour.alpha);
}

void check_drawn(cairo_status_t status) {
    if (status == CAIRO_STATUS_SUCCESS) return;
    throw Failure(Code::cannot_draw,
                  fmt::format("a face could not be drawn: {}", cairo_status_to_string(status)), {},
                  "look for a huge size in its layout, or a damaged font");
}

cairo_status_t append_to_string(void* text, const unsigned char* bytes, unsigned size) {
    static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), size);
    return CAIRO_STATUS_SUCCESS;
}

} // namespace playproof::render

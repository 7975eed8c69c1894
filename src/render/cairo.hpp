#pragma once

#include "base/owned.hpp"
#include "face/colour.hpp"

#include <cairo.h>

namespace playproof::render {

using Surface = Owned<cairo_surface_t, cairo_surface_destroy>;
using Context = Owned<cairo_t, cairo_destroy>;
using Pattern = Owned<cairo_pattern_t, cairo_pattern_destroy>;

/// Restores the context's state when it goes out of scope.
class Saved {
public:
    explicit Saved(cairo_t* context) : context_(context) { cairo_save(context); }
    Saved(const Saved&) = delete;
    Saved& operator=(const Saved&) = delete;
    ~Saved() { cairo_restore(context_); }

private:
    cairo_t* context_;
};

/// Whether the context makes pixels, rather than a document.
bool is_raster(cairo_t* context);
/// An image surface. Throws a Failure if there is no memory for it.
Surface blank_image(cairo_format_t format, int width, int height);
/// Gives the surface data of that MIME type, for a document to use.
void attach(cairo_surface_t* surface, const char* type, std::string data);

void set_colour(cairo_t* context, const face::Colour& colour);

/// Throws a Failure unless all went well.
void check_drawn(cairo_status_t status);
/// Takes what a PDF or SVG surface writes, into the `std::string` that `text` points to.
cairo_status_t append_to_string(void* text, const unsigned char* bytes, unsigned size);

} // namespace playproof::render

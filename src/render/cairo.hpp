#pragma once

#include "base/owned.hpp"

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

} // namespace playproof::render

#pragma once

#include "render/pictures.hpp"

namespace playproof::render {

/// Sets what the context paints with.
void use_brush(cairo_t* context, const face::Brush& brush, Pictures& pictures);
/// Strokes the context's path.
void stroke_path(cairo_t* context, const face::Stroke& stroke, Pictures& pictures);

/// In a document it stays real text. `plain` replaces the colours of its spans too.
void draw_text(cairo_t* context, const face::TextItem& text, Pictures& pictures, bool plain);

} // namespace playproof::render

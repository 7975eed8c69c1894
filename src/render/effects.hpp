#pragma once

// The parts of effects that no document can describe, made as pixels: blurs, halos and masks. Each
// is kept by what it shows, so that cards with the same shadow share one.

#include "render/pictures.hpp"

namespace playproof::render {

/// Paints the thing that an effect is made from.
using Drawer = std::function<void(cairo_t* context)>;

/// Something to be made into pixels.
struct EffectSource {
    Drawer draw;
    Rect bounds;
    std::uint64_t fingerprint = 0;
};

void paint_blurred(cairo_t* context, Pictures& pictures, const EffectSource& source, Length blur,
                   bool keeps_edges);
void paint_halo(cairo_t* context, Pictures& pictures, const EffectSource& source,
                const face::Halo& halo);
/// Paints the context's source through the mask.
void paint_through(cairo_t* context, Pictures& pictures, const EffectSource& mask);
/// Sets the context to paint with a brush's texture.
void use_texture(cairo_t* context, Pictures& pictures, const face::Brush& brush);

cairo_operator_t operator_of(face::Blend blend);

} // namespace playproof::render

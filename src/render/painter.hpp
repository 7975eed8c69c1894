#pragma once

// Painting: a face onto a Cairo surface. PDF, PNG and SVG are all painted by the same code, so they
// show the same thing. This stage knows nothing of layouts.

#include "render/pictures.hpp"

namespace playproof::render {

struct PaintOptions {
    /// Dark on white with the same geometry. Like `guides`, it applies to faces: that given to
    /// `paint`, and those that items hold.
    bool low_ink = false;
    /// Draws the trim, the bleed and the safe zone.
    bool guides = false;
    Length safe = face::safe_margin; ///< where `guides` draws the safe zone
    /// In a document, asked at each use of any picture but an SVG. The surface that it returns, of
    /// any pixel size, is stretched over the picture's place, and the picture is not decoded.
    Pictures::StandIn stand_in;
};

/// Paints on any Cairo context whose unit is the point. It keeps pictures ready, so that a vector
/// document painted by one painter stores each once. Each thread needs its own. Throws a Failure
/// for a picture that cannot be decoded.
class Painter {
public:
    using Filter = std::function<bool(const face::Item&)>;

    explicit Painter(PaintOptions options = {})
        : options_(std::move(options)), pictures_(options_.stand_in) {}

    /// With the top left of the trim at the origin, cropped to `bleed` beyond its outline.
    /// Paper is not painted.
    void paint(cairo_t* context, const face::Face& face, Length bleed = {},
               Length corner_radius = {});
    /// A page's items, as they are; with `wanted`, only the shapes, texts and images that it picks.
    void paint(cairo_t* context, const face::Items& items, const Filter& wanted = {});

private:
    PaintOptions options_;
    Pictures pictures_;
};

/// Adds the path to the context's.
void trace(cairo_t* context, const face::Path& path);

} // namespace playproof::render

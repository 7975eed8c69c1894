#pragma once

#include "face/face.hpp"
#include "render/cairo.hpp"

#include <functional>

namespace playproof::render {

struct PaintOptions {
    /// Dark on white with the same geometry. Like `guides`, it applies to faces: that given to
    /// `paint`, and those that items hold.
    bool low_ink = false;
    /// Draws the trim, the bleed and the safe zone.
    bool guides = false;
    Length safe = face::safe_margin; ///< where `guides` draws the safe zone
    /// Asked once for each PNG or JPEG, before it is decoded. A surface that it returns, of any
    /// pixel size, is stretched over the picture's place instead; null decodes it as usual.
    std::function<Surface(const face::Picture&)> stand_in;
};

class Pictures;

/// Paints on any Cairo context whose unit is the point. It keeps pictures ready, so that a vector
/// document painted by one painter stores each once. Each thread needs its own. Throws a Failure
/// for a picture that cannot be decoded.
class Painter {
public:
    explicit Painter(PaintOptions options = {});
    Painter(Painter&& other) noexcept;
    Painter& operator=(Painter&& other) noexcept;
    ~Painter();

    /// With the top left of the trim at the origin, cropped to `bleed` beyond its outline.
    /// Paper is not painted.
    void paint(cairo_t* context, const face::Face& face, Length bleed = {},
               Length corner_radius = {});
    /// A page's items, as they are.
    void paint(cairo_t* context, const face::Items& items);
    /// Only the shapes, texts and images that `wanted` picks.
    void paint(cairo_t* context, const face::Items& items,
               const std::function<bool(const face::Item&)>& wanted);

    const PaintOptions& options() const { return options_; }

private:
    PaintOptions options_;
    std::unique_ptr<Pictures> pictures_;
};

/// Adds the path to the context's.
void trace(cairo_t* context, const face::Path& path);

} // namespace playproof::render

#pragma once

#include "face/face.hpp"
#include "render/cairo.hpp"

#include <functional>
#include <map>

namespace playproof::render {

/// What has to become pixels in a document does so at this resolution.
constexpr double fallback_dpi = 600;

/// Where a picture is drawn in a document, the way up that it is stored.
struct PictureUse {
    Size size; ///< of all of it
    /// What is left of it by any cropping, where the whole is a square of side one.
    cairo_rectangle_t seen{};
};

/// Draws pictures, keeping each decoded or scaled for its next use.
class Pictures {
public:
    using StandIn = std::function<Surface(const face::ImageItem&, const PictureUse&)>;

    explicit Pictures(StandIn stand_in) : stand_in_(std::move(stand_in)) {}

    void draw(cairo_t* context, const face::ImageItem& image, double opacity = 1);
    /// Whether nearly all of it would be lost on white paper.
    bool is_pale(const face::ImageItem& image);
    /// The surface kept under `key`, which `make` makes the first time.
    Surface kept(const std::string& key, const std::function<Surface()>& make);

private:
    /// A surface, and the map from a square of side one onto the picture in it.
    struct PictureSurface {
        Surface surface;
        cairo_matrix_t from_unit;
    };

    PictureSurface pixels(const face::ImageItem& image, bool for_document, double needed = 1);
    PictureSurface recorded(const face::ImageItem& image, double magnification);
    PictureSurface scaled(const face::ImageItem& image, int width, int height);
    PictureSurface source_for(cairo_t* context, const face::ImageItem& image);

    StandIn stand_in_;
    std::map<std::string, Surface> kept_;
    std::size_t kept_bytes_ = 0;
};

/// Differs between images that would be drawn differently.
std::string drawing_key(const face::ImageItem& image);
/// Stretched to that size, in the target's units. Throws a Failure if it cannot be drawn.
void draw_svg(cairo_surface_t* target, const face::ImageItem& image, double width, double height);

/// A PNG's or JPEG's pixels, the way up they are stored. A JPEG may come out smaller, down to
/// `needed` times its size. Throws a Failure if they cannot be decoded.
Surface decode(const face::Picture& picture, const std::string& bytes, double needed = 1);

} // namespace playproof::render

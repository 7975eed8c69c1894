#include "face/svg/svg.hpp"
#include "render/pictures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::render {

using face::ImageItem;
using face::Picture;

namespace {

/// A recording keeps a whole image for each filter or mask, so past this many it is one image.
constexpr double most_recorded_layers = 8;
constexpr double sharp_dpi = 300;

void draw_with_librsvg(cairo_surface_t* target, const ImageItem& image, double width,
                       double height) {
    const Picture& picture = *image.picture;
    const auto handle = face::open_svg(picture);
    const std::string style = fmt::format(":root {{ color: {} }}", image.colour.to_text());
    rsvg_handle_set_stylesheet(handle.get(), reinterpret_cast<const guint8*>(style.data()),
                               style.size(), nullptr);
    const Context context(cairo_create(target));
    cairo_scale(context.get(), width / picture.width, height / picture.height);
    const RsvgRectangle viewport{0, 0, picture.width, picture.height};
    face::GlibError error;
    if (!rsvg_handle_render_document(handle.get(), context.get(), &viewport, error.out())) {
        face::refuse_picture(picture.path, {}, fmt::format("cannot be drawn ({})", error.message()),
                             "save it again from your drawing program, as plain SVG");
    }
}

} // namespace

std::string drawing_key(const ImageItem& image) {
    const bool takes_colour = image.picture->svg.find("currentColor") != std::string::npos;
    return fmt::format("{:x}{}", image.picture->fingerprint,
                       takes_colour ? image.colour.to_text() : "");
}

/// Costly filters are worked out at a lower resolution, and the result is enlarged.
void draw_svg(cairo_surface_t* target, const ImageItem& image, double width, double height) {
    const face::FilterCost& filters = face::as_svg(*image.picture)->filters;
    const double wanted = std::max(width, height);
    const double sharp = std::max(image.box.width, image.box.height).in() * sharp_dpi;
    const double share = filters.affordable_side(wanted, sharp) / wanted;
    const bool is_flat = filters.layers > most_recorded_layers;
    if (share == 1 && (!is_flat || cairo_surface_get_type(target) == CAIRO_SURFACE_TYPE_IMAGE))
        return draw_with_librsvg(target, image, width, height);
    const cairo_rectangle_t extent{0, 0, std::ceil(width * share), std::ceil(height * share)};
    const Surface smaller =
        is_flat ? blank_image(CAIRO_FORMAT_ARGB32, static_cast<int>(extent.width),
                              static_cast<int>(extent.height))
                : Surface(cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &extent));
    draw_with_librsvg(smaller.get(), image, extent.width, extent.height);
    const Context context(cairo_create(target));
    cairo_scale(context.get(), width / extent.width, height / extent.height);
    cairo_set_source_surface(context.get(), smaller.get(), 0, 0);
    cairo_paint(context.get());
}

/// Filters, masks and patterns become pixels at one for each unit of the surface, so an SVG with
/// any is recorded at the fallback resolution. Others are recorded once for all sizes.
Pictures::PictureSurface Pictures::recorded(const ImageItem& image, double magnification) {
    const std::string& svg = image.picture->svg;
    const bool makes_pixels =
        std::ranges::any_of(std::array{"filter", "mask", "pattern"},
                            [&](const char* word) { return svg.find(word) != std::string::npos; });
    const double longest = std::max(image.picture->width, image.picture->height);
    const auto side = [&](Length on_paper, double own) {
        return std::clamp(std::ceil(makes_pixels ? on_paper.in() * magnification * fallback_dpi
                                                 : 1000 * own / longest),
                          1.0, 6000.0);
    };
    const cairo_rectangle_t extent{0, 0, side(image.box.width, image.picture->width),
                                   side(image.box.height, image.picture->height)};
    Surface surface =
        kept(fmt::format("{} as {}x{}", drawing_key(image), extent.width, extent.height), [&] {
            Surface recording(cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &extent));
            draw_svg(recording.get(), image, extent.width, extent.height);
            return recording;
        });
    return {std::move(surface), {extent.width, 0, 0, extent.height, 0, 0}};
}

} // namespace playproof::render

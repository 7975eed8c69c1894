#include "exports/face_files.hpp"

#include <cairo-svg.h>

namespace playproof::exports {
namespace {

std::string svg_file(render::Painter& painter, const face::Face& face,
                     const render::RasterOptions& options) {
    const Rect area = face.trim().grown(options.bleed);
    std::string text;
    const render::Surface surface(cairo_svg_surface_create_for_stream(
        render::append_to_string, &text, area.width.pt(), area.height.pt()));
    cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PT);
    const render::Context context(cairo_create(surface.get()));
    cairo_translate(context.get(), options.bleed.pt(), options.bleed.pt());
    const auto outline =
        face::cut_outline(face.shape, face.trim(), options.bleed, options.corner_radius);
    painter.paint(context.get(), {{face::ShapeItem{outline, face::white}}});
    painter.paint(context.get(), face, options.bleed, options.corner_radius);
    cairo_surface_finish(surface.get());
    render::check_drawn(cairo_status(context.get()));
    render::check_drawn(cairo_surface_status(surface.get()));
    return text;
}

} // namespace

ExportTarget svg_target() {
    return {.name = "svg",
            .about = "an SVG for each face",
            .write = [](ExportRun& run) { write_face_files(run, "svg", svg_file); },
            .flags = {"bleed", "corners"}};
}

} // namespace playproof::exports

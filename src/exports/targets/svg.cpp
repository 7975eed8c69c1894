#include "exports/face_files.hpp"

#include <cairo-svg.h>

namespace playproof::exports {
namespace {

cairo_status_t append_svg(void* text, const unsigned char* bytes, unsigned size) {
    static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), size);
    return CAIRO_STATUS_SUCCESS;
}

std::string svg_file(render::Painter& painter, const face::Face& face,
                     const render::RasterOptions& options) {
    const Rect area = face.trim().grown(options.bleed);
    std::string text;
    const render::Surface surface(
        cairo_svg_surface_create_for_stream(append_svg, &text, area.width.pt(), area.height.pt()));
    cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PT);
    const render::Context context(cairo_create(surface.get()));
    cairo_translate(context.get(), options.bleed.pt(), options.bleed.pt());
    const auto outline =
        face::cut_outline(face.shape, face.trim(), options.bleed, options.corner_radius);
    painter.paint(context.get(), {{face::ShapeItem{outline, face::white}}});
    painter.paint(context.get(), face, options.bleed, options.corner_radius);
    cairo_surface_finish(surface.get());
    for (const cairo_status_t status :
         {cairo_status(context.get()), cairo_surface_status(surface.get())}) {
        if (status == CAIRO_STATUS_SUCCESS) continue;
        throw Failure(Code::cannot_draw,
                      std::string("a face could not be drawn: ") + cairo_status_to_string(status),
                      {}, "look for a huge size in its layout, or a damaged font");
    }
    return text;
}

} // namespace

ExportTarget svg_target() {
    return {.name = "svg",
            .about = "an SVG for each face",
            .write = [](const ExportRun& run) { write_face_files(run, "svg", svg_file); },
            .flags = {"bleed", "corners"}};
}

} // namespace playproof::exports

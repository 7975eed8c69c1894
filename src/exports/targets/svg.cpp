#include "exports/face_files.hpp"

#include <cairo-svg.h>

#include <algorithm>
#include <array>
#include <map>

namespace playproof::exports {
namespace {

/// Cairo names surfaces and pictures by a count of all that the process has made, which depends on
/// what other threads drew. This numbers them in the order of the file instead.
std::string with_own_numbers(std::string_view svg) {
    constexpr std::array<std::string_view, 3> kinds{"surface", "image", "source-"};
    std::map<std::string_view, std::size_t> numbers;
    std::string out;
    std::size_t copied = 0;
    for (auto at = svg.find_first_of("\"#"); at != std::string_view::npos;
         at = svg.find_first_of("\"#", at + 1)) {
        if (svg[at] == '"' && !svg.substr(0, at).ends_with(" id=")) continue;
        const std::string_view rest = svg.substr(at + 1);
        const auto* kind =
            std::ranges::find_if(kinds, [&](auto each) { return rest.starts_with(each); });
        if (kind == kinds.end()) continue;
        const auto id = rest.substr(0, rest.find_first_not_of("0123456789", kind->size()));
        out += svg.substr(copied, at + 1 + kind->size() - copied);
        out += std::to_string(numbers.try_emplace(id, numbers.size() + 1).first->second);
        copied = at + 1 + id.size();
    }
    return out += svg.substr(copied);
}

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
    return with_own_numbers(text);
}

} // namespace

ExportTarget svg_target() {
    return {.name = "svg",
            .about = "an SVG for each face",
            .write = [](ExportRun& run) { write_face_files(run, "svg", svg_file); },
            .flags = {"bleed", "corners"}};
}

} // namespace playproof::exports

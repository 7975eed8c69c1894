#include "exports/face_files.hpp"

namespace playproof::exports {
namespace {

std::string png_file(render::Painter& painter, const face::Face& face,
                     const render::RasterOptions& options) {
    return render::encode_png(render::rasterise(painter, face, options).get(), options.dpi);
}

} // namespace

ExportTarget png_target() {
    return {.name = "png",
            .about = "a PNG for each face",
            .write = [](ExportRun& run) { write_face_files(run, "png", png_file); },
            .flags = {"dpi", "bleed", "corners"}};
}

} // namespace playproof::exports

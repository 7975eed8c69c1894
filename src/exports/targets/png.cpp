#include "exports/face_files.hpp"

namespace playproof::exports {

ExportTarget png_target() {
    return {.name = "png",
            .about = "a PNG for each face",
            .write = [](ExportRun& run) { write_face_files(run, "png", render::png_of); },
            .flags = {"dpi", "bleed", "corners"}};
}

} // namespace playproof::exports

#include "exports/face_files.hpp"

namespace playproof::exports {

ExportTarget press_target() {
    return {.name = "press",
            .about = "PDF/X-1a in CMYK for a print shop",
            .write = [](ExportRun& run) { write_press_files(run, layout::Side::front, false); },
            .flags = {"dpi", "bleed", "profile"},
            .takes_tiles = false,
            .dice = DiceAs::nothing,
            .needs_backs = true,
            .next_step = "Each file is one deck: front 1, back 1, front 2..."};
}

} // namespace playproof::exports

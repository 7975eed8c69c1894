#include "exports/face_files.hpp"

#include <array>

namespace playproof::exports {

ExportTarget drivethrucards_target() {
    static constexpr std::array products{Product{"poker"}, Product{"standard"}, Product{"bridge"},
                                         Product{"tarot"}, Product{"square"}};
    return {.name = "drivethrucards",
            .about = "PDF/X-1a for DriveThruCards",
            .write = [](ExportRun& run) { write_press_files(run, layout::Side::back, true); },
            .flags = {"dpi", "profile"},
            .takes_tiles = false,
            .dice = DiceAs::nothing,
            .needs_backs = true,
            .products = products,
            .bleed = 0.125_in,
            .safe = 0.125_in,
            .next_step = "Each file is one deck: back 1, front 1, back 2..."};
}

} // namespace playproof::exports

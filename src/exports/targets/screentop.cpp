#include "exports/virtual/atlas.hpp"

namespace playproof::exports {
namespace {

void write_screentop(ExportRun& run) {
    for (const kit::PrintList& entries : run.by_deck()) {
        if (entries.front().part == kit::ComponentPart::cards) {
            write_atlases(run, entries);
        } else {
            write_tiles(run, entries, true);
        }
    }
}

} // namespace

ExportTarget screentop_target() {
    return {.name = "screentop",
            .about = "card sheets and an index for Screentop",
            .write = write_screentop,
            .flags = {"dpi"},
            .dice = DiceAs::nothing,
            .bleed = {},
            .next_step = "Add each sheet as an asset with the columns and rows in index.csv."};
}

} // namespace playproof::exports

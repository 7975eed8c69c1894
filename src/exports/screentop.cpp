#include "exports/atlas.hpp"

namespace playproof::exports {
namespace {

void write_screentop(const Order& order) {
    for (const kit::Prints& prints : order.by_deck()) {
        if (prints.front().tray == kit::Tray::cards) {
            write_atlases(order, prints);
        } else {
            write_tiles(order, prints, true);
        }
    }
}

} // namespace

Target screentop_target() {
    return {.name = "screentop",
            .about = "card sheets and an index for Screentop",
            .write = write_screentop,
            .flags = {"dpi"},
            .bleed = {},
            .next_step = "Add each sheet as an asset with the columns and rows in index.csv."};
}

} // namespace playproof::exports

#pragma once

// Tabletop Simulator wraps one square picture round each of its six solids.

#include "exports/export_run.hpp"

namespace playproof::exports {

struct DieTexture {
    int type = 0; ///< the game's number for the solid
    face::FacePtr picture;
    /// For each side of the solid, its face's name and the way that the die lies when it shows.
    Value::List rotation_values;
};

/// From the entries of a whole die. Nothing if no solid rolls as it does.
std::optional<DieTexture> die_texture(const kit::Kit& kit, const kit::PrintList& entries);

} // namespace playproof::exports

#pragma once

#include "base/diagnostic.hpp"
#include "game/clipping.hpp"

namespace playproof::load {

/// The shapes from which an outline is made.
struct OutlineDrawing {
    std::vector<Area> areas;
    /// The length on paper of one of its units, if it says.
    std::optional<Length> unit;
};

/// What has the id or label "cut"; or else all that is filled; or else all its lines. Throws a
/// Failure, at `place`, for a file that gives none.
OutlineDrawing read_outline_svg(const Source& source, const Place& place);

} // namespace playproof::load

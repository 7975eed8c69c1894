#pragma once

// Arithmetic on closed paths. Curves come out as short straight steps.

#include "game/path.hpp"

namespace playproof {

/// With every edge moved outwards by `margin`, or inwards by a negative one. Where nothing is left
/// it is a single point, since an empty clip would hide nothing.
Path offset_path(const Path& path, Length margin);

/// A filled path.
struct Area {
    Path path;
    /// What it encloses twice is a hole.
    bool even_odd = false;
};

struct Silhouette {
    Path path; ///< its holes run the other way round
    std::size_t pieces = 0;
};

/// What any of them covers. One path that does not cross itself keeps its curves.
Silhouette silhouette_of(std::span<const Area> areas);

} // namespace playproof

#pragma once

// Arithmetic on closed paths. Curves come out as short straight steps.

#include "game/path.hpp"

namespace playproof {

/// With every edge moved outwards by `margin`, or inwards by a negative one. Where nothing is left
/// it is a single point, since an empty clip would hide nothing.
Path offset_path(const Path& path, Length margin);

/// What either covers.
Path joined_paths(const Path& a, const Path& b);

} // namespace playproof

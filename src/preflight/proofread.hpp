#pragma once

#include "render/painter.hpp"

namespace playproof::preflight {

/// Reports all that would misprint in a finished face. It paints, coarsely, what lies under and
/// over each text, and throws a Failure for a picture there that cannot be decoded.
void proofread(render::Painter& painter, const face::Face& face, Length bleed, Length safe,
               Diagnostics& findings);

} // namespace playproof::preflight

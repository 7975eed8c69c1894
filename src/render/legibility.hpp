#pragma once

#include "layout/inspection.hpp"
#include "render/painter.hpp"

namespace playproof::render {

/// Paints what lies under and over each text, coarsely, and reports `low-contrast` and
/// `hidden-text`.
void check_legibility(Painter& painter, layout::Inspection& inspection);

} // namespace playproof::render

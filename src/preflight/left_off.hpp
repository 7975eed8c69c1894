#pragma once

#include "layout/composer.hpp"

namespace playproof::preflight {

/// One note for each deck of all that its faces had no room for. `left_off` is by request.
void note_left_off(const std::vector<layout::FaceRequest>& requests,
                   const std::vector<std::vector<std::string>>& left_off, Diagnostics& diagnostics);

} // namespace playproof::preflight

#pragma once

#include "kit/kit.hpp"

namespace playproof::kit {

/// The game's own band for the head of a text, as wide as `room` and as tall as its content. Null
/// if the game has none, or ink is to be saved.
face::FacePtr own_title_band(const Kit& kit, const std::string& language, Size room,
                             const std::string& above, const std::string& title,
                             const std::string& below);

} // namespace playproof::kit

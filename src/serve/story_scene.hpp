#pragma once

#include "play/story.hpp"
#include "serve/scene_pictures.hpp"

namespace playproof::serve {

/// Adds the `log`, and as `news` what changed on the table at each step since the viewer's last
/// move, from which the page plays those steps out.
void add_story(Value& scene, const play::Story& story, const play::Names& names,
               ScenePictures& pictures);

} // namespace playproof::serve

#pragma once

#include "face/glib_handles.hpp"
#include "face/picture.hpp"

#include <librsvg/rsvg.h>

namespace playproof::face {

/// It may show files in its own folder or below, and no others. Throws if it is malformed.
Object<RsvgHandle> open_svg(const Picture& picture, const Place& named_at = {});

/// Checks an SVG and the files that it shows. `path` only names a built-in one.
PicturePtr read_svg(const fs::path& path, std::string text, const Place& named_at);

} // namespace playproof::face

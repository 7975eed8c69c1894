#pragma once

#include "face/glib_handles.hpp"
#include "face/picture.hpp"

#include <librsvg/rsvg.h>

namespace playproof::face {

/// It may show files in its own folder or below, and no others. Throws if it is malformed.
Object<RsvgHandle> open_svg(const Picture& picture, const Place& named_at = {});

/// Checks an SVG and the files that it shows. `path` only names a built-in one.
PicturePtr read_svg(const fs::path& path, std::string text, const Place& named_at);

/// The Failure for a picture that cannot be used.
[[noreturn]] void refuse_picture(const fs::path& path, const Place& named_at,
                                 std::string_view problem, std::string hint);

} // namespace playproof::face

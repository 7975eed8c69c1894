#pragma once

// librsvg draws SVGs, and leaves out in silence what it does not know. So each is first read as a
// tree and checked against the limits. What librsvg lacks is rewritten into what it has, or else
// reported. An SVG that needs no rewriting reaches librsvg as it was written.

#include "base/diagnostic.hpp"
#include "face/colour.hpp"
#include "face/glib_handles.hpp"
#include "face/picture.hpp"
#include "face/svg/filters.hpp"
#include "face/svg/fonts.hpp"

#include <librsvg/rsvg.h>

namespace playproof::face {

struct SvgPicture : Picture {
    std::vector<Diagnostic> faults; ///< what will not print as the artist saw it
    FilterCost filters;
    std::optional<FontConfig> fonts; ///< if it has text
    bool has_links = false;
};

/// Null for a picture of another format.
const SvgPicture* as_svg(const Picture& picture);

/// It may show files in its own folder or below, and no others. Throws if it is malformed.
/// Until this thread opens another, its text is set in the fonts that it was read with.
Object<RsvgHandle> open_svg(const Picture& picture, const Place& named_at = {});

/// Checks an SVG and the files that it shows, with the current `SvgFonts`. `path` only names a
/// built-in one.
PicturePtr read_svg(const fs::path& path, std::string text, const Place& named_at);

/// Colours of an SVG, and what each becomes.
using Recolouring = std::vector<std::pair<Colour, Colour>>;

/// The SVG with only the element of that id or label, if one is given, and with those colours
/// replaced. It keeps its size. Throws a Failure if it has no such element or colour.
PicturePtr changed_svg(const Picture& picture, const std::string& layer,
                       const Recolouring& colours);

/// "data:image/png;base64,...".
std::string data_uri(std::string_view type, std::string_view bytes);

} // namespace playproof::face

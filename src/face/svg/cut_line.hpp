#pragma once

#include "base/diagnostic.hpp"
#include "game/clipping.hpp"

namespace playproof::face {

class SvgDocument;

/// The shapes from which an outline is made, in a drawing's own units.
struct CutLine {
    std::vector<Area> areas;
    /// The length on paper of one unit, if the drawing says.
    std::optional<Length> unit;
    Rect page; ///< what the drawing shows as a picture
};

/// What is named "cut"; or else all that is filled; or else all its lines. Throws a Failure, at
/// `place`, for a file that gives none.
CutLine read_cut_line(const fs::path& file, std::string_view bytes, const Place& place);

/// As the layer of an SVG: all of it but the lines that are named "cut".
inline constexpr std::string_view all_but_cut_line = "all but the cut line";
/// The document's styles must be worked out.
void hide_cut_line(SvgDocument& document);

} // namespace playproof::face

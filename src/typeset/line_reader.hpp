#pragma once

#include "typeset/marked_text.hpp"

namespace playproof::typeset {

/// Copies a line out of Pango, with its icons, rules, links and ruby. The characters that no font
/// has are added to `text`.
BrokenText::Line read_line(Fonts& fonts, const MarkedText& marked, const TextStyle& style,
                           const PangoLayoutLine& source, BrokenText& text);

} // namespace playproof::typeset

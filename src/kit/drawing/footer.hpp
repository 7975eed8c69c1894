#pragma once

#include "kit/drawing/drawing.hpp"

namespace playproof::kit {

/// The game, its version, `what` the page is, and a ruler that shows a scaled print.
void draw_footer(Drawing& drawing, const Kit& kit, const sheet::FooterStrip& strip,
                 const std::string& what);

/// Follows a one-sided page in a document that is printed on both sides.
pdf::Page blank_reverse(const Kit& kit, Size size);

/// "Cards, page 3 of 24".
std::string page_name(std::string_view title, std::size_t index, std::size_t count);

} // namespace playproof::kit

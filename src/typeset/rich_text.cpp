#include "typeset/rich_text.hpp"

#include <algorithm>

namespace playproof::typeset {

void Span::put_within(const Span& style) {
    bold = bold || style.bold;
    italic = italic || style.italic;
    if (font.empty()) font = style.font;
    if (!colour) colour = style.colour;
    if (link.empty()) link = style.link;
    const Lettering& outer = style.lettering;
    lettering = {std::clamp(lettering.scale * outer.scale, 0.25, 4.0),
                 outer.rise + lettering.rise * outer.scale,
                 lettering.underline || outer.underline,
                 lettering.strike || outer.strike,
                 lettering.small_caps || outer.small_caps,
                 lettering.is_whole || outer.is_whole};
}

bool Span::joins(const Span& next) const {
    return !icon && !next.icon && ruby.empty() && next.ruby.empty() && role == next.role &&
           bold == next.bold && italic == next.italic && font == next.font &&
           colour == next.colour && lettering == next.lettering && link == next.link;
}

} // namespace playproof::typeset

#pragma once

#include "base/units.hpp"

#include <vector>

namespace playproof::pdf {

/// One side of a card with its bleed, flattened to four inks.
struct InkPicture {
    Size trim;
    Length bleed;
    int width = 0, height = 0;
    std::string deflated_cmyk; ///< a byte for each ink, row by row
};

struct PressDocument {
    std::string title;
    std::string profile;   ///< the bytes of the press's ICC profile
    std::string condition; ///< its name
    std::vector<InkPicture> pictures;
    std::vector<std::size_t> pages; ///< positions among `pictures`
};

/// As PDF/X-1a:2003. That demands a date, which is SOURCE_DATE_EPOCH or else now.
std::string press_pdf(PressDocument document);

} // namespace playproof::pdf

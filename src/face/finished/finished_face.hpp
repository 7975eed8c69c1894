#pragma once

// A finished face was drawn elsewhere. It is shown whole, and what it lacks of the bleed is made.

#include "face/face.hpp"

namespace playproof::face {
class PdfFile;
} // namespace playproof::face

namespace playproof {

enum class MadeBleed : std::uint8_t { mirror, extend };

struct FinishedFace {
    /// How far it reaches past the trim. Below zero, that much of its edge is unfit for use.
    /// Nothing leaves it to the picture's pixels to tell.
    std::optional<Length> bleed;
    MadeBleed made = MadeBleed::mirror;
    int turn = 0;           ///< the quarters clockwise by which it lies turned
    bool keeps_ink = false; ///< low ink would leave nothing to read

    // The rest is of a card in a PDF. Its lengths, and `bleed`, are as they are on the page.
    std::shared_ptr<face::PdfFile> pdf;
    int page = 0;
    Rect trim;
    Length corner_radius;
    bool drops_cut_marks = false;
    double scan_dpi = 0; ///< if the page is one picture
};

namespace face {

/// Where finished art goes, and what it is to be known by.
struct FinishedPlace {
    Size size;
    Shape shape;
    std::shared_ptr<const Origin> origin;
};

/// A picture whose bleed is known, from the top left of the trim. Both throw a Failure.
Item finished_picture(ImageItem image, const FinishedFace& how, const FinishedPlace& place);
Item finished_pdf_card(const FinishedFace& card, const FinishedPlace& place);

} // namespace face
} // namespace playproof

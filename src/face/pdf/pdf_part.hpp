#pragma once

// A card on a page of a PDF is a picture like any other. A document copies its operators, so that
// shapes and text stay what they are; everything else has Poppler draw those same operators.

#include "face/pdf/pdf_file.hpp"
#include "face/picture.hpp"

namespace playproof::face {

/// Those of a page's marks that make one card.
struct PdfSelection {
    std::shared_ptr<PdfFile> file;
    int page = 1;
    Rect card;    ///< its trim
    Length reach; ///< how far past that is shown
    bool drops_cut_marks = false;
    /// If not zero, only the shapes and pictures within this of its edge, to make bleed of.
    Length rim;

    std::uint64_t fingerprint() const;
};

struct PdfPart {
    PdfSelection selection;
    Rect shown;
};

/// The makings of a form. Its objects are the file's, whose lock must be held.
struct SelectedContent {
    std::string operators;
    PdfObject resources;
    Transform to_page;
    Rect box; ///< round all that is shown, in the space of `operators`
};

SelectedContent selected_content(const PdfSelection& selection);
/// Six numbers, as `cm` takes them.
std::string pdf_matrix(const Transform& map);
/// Four numbers in brackets.
std::string box_text(const Rect& box);

/// As pixels it is opaque, on white paper.
PicturePtr picture_of_part(PdfPart part);
/// The same as pixels, for a page that holds nothing else. The page is drawn once for all its
/// cards.
PicturePtr picture_of_scan(const PdfPart& part, double dpi);

} // namespace playproof::face

#pragma once

#include "exports/export_run.hpp"

// What the targets that write a file or a page for each face have in common.

namespace playproof::exports {

/// A face, or a whole page such as the contact sheet, as a file's bytes.
using Encoder =
    std::function<std::string(render::Painter&, const face::Face&, const render::RasterOptions&)>;

/// "<deck>/<card>-front" and "-back" for each entry, a contact sheet and a fanned hand.
void write_face_files(ExportRun& run, std::string_view ending, const Encoder& encode);

constexpr double vendor_dpi = 300;

/// A PNG of exactly the product's pixels, with the face in its middle at true size, and turned to
/// lie as the product does.
std::string vendor_png(render::Painter& painter, const face::FacePtr& face, layout::Side side,
                       const Product& product);

/// A PDF/X-1a for each deck, with two pages for each copy of a card.
void write_press_files(ExportRun& run, layout::Side first, bool turn_upright);

} // namespace playproof::exports

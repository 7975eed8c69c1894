#pragma once

// Poppler is loaded when a PDF is first needed as pixels. Both of these throw a Failure.

#include "face/pdf/pdf_part.hpp"
#include "face/raster/bitmap.hpp"

namespace playproof::face {

/// Stretched over that many opaque pixels.
void draw_pdf_part(const PdfPart& part, int width, int height, std::uint32_t* pixels);
/// The last few are kept.
std::shared_ptr<const Bitmap> drawn_page(const std::shared_ptr<PdfFile>& file, int page,
                                         double dpi);

} // namespace playproof::face

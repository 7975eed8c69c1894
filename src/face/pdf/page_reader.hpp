#pragma once

#include "face/pdf/page_content.hpp"
#include "face/pdf/resources.hpp"

namespace playproof::face {

/// Follows a page's operators, and those of its forms, without drawing. Throws a
/// `std::length_error` for a page over the limits, and a `std::runtime_error` for a damaged one.
PageContent read_page(const PdfObject& page, PdfResources& shared);

} // namespace playproof::face

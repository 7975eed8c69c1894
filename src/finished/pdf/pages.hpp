#pragma once

#include "finished/pdf/cells.hpp"

namespace playproof::finished {

/// The chosen pages, each with the cards on it; some have none, but not all. What is left out is
/// reported. Throws a Failure.
std::vector<CardPage> find_card_pages(const std::shared_ptr<face::PdfFile>& file,
                                      const Settings& settings, Diagnostics& diagnostics);

/// The page, or its trim box, as one card.
Grid whole_page_grid(const PageView& page);

/// "page 3", "pages 1-2 and 7".
std::string pages_text(const std::vector<int>& numbers);

} // namespace playproof::finished

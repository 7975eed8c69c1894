#pragma once

#include "finished/finished.hpp"

namespace playproof::finished {

Found find_in_folder(const fs::path& folder, const Settings& settings, Diagnostics& diagnostics);
Found find_in_pdf(const fs::path& file, const Settings& settings, Diagnostics& diagnostics);
/// The first page of a PDF, as a card of that size.
FinishedFace first_page_of(const LayoutRef& layout, Size size, const Settings& settings);

/// The positions of the decks to read: one for a component. Throws a Failure if that is in doubt.
std::vector<std::size_t> chosen_decks(const std::vector<std::string>& names, const fs::path& source,
                                      const Settings& settings);
ReadingChoice size_choice(Size trim, std::string reason, const Settings& settings);
/// `own` is the bleed that they have.
ReadingChoice bleed_choice(Length own, const Settings& settings);

} // namespace playproof::finished

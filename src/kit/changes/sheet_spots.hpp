#pragma once

// A card whose art or layout has changed cannot be drawn again, but it may still lie on the sheets
// of the earlier print. So a manifest says where.

#include "kit/parts.hpp"

namespace playproof::kit {

/// Where a face lies in a PDF that had that checksum.
struct SheetSpot {
    std::string file;
    std::uint32_t checksum = 0;
    int page = 1;
    int degrees = 0; ///< clockwise
    Rect box;

    std::string to_text() const;
};

/// Nothing unless it is as `to_text` writes it, with a file's bare name.
std::optional<SheetSpot> parse_sheet_spot(const std::string& text);

/// Gives `front_at` and `back_at` to the cards that are on the parts' pages. `files` has one for
/// each part.
void record_sheet_spots(const Kit& kit, const Parts& parts, const std::vector<WrittenFile>& files,
                        std::vector<ManifestCard>& cards);

} // namespace playproof::kit

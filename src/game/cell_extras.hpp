#pragma once

// What a cell holds besides its plain text. Rules and the audit never see it.

#include "base/value.hpp"

#include <memory>
#include <optional>

namespace playproof {

struct RunStyle {
    bool bold = false;
    bool italic = false;
    std::optional<std::uint32_t> colour; ///< 0xRRGGBB

    bool operator==(const RunStyle& other) const = default;
};

/// A stretch of a text, in bytes.
struct StyledRun {
    std::size_t begin = 0, end = 0;
    RunStyle style;
};

/// A picture that a workbook holds inside itself.
struct PackedPicture {
    /// Stands for it where a file's name would. It follows from the bytes, and ends as they do.
    std::string name;
    std::string bytes;
};

struct CellExtras {
    std::vector<StyledRun> runs; ///< in order; what lies between them is plain
    std::shared_ptr<const PackedPicture> picture;
    bool is_picture_address = false; ///< the cell's formula shows the picture at its text
    Value value;                     ///< a record's, whose format says what type it has
};

} // namespace playproof

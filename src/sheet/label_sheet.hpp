#pragma once

#include "base/key.hpp"
#include "base/toml.hpp"
#include "sheet/sheet.hpp"

namespace playproof {

/// Labels or pre-cut cards, in a grid on upright paper.
struct LabelSheet {
    std::string name; ///< of its maker's product or its file; empty for one stated in place
    sheet::Paper paper;
    Size label;
    int columns = 1, rows = 1;
    Point corner;           ///< of the first label
    Size gap;               ///< between columns, and between rows
    int skip = 0;           ///< used up already, on the first sheet
    bool is_sticky = false; ///< so it has no other side, and each back takes a label of its own
    fs::path file;          ///< that states it, if any
    Place place;

    /// Counted from 0 along the rows.
    Rect cell(int index) const;
    Rect bounds() const;
    /// Whether things for either can share a sheet.
    bool is_same_as(const LabelSheet& other) const;
};

namespace sheet {

extern const KeySet template_keys;

std::vector<std::string> template_names();
/// From a name, the path of a TOML file, or a table. Null for a mistake, which is refused.
std::shared_ptr<const LabelSheet> read_template(const Node& node, Diagnostics& diagnostics);

/// Makers round their sizes, so a piece within this of a label is of its size.
constexpr Length label_slack = 1_mm;

/// Either way round.
bool fits_on_label(Size piece, const LabelSheet& labels);
bool fills_label(Size piece, const LabelSheet& labels);

/// Each piece in the middle of a label, in order. Every piece must fit, and `sides` cannot be
/// `fold` unless the labels are sticky.
std::vector<SheetSide> impose_labels(std::span<const Piece> pieces, const LabelSheet& labels,
                                     const PageSetup& settings);

} // namespace sheet
} // namespace playproof

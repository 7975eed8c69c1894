#pragma once

// Pictures in a sheet's cells or over them. They become cells only where they plainly belong to a
// card, so that a logo or a sketch beside the list changes nothing.

#include "game/cell_extras.hpp"
#include "spreadsheet/archive.hpp"
#include "spreadsheet/grid.hpp"

#include <map>

namespace playproof::spreadsheet {

constexpr std::size_t most_sheet_pictures = 100'000;

/// Where a picture comes from. At most one member is set, and none if that cannot be told.
struct PictureSource {
    std::string part;       ///< of the workbook's zip
    std::string bytes;      ///< as a flat file holds them
    std::string link;       ///< an address, or a file's path
    int address_column = 0; ///< the cell in its row that holds its address
};

struct SheetPicture {
    int row = 0, column = 0;
    PictureSource source;
    bool floats = true; ///< over the cell, rather than being its content
};

/// The source of a formula such as `IMAGE("https://...")` or `IMAGE(C2)` in that row. Nothing for
/// any other formula.
std::optional<PictureSource> picture_of_formula(std::string_view formula, int row);

/// A linked picture's address, or its file's path as it would be typed in a cell.
std::string link_as_typed(std::string_view link);

/// The pictures of one workbook. Each is unpacked once, and only if a cell takes it.
class WorkbookPictures {
public:
    /// A flat file has no archive.
    WorkbookPictures(Archive* archive, ReadContext& context)
        : archive_(archive), context_(context) {}

    /// For the sheet that is being read.
    void add(SheetPicture picture);
    /// Puts them into the sheet's cells, then does `finish_worksheet`, and notes any left out.
    void finish(CellGrid& grid, const std::vector<Merge>& merges);

private:
    std::shared_ptr<const PackedPicture> packed(PictureSource& source);
    std::optional<Cell> cell_for(SheetPicture& picture, const GridRow& row);
    bool put(SheetPicture& picture, GridRow& row);

    Archive* archive_;
    ReadContext& context_;
    std::vector<SheetPicture> waiting_;
    std::map<std::string, std::shared_ptr<const PackedPicture>> unpacked_; ///< by part
    std::size_t count_ = 0;
};

} // namespace playproof::spreadsheet

#pragma once

#include "spreadsheet/sheet_axis.hpp"
#include "spreadsheet/sheet_pictures.hpp"
#include "spreadsheet/xlsx_relations.hpp"

namespace playproof::spreadsheet {

/// The pictures that Excel places in cells. A cell's `vm` is its place in this list, from 1, and
/// other rich values are nothing.
std::vector<std::optional<PictureSource>> read_cell_pictures(Archive& archive,
                                                             ReadContext& context);

struct SheetAxes {
    SheetAxis rows{15}, columns{48};
};

/// Adds the pictures of a sheet's drawing. Google Sheets exports those in its cells this way too.
void read_drawing(Archive& archive, const std::string& part, const SheetAxes& axes,
                  WorkbookPictures& pictures, ReadContext& context);

} // namespace playproof::spreadsheet

#pragma once

#include <string>
#include <utility>
#include <vector>

namespace playproof::test {

/// Names with their bytes: the files of a zip, or the sheets of a workbook.
using Parts = std::vector<std::pair<std::string, std::string>>;

std::string zip_of(const Parts& files);

/// Each sheet is the XML inside its `<worksheet>`. A name that starts with "~" is hidden.
/// Style 1 has the first of `formats`.
std::string xlsx_of(const Parts& sheets, const std::vector<std::string>& formats = {},
                    const std::string& shared_strings = {}, const std::string& settings = {});
/// A `<sheetData>` from lines of cells between bars. A cell that starts with "<c" is kept as XML.
std::string xlsx_rows(const std::string& lines);

/// Each sheet is the XML inside its `<table:table>`.
std::string ods_of(const Parts& sheets);
/// As `xlsx_rows`, for cells that start with "<table:".
std::string ods_rows(const std::string& lines);

} // namespace playproof::test

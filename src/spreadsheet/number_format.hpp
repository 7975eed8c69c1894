#pragma once

#include <string>
#include <string_view>

namespace playproof::spreadsheet {

/// A number as a spreadsheet shows it under a format such as `0.0%`, `+0;-0` or `d mmm yyyy`.
/// An empty format is "General". Marks and month names are the English ones.
std::string format_number(double number, std::string_view format, bool from_1904 = false);
/// The same for text, under a format such as `"No. "@`.
std::string format_text(std::string_view text, std::string_view format);
bool is_date_format(std::string_view format);
/// The formats that an xlsx file names by number.
std::string_view built_in_format(int id);

} // namespace playproof::spreadsheet

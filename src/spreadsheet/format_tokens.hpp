#pragma once

#include <string>
#include <vector>

namespace playproof::spreadsheet {

/// A piece of a number format.
struct FormatToken {
    /// 0 for literal text; 'G' for General; 'A' for AM/PM; one of y, m, d, h, s for a run of that
    /// letter, in capitals for an elapsed time; else one of 0 # ? . , % / E.
    char symbol = 0;
    std::string text;
};

using FormatTokens = std::vector<FormatToken>;

/// `days` counts from the start of 1900, as spreadsheets do.
std::string format_date(double days, const FormatTokens& tokens);

} // namespace playproof::spreadsheet

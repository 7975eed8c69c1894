#pragma once

// Number formats, such as `+0;-0;"nil"`. LibreOffice is the reference for what each one shows.

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace playproof::spreadsheet {

/// A piece of a number format.
struct FormatToken {
    /// 0 for literal text; 'G' for General; 'A' for AM/PM or A/P; one of y, m, d, h, s for a run of
    /// that letter, in capitals for an elapsed time; else one of 0 # ? . , % / E @.
    char symbol = 0;
    std::string text;

    bool is_one_of(std::string_view symbols) const {
        return symbols.find(symbol) != std::string_view::npos;
    }
};

using FormatTokens = std::span<const FormatToken>;

/// The part of a format between semicolons.
struct FormatSection {
    std::vector<FormatToken> tokens;
    std::string condition; ///< such as ">=100"
};

/// Never empty.
std::vector<FormatSection> parse_format(std::string_view format);
bool has_symbol(FormatTokens tokens, std::string_view symbols);

struct ShownAmount {
    std::string text;
    bool is_zero = false; ///< as it is shown, so that it takes no minus sign
};

/// Of a number from 0 up.
ShownAmount format_amount(double amount, FormatTokens tokens);
/// Of any number, under "General".
std::string general_number(double number);
/// `days` counts from the start of 1900 or 1904, as spreadsheets do.
std::string format_date(double days, FormatTokens tokens, bool from_1904);

} // namespace playproof::spreadsheet

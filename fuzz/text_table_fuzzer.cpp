#include "table_promises.hpp"

/// Any file: CSV in any encoding, or the zip of a workbook.
void playproof::fuzz(std::string_view input) {
    read_and_check("cards.csv", input);
    read_and_check("cards.csv", input, {.count_column = "B", .header = false});
}

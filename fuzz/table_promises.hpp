#pragma once

#include "base/diagnostic_output.hpp"
#include "base/files/decode_text.hpp"
#include "fuzzer.hpp"
#include "spreadsheet/read_context.hpp"

#include <set>

namespace playproof {

inline void read_and_check(const fs::path& name, std::string_view bytes,
                           const spreadsheet::ReadOptions& settings = {}) {
    Diagnostics diagnostics;
    const auto found = spreadsheet::parse_card_tables(name, bytes, settings, diagnostics);
    expect(!found.empty() || diagnostics.refused(), "a table gives cards or is refused");
    expect(decode_text(to_text(diagnostics), "utf-8").is_whole, "messages are UTF-8");
    for (const spreadsheet::CardTable& table : found) {
        for (const spreadsheet::Row& row : table.rows) {
            expect(row.count >= 0 && row.place.line > 0, "a card has a count and a place");
            std::set<std::string> names;
            for (const Field& field : row.fields) {
                expect(!field.name.empty() && names.insert(field.name).second,
                       "each field has a name of its own");
            }
        }
    }
}

} // namespace playproof

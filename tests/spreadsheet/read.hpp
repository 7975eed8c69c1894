#pragma once

#include "base/diagnostic_output.hpp"
#include "spreadsheet/read_context.hpp"
#include "support/support.hpp"

namespace playproof::test {

/// What came of reading a table.
struct Read {
    Diagnostics diagnostics;
    std::vector<spreadsheet::CardTable> tables;

    explicit Read(std::string_view bytes, const spreadsheet::ReadOptions& settings = {},
                  const fs::path& name = "cards.csv")
        : tables(spreadsheet::parse_card_tables(name, bytes, settings, diagnostics)) {}

    std::string said() const { return to_text(diagnostics); }

    /// A line for each card, such as `2 name="Hex" cost=1`; or else the refusal.
    std::string cards() const {
        if (diagnostics.refused()) return said();
        std::string text;
        for (const spreadsheet::CardTable& table : tables) {
            for (const spreadsheet::Row& row : table.rows) {
                text += (text.empty() ? "" : "\n") + std::to_string(row.count);
                for (const Field& field : row.fields)
                    text += ' ' + field.name + '=' + field.value.to_toml();
            }
        }
        return text;
    }

    int total() const {
        REQUIRE_MESSAGE(!diagnostics.refused(), said());
        int sum = 0;
        for (const spreadsheet::CardTable& table : tables) {
            for (const spreadsheet::Row& row : table.rows) sum += row.count;
        }
        return sum;
    }

    const Field& field(std::size_t row, std::string_view name) const {
        REQUIRE_MESSAGE(!tables.empty(), said());
        const Field* found = find_field(tables[0].rows.at(row).fields, name);
        REQUIRE_MESSAGE(found, cards());
        return *found;
    }

    /// The first finding with that code, as it is printed.
    std::string finding(std::string_view code) const {
        for (const Diagnostic& each : diagnostics.all()) {
            if (name_of(each.code) == code) return to_text(each);
        }
        return "no such finding";
    }

    bool is_quiet() const { return diagnostics.exit_code(true) == ExitCode::fine; }
};

} // namespace playproof::test

#pragma once

// The one step that decides where a table is and what its columns hold. It yields a plan, from
// which the cards are then made without any further guess.

#include "spreadsheet/survey.hpp"

#include <map>

namespace playproof::spreadsheet {

struct GridColumn {
    int number = 0;
    std::string label; ///< its heading, or "Column C" where it has none
    std::string name;  ///< of its field
    bool headed = true;
    /// For `risk.3`: the map's label and the key "3". The name is then the map's.
    std::string map_label, key;
    Place place;
    std::string group; ///< the heading that it shares with its neighbours, in the row above
    Survey survey;
    ColumnType type = ColumnType::text;
    char decimal_mark = '\0';
    bool is_serial = false;   ///< its numbers only rise
    bool is_declared = false; ///< its type comes from `columns`
    bool is_skipped = false;  ///< by `columns`

    std::string full_name() const { return key.empty() ? name : name + "." + key; }
};

/// Why some cells are not cards. Empty if they are.
struct Verdict {
    std::string why;
    bool is_certain = true;

    explicit operator bool() const { return !why.empty(); }
};

/// What was decided: a note if that is certain, and else a warning.
Diagnostic& tell(Diagnostics& diagnostics, bool is_certain, Code code, std::string message,
                 Place place, std::string hint);

struct TablePlan {
    CellGrid& grid; ///< without what lies beside or below the table
    const ReadContext& context;
    Diagnostics& diagnostics;        ///< for what the plan is unsure of
    const GridRow* header = nullptr; ///< null when it has none
    Rows body;
    std::map<int, GridColumn> columns;  ///< those with a heading or a value
    const GridColumn* counts = nullptr; ///< null for one of each
    std::vector<const GridRow*> cards;
    int first_slot = 0;              ///< the row of the first unfilled slot, if there is one
    std::vector<CellRange> left_out; ///< the other tables of its sheet
    CellRange span;                  ///< the columns that lie between the tables beside it
    bool doubts_span = false, doubts_header = false, doubts_counts = false;

    /// The one that a setting names, by its heading, its field or else its letter.
    const GridColumn* column_named(const std::string& name) const;
    /// From the header to the last card.
    CellRange range() const;
    /// The hint of a doubt: each value that the setting could take, and when to give it.
    using Answers = std::vector<std::pair<Value, std::string_view>>;
    std::string ask_for(std::string_view key, const Answers& answers) const;
};

/// Nothing, with a refusal, if the grid seems to have no header or no cards.
std::optional<TablePlan> plan_table(CellGrid& grid, const ReadContext& context,
                                    Diagnostics& diagnostics);

// Its parts, in order. Each reports what it is unsure of.
void cut_side_tables(TablePlan& table);
bool place_header(TablePlan& table);
void cut_stacked_tables(TablePlan& table);
void name_columns(TablePlan& table);
void type_columns(TablePlan& table);
void find_count_column(TablePlan& table);
void find_cards(TablePlan& table);

// What those parts share.
void survey_columns(TablePlan& table);
Rows first_rows(Rows rows, std::size_t most);
/// Drops the cells outside the range, and returns the extent of what it dropped.
std::optional<CellRange> crop(CellGrid& grid, const CellRange& range);
TextCounts count_texts(Rows rows, const CellRange& columns = {});

} // namespace playproof::spreadsheet

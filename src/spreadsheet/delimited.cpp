#include "spreadsheet/delimited.hpp"

#include "base/text.hpp"
#include "spreadsheet/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace playproof::spreadsheet {
namespace {

/// For a table of one column: no text holds this byte.
constexpr char no_delimiter = '\xFF';

/// Cuts text into cells, keeping count of lines and characters.
class Scanner {
public:
    Scanner(std::string_view text, char delimiter) : rest_(text), delimiter_(delimiter) {}

    bool done() const { return rest_.empty(); }
    /// The cell at which reading stopped, if its quote is never closed.
    const std::optional<Cell>& unclosed() const { return unclosed_; }

    /// Calls `keep` with each filled cell of the next row, and returns the row's width.
    template <typename Keep>
    int read_row(Keep keep) {
        for (int column = 1;; ++column) {
            while (rest_.starts_with(' ') && delimiter_ != ' ') advance(1);
            Cell cell{.column = column, .line = line_, .character = character_};
            cell.text = tidy(rest_.starts_with('"') ? read_quoted(cell)
                                                    : std::string(advance(end_of_cell(0))));
            if (!cell.text.empty()) keep(std::move(cell));
            const bool more = rest_.starts_with(delimiter_);
            if (!done()) advance(1);
            if (!more) return column;
        }
    }

private:
    std::string_view advance(std::size_t bytes) {
        const std::string_view passed = rest_.substr(0, bytes);
        rest_.remove_prefix(bytes);
        const std::size_t last_break = passed.rfind('\n');
        if (last_break != std::string_view::npos) {
            line_ += static_cast<int>(std::ranges::count(passed, '\n'));
            character_ = 1;
        }
        character_ += character_count(passed.substr(last_break + 1));
        return passed;
    }

    /// Where the cell ends, if nothing from `from` on is quoted.
    std::size_t end_of_cell(std::size_t from) const {
        while (from < rest_.size() && rest_[from] != delimiter_ && rest_[from] != '\n') ++from;
        return from;
    }

    std::string read_quoted(const Cell& cell) {
        std::size_t close = rest_.find('"', 1);
        while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\"")) {
            close = rest_.find('"', close + 2);
        }
        if (close != std::string_view::npos) {
            const std::string_view inside = rest_.substr(1, close - 1);
            const std::size_t end = end_of_cell(close + 1);
            if (rest_.substr(0, end).find_last_not_of(" \t") == close) {
                advance(end);
                return replace_all(std::string(inside), "\"\"", "\"");
            }
            // As in `"Big" Jim`, the quotes are part of the text.
            if (inside.find('\n') == std::string_view::npos) return std::string(advance(end));
        }
        unclosed_ = cell;
        rest_ = {};
        return {};
    }

    std::string_view rest_;
    char delimiter_;
    int line_ = 1;
    int character_ = 1;
    std::optional<Cell> unclosed_;
};

/// How well a delimiter cuts the first rows into columns, with the weightiest evidence first.
struct DelimiterFit {
    bool gives_headings = false;
    bool divides_every_row = false;
    int evenness = 0; ///< 0 if it gives no columns

    auto operator<=>(const DelimiterFit&) const = default;
};

DelimiterFit fit_of(std::string_view text, char delimiter) {
    constexpr int rows_to_try = 200;
    if (text.find(delimiter) == std::string_view::npos) return {};
    Scanner scanner(text.substr(0, mebibyte / 4), delimiter);
    std::map<int, int> rows_of_width;
    int rows = 0, divided = 0, even = 0;
    bool first_is_divided = false, gives_headings = false;
    while (!scanner.done() && rows < rows_to_try) {
        int filled = 0, headings = 0;
        const int width = scanner.read_row([&](const Cell& cell) {
            headings += ++filled < 30 && rows < 5 && is_usual_heading(cell.text) ? 1 : 0;
        });
        if (filled == 0) continue;
        if (rows++ == 0) first_is_divided = width > 1;
        if (width == 1) continue;
        gives_headings = gives_headings || (headings > 1 && divided == 0);
        ++divided;
        even = std::max(even, ++rows_of_width[width]);
    }
    gives_headings = gives_headings && divided * 2 > rows;
    if (!gives_headings && !first_is_divided && (even < 2 || even * 3 < rows)) return {};
    return {gives_headings, divided == rows, divided + even + (first_is_divided ? 1 : 0)};
}

char find_delimiter(std::string_view text) {
    // In a tie the comma loses, as it is the one that text and numbers hold.
    const auto all = {no_delimiter, '\t', ';', ',', '|'};
    return std::ranges::max(all, {}, [&](char each) { return fit_of(text, each); });
}

const std::map<std::string, char> delimiter_names{{"tab", '\t'},      {"comma", ','},
                                                  {"semicolon", ';'}, {"pipe", '|'},
                                                  {"space", ' '},     {"none", no_delimiter}};

bool is_separator(char c) { return c == '\t' || (c >= ' ' && c <= '~' && c != '"'); }

char named_delimiter(const std::string& typed, const ReadContext& context) {
    const auto named = delimiter_names.find(typed == "\\t" ? "tab" : lower(typed));
    if (named != delimiter_names.end()) return named->second;
    if (typed.size() == 1 && is_separator(typed[0])) return typed[0];
    throw Failure(Code::bad_delimiter, fmt::format("{} cannot separate cells", quote(typed)),
                  context.setting_place(),
                  "give one character, or comma, semicolon, tab, pipe, space or none");
}

/// Excel's first line, "sep=;".
std::optional<char> declared_delimiter(std::string_view first_line) {
    if (first_line.starts_with('"')) first_line.remove_prefix(1);
    if (first_line.size() < 5 || lower(first_line.substr(0, 4)) != "sep=") return std::nullopt;
    return is_separator(first_line[4]) ? std::optional(first_line[4]) : std::nullopt;
}

/// A game file keeps its delimiter when the table is saved again with another.
void doubt_named_delimiter(const CellGrid& grid, ReadContext& context) {
    const std::string& text = grid.source->text();
    if (grid.delimiter == no_delimiter || fit_of(text, grid.delimiter).evenness > 0) return;
    const char found = find_delimiter(text);
    if (!fit_of(text, found).gives_headings) return;
    context.diagnostics.warn(Code::doubtful_table,
                             context.setting("delimiter", delimiter_name(grid.delimiter)) +
                                 " leaves the rows in one piece",
                             context.setting_place(),
                             "change it to " + context.setting("delimiter", delimiter_name(found)));
}

} // namespace

std::string delimiter_name(char delimiter) {
    for (const auto& [name, named] : delimiter_names) {
        if (named == delimiter) return name;
    }
    return {delimiter};
}

CellGrid read_delimited(const SourcePtr& source, ReadContext& context) {
    const auto declared = declared_delimiter(source->line(1));
    const auto& told = context.settings.delimiter;
    CellGrid grid{.name = context.file.stem().string(), .source = source};
    grid.delimiter = told       ? named_delimiter(*told, context)
                     : declared ? *declared
                                : find_delimiter(source->text());
    if (told) doubt_named_delimiter(grid, context);

    Scanner scanner(source->text(), grid.delimiter);
    if (declared) scanner.read_row([](const Cell&) {});
    for (int number = 1; !scanner.done(); ++number) {
        GridRow row{.number = number};
        row.width = scanner.read_row([&](Cell cell) {
            context.add_cells(1, cell.text.size());
            row.cells.push_back(std::move(cell));
        });
        if (const auto& open = scanner.unclosed()) {
            throw Failure(Code::unclosed_quote, "the quote that opens this cell is never closed",
                          {source, open->line, open->character, number, open->column},
                          "end the cell with a quote; inside a quoted cell, write a quote twice");
        }
        if (row.cells.empty()) continue;
        context.add_rows(1);
        row.cells.shrink_to_fit();
        grid.rows.push_back(std::move(row));
    }
    return grid;
}

} // namespace playproof::spreadsheet

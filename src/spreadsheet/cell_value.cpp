#include "spreadsheet/cell_value.hpp"

#include "base/owned.hpp"
#include "base/text.hpp"
#include "spreadsheet/vocabulary.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <utility>

namespace playproof::spreadsheet {
namespace {

constexpr std::size_t longest_number = 48;
constexpr double largest_exact = 1e15;

bool all_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// With the ASCII forms of its minus sign, spaces and full-width digits.
std::string in_ascii(std::string_view text) {
    std::string plain(text);
    if (is_ascii(text)) return plain;
    for (const char* space : {"\u00A0", "\u202F", "\u2009"}) plain = replace_all(plain, space, " ");
    for (const char* minus : {"\u2212", "\u2013"}) plain = replace_all(plain, minus, "-");
    plain = replace_all(plain, "\uFF0E", ".");
    std::string wide = "\uFF10";
    for (char digit = '0'; digit <= '9'; ++digit, ++wide.back()) {
        plain = replace_all(plain, wide, {&digit, 1});
    }
    return plain;
}

/// "007" is a code and no number. So is "1E5": an exponent needs its sign or a fraction before it.
constexpr const char* number_form = R"(
    ^[-+]? ( 0 | [1-9]\d{0,14} | [1-9]\d{0,2} ( (,\d{3}){1,4} | (\ \d{3}){1,4} ) | (?=\.) )
    ( (\.\d+)? ( \s*% | [eE][-+]\d+ )? | \.\d+[eE]\d+ ) \z)";

std::optional<double> number_with_point(std::string text) {
    static const Owned<GRegex, g_regex_unref> form(g_regex_new(
        number_form, static_cast<GRegexCompileFlags>(G_REGEX_EXTENDED | G_REGEX_RAW), {}, nullptr));
    if (!g_regex_match(form.get(), text.c_str(), {}, nullptr)) return std::nullopt;
    std::erase_if(text, [](char c) { return c == ',' || c == '+' || g_ascii_isspace(c); });
    return parse_number(replace_all(text, "%", "e-2"));
}

/// The text read with a decimal point, and with a decimal comma.
std::array<std::optional<double>, 2> both_readings(std::string_view text) {
    if (text.empty() || text.size() > longest_number) return {};
    if (const char first = text[0]; (first >= 'A' && first <= 'z')) return {};
    if (text.size() < 10 && text[0] != '0' && all_digits(text)) {
        const auto whole = static_cast<double>(parse_whole(text).value_or(0));
        return {whole, whole};
    }
    std::string plain = in_ascii(text);
    const auto with_point = number_with_point(plain);
    if (plain.find_first_of(".,") == std::string::npos) return {with_point, with_point};
    for (char& c : plain) c = c == ',' ? '.' : c == '.' ? ',' : c;
    return {with_point, number_with_point(plain)};
}

/// The rules play with the number that is printed, not with decimals that the sheet hides.
std::optional<double> stored_number(const Cell& cell, double stored) {
    std::optional<double> closest;
    for (const auto& shown : both_readings(cell.text)) {
        const double gap = shown ? std::abs(*shown - stored) : 1;
        if (gap <= 0.5 && (!closest || gap < std::abs(*closest - stored))) closest = shown;
    }
    if (closest) return closest;
    return all_digits(cell.text) && cell.text[0] == '0' ? std::nullopt : std::optional(stored);
}

std::string with_typed_breaks(const std::string& text) {
    if (text.find_first_of("\\%") == std::string::npos || is_picture_path(text)) return text;
    std::string out;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const bool escapes = c == '\\' || c == '%';
        // "50%normal" is a percentage and a word.
        const bool is_percentage = c == '%' && at > 0 && g_ascii_isdigit(text[at - 1]) &&
                                   text[at + 1] == 'n' && g_ascii_islower(text[at + 2]);
        if (escapes && text[at + 1] == 'n' && !is_percentage) {
            out += '\n';
            ++at;
            continue;
        }
        if (escapes && text[at + 1] == c && text[at + 2] == 'n') ++at;
        out += c;
    }
    return std::string(trim(out));
}

std::optional<double> typed_number(std::string_view text, char mark) {
    const auto [with_point, with_comma] = both_readings(text);
    // Among decimal points, "1,2" is a list.
    if (!with_point || !with_comma) return with_point || mark == '.' ? with_point : with_comma;
    if (mark == '\0' && with_point != with_comma) return std::nullopt;
    return mark == ',' ? with_comma : with_point;
}

std::optional<bool> flag_in(const std::string& text) {
    const std::string word = text.size() == 4 || text.size() == 5 ? lower(text) : "";
    return word == "true" || word == "false" ? std::optional(word == "true") : std::nullopt;
}

void give_type(GridColumn& column) {
    const Survey& found = column.survey;
    // Beside "2,3,4", or under "Players", "2,3" is a list.
    const bool holds_lists =
        found.commas > 0 && (found.lists > 0 || has_word(column.label, {Words::players}));
    if (found.commas > found.points) column.decimal_mark = ',';
    if (found.points > found.commas || holds_lists) column.decimal_mark = '.';
    const int numbers = found.numbers - (column.decimal_mark == '.' ? found.commas : 0);
    column.is_serial = found.rises && numbers > 1;
    column.type = numbers + found.flags == 0        ? ColumnType::text
                  : numbers * 2 >= found.filled     ? ColumnType::number
                  : found.flags * 2 >= found.filled ? ColumnType::flag
                                                    : ColumnType::mixed;
}

void apply_columns_setting(TablePlan& table) {
    for (const ColumnSetting& setting : table.context.columns) {
        const GridColumn* named = table.column_named(setting.name);
        if (!named) continue;
        GridColumn& column = table.columns.at(named->number);
        column.is_skipped = setting.is_skipped;
        if (!setting.type) continue;
        column.type = *setting.type;
        column.is_declared = true;
        if (setting.decimal_mark != '\0') column.decimal_mark = setting.decimal_mark;
    }
}

} // namespace

void survey_columns(TablePlan& table) {
    std::map<int, double> last_numbers;
    for (const Cell& cell :
         table.body | std::views::transform(&GridRow::cells) | std::views::join) {
        Survey& found = table.columns.at(cell.column).survey;
        ++found.filled;
        if (found.texts.size() < 200 || found.texts.contains(cell.text)) ++found.texts[cell.text];
        if (const auto count = read_count(cell)) found.counts.push_back(*count);
        const auto [with_point, with_comma] =
            cell.number ? std::array{cell.number, cell.number} : both_readings(cell.text);
        if (const auto number = with_point ? with_point : with_comma) {
            const double last = std::exchange(last_numbers[cell.column], *number);
            if (++found.numbers > 1 && *number <= last) found.rises = false;
            found.points += !with_comma;
            found.commas += !with_point;
        } else if (cell.text.find_first_not_of("0123456789, ") == std::string::npos) {
            found.lists += cell.text.find(',') != std::string::npos;
        }
        found.flags += flag_in(cell.text).has_value();
    }
}

void type_columns(TablePlan& table) {
    bool has_points = false;
    for (auto& [number, column] : table.columns) {
        give_type(column);
        column.is_skipped = table.context.settings.columns.is_list();
        has_points = has_points || column.survey.points > 0;
    }
    apply_columns_setting(table);
    // The other columns change no value, but two marks in one table are worth a question.
    if (!has_points || table.grid.is_records) return;
    for (const auto& [number, column] : table.columns) {
        if (column.decimal_mark != ',' || column.is_declared || column.is_skipped) continue;
        const std::string name = column.full_name();
        table.diagnostics.warn(
            Code::ambiguous_number,
            "the commas under " + quote(column.label) +
                " were read as decimal marks, though the table has decimal points too",
            column.place,
            table.ask_for("columns", {{Value::Map{{name, "decimal-comma"}}, "to confirm it"},
                                      {Value::Map{{name, "text"}}, "if they are lists"}}));
    }
}

std::optional<double> number_in(const Cell& cell, char mark) {
    return cell.number ? stored_number(cell, *cell.number) : typed_number(cell.text, mark);
}

bool depends_on_mark(const Cell& cell) {
    const auto [with_point, with_comma] = both_readings(cell.text);
    return !cell.number && with_point && with_comma && with_point != with_comma;
}

bool is_numeric(const Cell& cell) {
    return cell.number || all_digits(cell.text) || typed_number(cell.text, ',');
}

std::optional<std::int64_t> read_count(const Cell& cell, char mark) {
    if (cell.text.size() > longest_number || cell.text.ends_with('%')) return std::nullopt;
    std::string_view text = cell.text;
    for (const std::string_view times : {"x", "X", "×"}) {
        if (text.starts_with(times)) text = trim(text.substr(times.size()));
        if (text.ends_with(times)) text = trim(text.substr(0, text.size() - times.size()));
    }
    auto number = cell.number        ? cell.number
                  : all_digits(text) ? parse_number(text)
                                     : typed_number(text, mark);
    if (!number || *number < 0 || std::abs(*number - std::round(*number)) > 1e-9)
        return std::nullopt;
    return std::llround(std::min(*number, largest_exact));
}

bool is_formula_error(std::string_view text) {
    static constexpr std::array<std::string_view, 16> errors{
        "#REF!",  "#DIV/0!", "#VALUE!", "#NAME?", "#N/A", "#NUM!",    "#NULL!", "#SPILL!",
        "#CALC!", "#ERROR!", "#BEZUG!", "#WERT!", "#NV",  "#VALEUR!", "#NOM?",  "#¡VALOR!"};
    if (text.starts_with("Err:")) return all_digits(text.substr(4));
    return text.starts_with('#') && std::ranges::count(errors, text) > 0;
}

bool is_picture_path(std::string_view text) {
    return names_a_picture(text) || names_another_format(text);
}

char mark_for(const GridColumn& column, const CellGrid& grid) {
    return column.decimal_mark != '\0' || grid.delimiter == ';' ? column.decimal_mark : '.';
}

void read_value(const Cell& cell, const GridColumn& column, const CellGrid& grid, Field& field) {
    const bool is_text = column.type == ColumnType::text;
    if (const auto number = is_text ? std::nullopt : number_in(cell, mark_for(column, grid))) {
        const bool is_whole = *number == std::trunc(*number) && std::abs(*number) < largest_exact;
        field.value = is_whole ? Value(static_cast<std::int64_t>(*number)) : Value(*number);
    } else if (const auto flag = is_text ? std::nullopt : flag_in(cell.text)) {
        field.value = *flag;
    } else {
        field.value = with_typed_breaks(cell.text);
        return;
    }
    if (field.value.to_text() != cell.text) field.shown = cell.text;
}

} // namespace playproof::spreadsheet

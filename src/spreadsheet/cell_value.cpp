#include "spreadsheet/cell_value.hpp"

#include "base/text.hpp"
#include "game/card.hpp"

#include <algorithm>
#include <array>
#include <cmath>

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
    if (std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; })) {
        return plain;
    }
    for (const char* space : {"\u00A0", "\u202F", "\u2009"}) plain = replace_all(plain, space, " ");
    plain = replace_all(replace_all(plain, "\u2212", "-"), "\uFF0E", ".");
    std::string wide = "\uFF10";
    for (char digit = '0'; digit <= '9'; ++digit, ++wide.back()) {
        plain = replace_all(plain, wide, {&digit, 1});
    }
    return plain;
}

/// The digits of "1234" or "1,234".
std::optional<std::string> ungrouped(std::string_view units, char group) {
    if (all_digits(units)) return std::string(units);
    const auto parts = split(units, units.find(' ') == std::string_view::npos ? group : ' ');
    const auto is_group = [](const std::string& part) {
        return part.size() == 3 && all_digits(part);
    };
    if (!all_digits(parts[0]) || parts[0].size() > 3 || parts[0][0] == '0' ||
        !std::all_of(parts.begin() + 1, parts.end(), is_group)) {
        return std::nullopt;
    }
    return join(parts, "");
}

std::optional<double> number_with_mark(std::string_view text, char mark) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    const bool percent = text.ends_with('%');
    if (percent) text = trim(text.substr(0, text.size() - 1));
    // "1E5" is as likely a card's code, so an exponent needs its sign or a fraction before it.
    const std::size_t power_at = std::min(text.find_first_of("eE"), text.size());
    const std::string power(text.substr(power_at));
    text = text.substr(0, power_at);
    const std::size_t mark_at = text.find(mark);
    const bool has_fraction = mark_at != std::string_view::npos;
    if (!power.empty() && !has_fraction && power.find_first_of("+-") != 1) return std::nullopt;

    const std::string fraction(has_fraction ? text.substr(mark_at + 1) : "0");
    const auto units =
        ungrouped(mark_at == 0 ? "0" : text.substr(0, mark_at), mark == '.' ? ',' : '.');
    if (!units || !all_digits(fraction) || units->size() > 15) return std::nullopt;
    if (units->size() > 1 && units->starts_with('0')) return std::nullopt;
    auto number = parse_number(*units + "." + fraction + (percent ? "e-2" : "") + power);
    if (number && negative) *number = -*number;
    return number;
}

/// The text read with a decimal point, and with a decimal comma.
std::array<std::optional<double>, 2> both_readings(std::string_view text) {
    if (text.empty() || text.size() > longest_number) return {};
    if (const char first = text[0]; (first >= 'A' && first <= 'z')) return {};
    const std::string plain = in_ascii(text);
    const auto with_point = number_with_mark(plain, '.');
    if (plain.find_first_of(".,") == std::string::npos) return {with_point, with_point};
    return {with_point, number_with_mark(plain, ',')};
}

Value number_value(double number) {
    if (number != std::trunc(number) || std::abs(number) >= largest_exact) return number;
    return static_cast<std::int64_t>(number);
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
        if (escapes && text[at + 1] == 'n') {
            out += '\n';
            ++at;
            continue;
        }
        if (escapes && text[at + 1] == c && text[at + 2] == 'n') ++at;
        out += c;
    }
    return std::string(trim(out));
}

} // namespace

DecimalMark find_decimal_mark(std::span<const GridRow> rows, char delimiter) {
    std::int64_t points = 0;
    std::int64_t commas = 0;
    for (const GridRow& row : rows) {
        for (const Cell& cell : row.cells) {
            if (cell.number) continue;
            const auto [with_point, with_comma] = both_readings(cell.text);
            if (with_point && !with_comma) ++points;
            if (with_comma && !with_point) ++commas;
        }
    }
    if (points != commas) return points > commas ? DecimalMark::point : DecimalMark::comma;
    return delimiter == ';' ? DecimalMark::unknown : DecimalMark::point;
}

std::optional<double> typed_number(std::string_view text, DecimalMark mark) {
    const auto [with_point, with_comma] = both_readings(text);
    // Among decimal points, "1,2" is a list.
    if (!with_point || !with_comma)
        return with_point || mark == DecimalMark::point ? with_point : with_comma;
    if (mark == DecimalMark::unknown && with_point != with_comma) return std::nullopt;
    return mark == DecimalMark::comma ? with_comma : with_point;
}

bool depends_on_mark(std::string_view text) {
    const auto [with_point, with_comma] = both_readings(text);
    return with_point && with_comma && with_point != with_comma;
}

bool is_numeric(const Cell& cell) {
    return cell.number || all_digits(cell.text) || typed_number(cell.text, DecimalMark::comma);
}

std::optional<std::int64_t> read_count(const Cell& cell, DecimalMark mark) {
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

void read_value(const Cell& cell, DecimalMark mark, Field& field) {
    const auto number =
        cell.number ? stored_number(cell, *cell.number) : typed_number(cell.text, mark);
    const std::string word = cell.text.size() <= 5 && !number ? lower(cell.text) : "";
    if (number) {
        field.value = number_value(*number);
    } else if (word == "true" || word == "false") {
        field.value = word == "true";
    } else {
        field.value = with_typed_breaks(cell.text);
        return;
    }
    if (field.value.to_text() != cell.text) field.shown = cell.text;
}

} // namespace playproof::spreadsheet

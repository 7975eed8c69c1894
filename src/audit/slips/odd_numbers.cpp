#include "audit/slips/slips.hpp"
#include "audit/wording.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace playproof::audit {
namespace {

/// The number that a text would be, had the keys beside it been hit: "l", "1O", "2.", "three".
std::optional<std::string> number_meant(const std::string& text) {
    static const std::vector<std::string> names =
        split("zero one two three four five six seven eight nine ten", ' ');
    if (const auto name = std::ranges::find(names, lower(text)); name != names.end()) {
        return std::to_string(name - names.begin());
    }
    std::string digits;
    for (const char c : text) {
        if (c == 'l' || c == 'I' || c == '|') {
            digits += '1';
        } else if (c == 'o' || c == 'O') {
            digits += '0';
        } else if (c != '`' && c != '\'') {
            digits += c;
        }
    }
    while (digits.ends_with('.') || digits.ends_with(',')) digits.pop_back();
    const bool is_code = digits.size() > 1 && digits.starts_with('0');
    return parse_whole(digits) && !is_code && !text.starts_with("II") ? std::optional(digits)
                                                                      : std::nullopt;
}

/// What designers write where a number varies or does not apply: "X", "*", "-", "1+", "2d6", "1-3".
bool is_usual_symbol(const std::string& text) {
    static const std::vector<std::string> words =
        split("n/a na none free any all var varies special j q k a ∞ – — ★ ×", ' ');
    const std::string small = lower(text);
    if (std::ranges::count(words, small) > 0) return true;
    if (small.find('d') != std::string::npos) {
        return small.find_first_not_of("0123456789d+- ") == std::string::npos &&
               small.back() >= '0' && small.back() <= '9';
    }
    return small.find_first_not_of("0123456789xy*+-/() ") == std::string::npos;
}

void find_texts_among_numbers(const SlipSearch& search, const Column& column) {
    std::unordered_map<std::string, int> uses;
    std::vector<FilledCell> texts;
    int numbers = 0;
    for (const FilledCell& cell : column.cells) {
        numbers += cell.field->value.is_number();
        if (cell.field->value.is_number()) continue;
        const std::string text(trim(cell.field->value.to_text()));
        if (is_usual_symbol(text) && !number_meant(text)) continue;
        ++uses[text];
        texts.push_back(cell);
    }
    // Text that many cells have is the column's own notation.
    const bool is_rare = std::ssize(texts) <= std::max(std::min(2, numbers / 3), numbers / 20);
    for (const FilledCell& cell : texts) {
        const std::string text(trim(cell.field->value.to_text()));
        const auto meant = number_meant(text);
        if (!meant && (!is_rare || uses[text] > 2)) continue;
        if (!search.doubts.cells.insert(cell.field).second) continue;
        Diagnostic& finding = search.findings.add(
            Code::not_a_number, *cell.card, column.name,
            fmt::format("{}'s {} is the text {}, but {} a number there", title_of(*cell.card),
                        column.name, in_quotes(text),
                        counted(numbers, "other design has", "other designs have")),
            !meant           ? "write a number, or leave it blank"
            : *meant == text ? "write it without quotes"
                             : fmt::format("did you mean {}?", *meant));
        if (meant) finding.details.set("meant", guess_value(*meant));
    }
}

/// Whether the numbers from `outer` on stand apart from the sorted `rest`, which are all below it.
/// A fourfold leap is what a doubled digit or an extra zero makes, unless the rest leap too.
bool stands_above(std::span<const double> rest, double outer) {
    const double range = rest.back() - rest.front();
    const double size = std::max(std::abs(rest.back()), std::abs(rest.front()));
    const double middle = std::abs(rest[rest.size() / 2]);
    const double leap = std::max(3.5, middle > 0 ? size / middle : 0);
    const bool are_small_wholes = size == std::floor(size) && outer == std::floor(outer);
    return outer >= leap * size && outer - rest.back() >= 2.5 * range && size > 0 &&
           !(are_small_wholes && outer < 10);
}

/// The least of the sorted numbers that are far above the rest, if any are.
std::optional<double> wild_from(const std::vector<double>& sorted) {
    constexpr std::size_t fewest_others = 4;
    const std::size_t most_wild =
        std::max(sorted.size() >= 12 ? std::size_t{2} : 1, sorted.size() / 200);
    for (std::size_t wild = most_wild; wild > 0; --wild) {
        if (sorted.size() < wild + fewest_others) continue;
        const std::span rest = std::span(sorted).first(sorted.size() - wild);
        if (stands_above(rest, sorted[rest.size()])) return sorted[rest.size()];
    }
    return std::nullopt;
}

/// Whether the least of the sorted numbers has lost its zeros, as 15 has among 1000 to 3000.
bool is_far_below(const std::vector<double>& sorted) {
    const double leap = sorted[1] / sorted[0];
    return sorted.size() >= 6 && sorted[0] > 0 && leap >= 8 &&
           leap >= 2 * sorted.back() / sorted[1];
}

void find_wild_numbers(const SlipSearch& search, const Column& column) {
    std::vector<double> sorted;
    for (const FilledCell& cell : column.cells) {
        const Value& value = cell.field->value;
        if (value.is_number() && std::isfinite(value.number())) sorted.push_back(value.number());
    }
    if (sorted.size() < 2) return;
    std::ranges::sort(sorted);
    std::vector<double> mirrored(sorted.rbegin(), sorted.rend());
    for (double& number : mirrored) number = -number;
    const auto from = wild_from(sorted);
    const auto from_below = wild_from(mirrored);
    // History is long, and most of what is asked about it is recent.
    const bool is_year = column.is_called("year date année jahr año anno");
    const auto is_wild = [&](double number) {
        if (is_year) return from && number >= *from;
        return (from && number >= *from) || (from_below && -number >= *from_below) ||
               (number == sorted[0] && is_far_below(sorted));
    };
    const auto least = std::ranges::find_if_not(sorted, is_wild);
    const auto most = std::find_if_not(sorted.rbegin(), sorted.rend(), is_wild);
    const FieldMust& must = search.musts.field(column.name);
    for (const FilledCell& cell : column.cells) {
        const Value& value = cell.field->value;
        if (!value.is_number() || !is_wild(value.number()) || least == sorted.end()) continue;
        if (value.number() > *most ? must.max.has_value() : must.min.has_value()) continue;
        if (!search.doubts.cells.insert(cell.field).second) continue;
        search.findings.add(Code::wild_number, *cell.card, column.name,
                            fmt::format("{}'s {} is {}, but the others are {}",
                                        title_of(*cell.card), column.name, cell.field->text(),
                                        *least == *most
                                            ? "all " + number_text(*most)
                                            : fmt::format("from {} to {}", number_text(*least),
                                                          number_text(*most))),
                            "look for a doubled or missing digit");
    }
}

} // namespace

void find_odd_numbers(const SlipSearch& search) {
    for (const Column& column : search.survey.columns) {
        if (column.role != Role::number || search.musts.field(column.name).choices) continue;
        // The answers of a quiz have no common measure.
        if (column.is_called("answer solution réponse antwort respuesta")) continue;
        find_texts_among_numbers(search, column);
        find_wild_numbers(search, column);
    }
}

} // namespace playproof::audit

#include "spreadsheet/number_format.hpp"

#include "base/text.hpp"
#include "spreadsheet/format_tokens.hpp"
#include "spreadsheet/grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

namespace playproof::spreadsheet {
namespace {

using TokenSpan = std::span<const FormatToken>;

/// The part of a format between semicolons.
struct FormatSection {
    FormatTokens tokens;
    std::string condition; ///< such as ">=100"
};

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }
bool is_digit_place(const FormatToken& token) { return is_one_of(token.symbol, "0#?"); }
char ascii_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool starts_with_word(std::string_view text, std::string_view word) {
    return std::ranges::equal(text.substr(0, word.size()), word, {}, ascii_lower);
}

/// What square brackets hold: a currency, a condition, an elapsed time, or a colour.
void add_bracket(std::string_view inside, FormatSection& section) {
    if (inside.empty()) return;
    if (inside[0] == '$') {
        section.tokens.push_back({0, std::string(inside.substr(1, inside.find('-') - 1))});
    } else if (is_one_of(inside[0], "<>=")) {
        section.condition = inside;
    } else if (inside.size() <= 2 && is_one_of(ascii_lower(inside[0]), "hms")) {
        const auto capital = static_cast<char>(ascii_lower(inside[0]) - 'a' + 'A');
        section.tokens.push_back({capital, std::string(inside)});
    }
}

/// Reads one token, and returns its length.
std::size_t add_token(std::string_view rest, FormatSection& section) {
    const auto add = [&](char symbol, std::size_t length) {
        section.tokens.push_back({symbol, std::string(rest.substr(0, length))});
        return length;
    };
    const char first = ascii_lower(rest[0]);
    if (first == '"' || first == '[') {
        const std::string_view inside = rest.substr(1, rest.find(first == '"' ? '"' : ']', 1) - 1);
        if (first == '"') section.tokens.push_back({0, std::string(inside)});
        if (first == '[') add_bracket(inside, section);
        return inside.size() + 2;
    }
    if (is_one_of(first, "\\_*")) {
        const std::string_view next = first_characters(rest.substr(1), 1);
        if (first == '\\') section.tokens.push_back({0, std::string(next)});
        return next.size() + 1;
    }
    if (starts_with_word(rest, "general")) return add('G', 7);
    if (starts_with_word(rest, "am/pm")) return add('A', 5);
    if (starts_with_word(rest, "e+") || starts_with_word(rest, "e-")) return add('E', 2);
    if (first == '@') return add('G', 1);
    if (is_one_of(first, "ymdhs")) {
        std::size_t length = 1;
        while (length < rest.size() && ascii_lower(rest[length]) == first) ++length;
        return add(first, length);
    }
    return add(is_one_of(first, "0#?.,%/") ? first : '\0', 1);
}

std::vector<FormatSection> parse_format(std::string_view format) {
    std::vector<FormatSection> sections(1);
    while (!format.empty()) {
        std::size_t length = 1;
        if (format[0] == ';') {
            sections.emplace_back();
        } else {
            length = add_token(format, sections.back());
        }
        format.remove_prefix(std::min(length, format.size()));
    }
    return sections;
}

bool shows_date(const FormatTokens& tokens) {
    return std::ranges::any_of(
        tokens, [](const FormatToken& token) { return is_one_of(token.symbol, "ymdhsHMS"); });
}

bool meets(double number, std::string_view condition) {
    const std::string_view sign = condition.substr(0, condition.find_first_not_of("<>="));
    const double bound = parse_number(trim(condition.substr(sign.size()))).value_or(0);
    return is_one_of(number < bound ? '<' : number > bound ? '>' : '=', sign);
}

std::string general_number(double number) {
    if (number == std::trunc(number) && std::abs(number) < 1e15) {
        return std::to_string(static_cast<std::int64_t>(number));
    }
    return fmt::format("{:.{}g}", number, std::abs(number) < 1e6 ? 10 : 15);
}

/// Fills the places from the right; the first takes all the digits that are left.
std::string fill_whole(std::string digits, TokenSpan tokens) {
    auto places = std::ranges::count_if(tokens, is_digit_place);
    const auto first = std::ranges::find_if(tokens, is_digit_place);
    const bool grouped = std::ranges::count(first, tokens.end(), ',', &FormatToken::symbol) > 0;
    std::string backwards;
    int written = 0;
    const auto write = [&](char digit) {
        if (grouped && written > 0 && written % 3 == 0) backwards += ',';
        backwards += digit;
        ++written;
    };
    for (auto token = tokens.rbegin(); token != tokens.rend(); ++token) {
        if (!is_digit_place(*token)) {
            if (token->symbol != ',') backwards.append(token->text.rbegin(), token->text.rend());
            continue;
        }
        if (digits.empty() && token->symbol == '0') write('0');
        for (--places; !digits.empty();) {
            write(digits.back());
            digits.pop_back();
            if (places > 0) break;
        }
    }
    return std::string(backwards.rbegin(), backwards.rend()) +
           (first == tokens.end() && !tokens.empty() ? "" : digits);
}

std::string fill_decimals(std::string_view digits, TokenSpan tokens) {
    std::string out;
    for (const FormatToken& token : tokens) {
        if (!is_digit_place(token)) {
            if (token.symbol != ',') out += token.text;
            continue;
        }
        const bool needed = digits.find_first_not_of('0') != std::string_view::npos;
        if (needed || token.symbol == '0') out += digits.empty() ? '0' : digits[0];
        if (!digits.empty()) digits.remove_prefix(1);
    }
    return out;
}

std::string fixed_number(double amount, TokenSpan tokens) {
    const auto point = std::ranges::find(tokens, '.', &FormatToken::symbol);
    TokenSpan whole(tokens.begin(), point);
    const TokenSpan decimals(point, tokens.end());
    FormatTokens before(whole.begin(), whole.end());
    // Each comma after the last digit divides by a thousand.
    const auto last = std::find_if(tokens.rbegin(), tokens.rend(), is_digit_place);
    for (auto token = last.base(); token != tokens.end() && token->symbol == ','; ++token) {
        amount /= 1000;
        if (token < point) before[static_cast<std::size_t>(token - tokens.begin())] = {};
    }
    for (const FormatToken& token : tokens) amount *= token.symbol == '%' ? 100 : 1;
    const auto places =
        std::min<std::ptrdiff_t>(std::ranges::count_if(decimals, is_digit_place), 30);
    // Halves round up, as they do on paper, even where binary falls just short of them.
    const std::string digits = fmt::format("{:.{}f}", amount * (1 + 4e-16), places);
    const std::string units = digits.substr(0, digits.find('.'));
    return fill_whole(units == "0" ? "" : units, before) +
           fill_decimals(digits.substr(std::min(units.size() + 1, digits.size())), decimals);
}

std::string scientific_number(double amount, TokenSpan tokens, std::size_t mark) {
    const int power = amount < 1e-300 ? 0 : static_cast<int>(std::floor(std::log10(amount)));
    const char* sign = power < 0 ? "-" : tokens[mark].text[1] == '+' ? "+" : "";
    return fixed_number(amount / std::pow(10.0, power), tokens.first(mark)) + "E" + sign +
           fill_whole(std::to_string(std::abs(power)), tokens.subspan(mark + 1));
}

/// `# ?/?`, `?/??` or `# ?/8`.
std::string fraction_number(double amount, TokenSpan tokens, std::size_t slash) {
    std::string below;
    for (const FormatToken& token : tokens.subspan(slash + 1)) below += token.text;
    const auto given = std::clamp<std::int64_t>(parse_whole(below).value_or(0), 0, 10'000);
    const bool mixed = std::ranges::count(tokens.first(slash), " ", &FormatToken::text) > 0;
    const double units = mixed ? std::floor(amount) : 0;
    const double part = amount - units;
    const auto error = [&](double parts) {
        return std::abs(part - std::round(part * parts) / parts);
    };
    auto parts = static_cast<double>(std::max<std::int64_t>(given, 1));
    for (int tried = 2; given == 0 && tried < (below.size() > 1 ? 100 : 10); ++tried) {
        if (error(tried) < error(parts) - 1e-12) parts = tried;
    }
    const double above = std::round(part * parts);
    if (above == 0 || (mixed && above == parts)) return general_number(units + above / parts);
    return fmt::format("{}{}/{}", units > 0 ? general_number(units) + " " : "",
                       general_number(above), general_number(parts));
}

std::string format_amount(double amount, const FormatTokens& tokens) {
    const auto position = [&](char symbol) {
        return static_cast<std::size_t>(std::ranges::find(tokens, symbol, &FormatToken::symbol) -
                                        tokens.begin());
    };
    if (std::ranges::none_of(tokens, is_digit_place)) {
        std::string out;
        for (const auto& [symbol, text] : tokens)
            out += symbol == 'G' ? general_number(amount) : text;
        return out;
    }
    if (position('E') < tokens.size()) return scientific_number(amount, tokens, position('E'));
    if (position('/') < tokens.size()) return fraction_number(amount, tokens, position('/'));
    return fixed_number(amount, tokens);
}

} // namespace

std::string format_number(double number, std::string_view format, bool from_1904) {
    if (format.empty() || format == "General") return general_number(number);
    const std::vector<FormatSection> sections = parse_format(format);
    std::size_t chosen = 0;
    if (!sections[0].condition.empty()) {
        while (chosen + 1 < sections.size() && !sections[chosen].condition.empty() &&
               !meets(number, sections[chosen].condition)) {
            ++chosen;
        }
    } else if (const std::size_t own = number < 0 ? 1 : 2; number <= 0 && own < sections.size()) {
        const FormatTokens& tokens = sections[own].tokens;
        if (tokens.empty() || tokens[0].text != "@") chosen = own;
    }
    const FormatTokens& tokens = sections[chosen].tokens;
    if (shows_date(tokens)) {
        constexpr double year_10000 = 2'958'466;
        constexpr double days_to_1904 = 1462;
        if (number < 0 || number >= year_10000) return general_number(number);
        return format_date(from_1904 && number >= 1 ? number + days_to_1904 : number, tokens);
    }
    const std::string amount = format_amount(std::abs(number), tokens);
    const bool writes_own_sign = chosen == 1 && sections[0].condition.empty();
    const bool visible = amount.find_first_of("123456789") != std::string::npos;
    return number < 0 && !writes_own_sign && visible ? "-" + amount : amount;
}

bool is_date_format(std::string_view format) {
    return !format.empty() && format != "General" && shows_date(parse_format(format)[0].tokens);
}

std::string_view built_in_format(int id) {
    // 14, 22 and the East Asian dates follow the reader's region, which the file does not hold.
    static const std::map<int, std::string_view> formats{{1, "0"},
                                                         {2, "0.00"},
                                                         {3, "#,##0"},
                                                         {4, "#,##0.00"},
                                                         {5, "$#,##0;($#,##0)"},
                                                         {6, "$#,##0;($#,##0)"},
                                                         {7, "$#,##0.00;($#,##0.00)"},
                                                         {8, "$#,##0.00;($#,##0.00)"},
                                                         {9, "0%"},
                                                         {10, "0.00%"},
                                                         {11, "0.00E+00"},
                                                         {12, "# ?/?"},
                                                         {13, R"(# ??)"
                                                              R"(/??)"},
                                                         {14, "yyyy-mm-dd"},
                                                         {15, "d-mmm-yy"},
                                                         {16, "d-mmm"},
                                                         {17, "mmm-yy"},
                                                         {18, "h:mm AM/PM"},
                                                         {19, "h:mm:ss AM/PM"},
                                                         {20, "h:mm"},
                                                         {21, "h:mm:ss"},
                                                         {22, "yyyy-mm-dd h:mm"},
                                                         {37, "#,##0;(#,##0)"},
                                                         {38, "#,##0;(#,##0)"},
                                                         {39, "#,##0.00;(#,##0.00)"},
                                                         {40, "#,##0.00;(#,##0.00)"},
                                                         {45, "mm:ss"},
                                                         {46, "[h]:mm:ss"},
                                                         {47, "mm:ss"},
                                                         {48, "0.0E+0"}};
    if ((id >= 27 && id <= 36) || (id >= 50 && id <= 58)) return formats.at(14);
    const auto found = formats.find(id);
    return found == formats.end() ? "" : found->second;
}

} // namespace playproof::spreadsheet

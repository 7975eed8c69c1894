#include "spreadsheet/format_tokens.hpp"

#include "spreadsheet/grid.hpp"

#include <algorithm>

namespace playproof::spreadsheet {
namespace {

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }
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
        if (first == '_') section.tokens.push_back({0, " "});
        return next.size() + 1;
    }
    if (starts_with_word(rest, "general")) return add('G', 7);
    if (starts_with_word(rest, "am/pm")) return add('A', 5);
    if (starts_with_word(rest, "a/p")) return add('A', 3);
    if (starts_with_word(rest, "e+") || starts_with_word(rest, "e-")) return add('E', 2);
    if (is_one_of(first, "ymdhs")) {
        std::size_t length = 1;
        while (length < rest.size() && ascii_lower(rest[length]) == first) ++length;
        return add(first, length);
    }
    return add(is_one_of(first, "0#?.,%/@") ? first : '\0', 1);
}

} // namespace

std::vector<FormatSection> parse_format(std::string_view format) {
    // These two ask for the reader's own long date and time, whatever follows them.
    if (format.starts_with("[$-F800]")) format = "dddd, mmmm d, yyyy";
    if (format.starts_with("[$-F400]")) format = "h:mm:ss AM/PM";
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

bool has_symbol(FormatTokens tokens, std::string_view symbols) {
    return std::ranges::any_of(tokens,
                               [&](const FormatToken& token) { return token.is_one_of(symbols); });
}

} // namespace playproof::spreadsheet

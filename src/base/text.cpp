#include "base/text.hpp"

#include "base/owned.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace playproof {
namespace {

using GlibText = Owned<gchar, g_free>;

GlibText valid_copy(std::string_view text) {
    if (text.empty()) return GlibText(g_strdup(""));
    return GlibText(g_utf8_make_valid(text.data(), static_cast<gssize>(text.size())));
}

/// Edits between two words, where swapping neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> cost(a.size() + 1,
                                               std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            cost[i][j] =
                std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size()][b.size()];
}

template <typename Number>
std::optional<Number> parse_all(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number number{};
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || stop != text.data() + text.size()) return std::nullopt;
    return number;
}

} // namespace

bool is_name_char(char c) { return g_ascii_isalnum(c) || c == '_'; }

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const auto first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return "";
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return c != '\0' && (c & 0x80) == 0; });
}

std::string lower(std::string_view text) {
    if (is_ascii(text)) {
        std::string out(text);
        for (char& c : out) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
        return out;
    }
    const GlibText valid = valid_copy(text);
    std::string out;
    for (const char* at = valid.get(); *at != '\0'; at = g_utf8_next_char(at)) {
        std::string bytes(6, '\0');
        const gunichar letter = g_unichar_tolower(g_utf8_get_char(at));
        out.append(bytes, 0, static_cast<std::size_t>(g_unichar_to_utf8(letter, bytes.data())));
    }
    return out;
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t start = 0;;) {
        const auto end = text.find(separator, start);
        parts.emplace_back(text.substr(start, end - start));
        if (end == std::string_view::npos) return parts;
        start = end + 1;
    }
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string out;
    for (const std::string& part : parts) {
        if (&part != parts.data()) out += separator;
        out += part;
    }
    return out;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
    if (from.empty() || text.find(from) == std::string::npos) return text;
    std::string out;
    std::size_t start = 0;
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, start)) {
        out.append(text, start, at - start).append(to);
        start = at + from.size();
    }
    return out.append(text, start);
}

std::string slug(std::string_view text, char gap) {
    const GlibText composed(g_utf8_normalize(lower(text).c_str(), -1, G_NORMALIZE_NFC));
    std::string out;
    bool after_gap = false;
    for (const char* at = composed.get(); *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        const bool accent = g_unichar_ismark(letter) && !after_gap && !out.empty();
        if (g_unichar_isalnum(letter) || accent) {
            if (after_gap && !out.empty()) out += gap;
            out.append(at, static_cast<std::size_t>(g_utf8_next_char(at) - at));
            after_gap = false;
        } else if (letter != U'\'' && letter != U'’') {
            after_gap = true;
        }
    }
    return out;
}

std::string escape_markup(std::string_view text) {
    const GlibText valid = valid_copy(text);
    std::string out;
    for (const char c : std::string_view(valid.get())) {
        switch (c) {
        case '&': out += "&amp;"; break;
        case '<': out += "&lt;"; break;
        case '>': out += "&gt;"; break;
        case '"': out += "&quot;"; break;
        case '\'': out += "&#39;"; break;
        default:
            // XML has no way to write the other control characters.
            const bool control = static_cast<unsigned char>(c) < 0x20 && c != '\n' && c != '\t';
            out += control ? ' ' : c;
        }
    }
    return out;
}

std::size_t display_width(std::string_view text) {
    const GlibText valid = valid_copy(text);
    std::size_t width = 0;
    for (const char* at = valid.get(); *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        if (!g_unichar_iszerowidth(letter)) width += g_unichar_iswide(letter) ? 2U : 1U;
    }
    return width;
}

std::optional<std::int64_t> parse_whole(std::string_view text) {
    return parse_all<std::int64_t>(text);
}

std::optional<double> parse_number(std::string_view text) {
    const auto number = parse_all<double>(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string thousands(std::int64_t number) {
    std::string digits = std::to_string(number);
    const std::size_t sign = number < 0 ? 1 : 0;
    for (std::size_t at = digits.size(); at > 3 + sign;) {
        at -= 3;
        digits.insert(at, 1, ',');
    }
    return digits;
}

std::string counted(std::int64_t number, std::string_view noun, std::string_view plural) {
    if (number == 1) return fmt::format("1 {}", noun);
    if (plural.empty()) return fmt::format("{} {}s", thousands(number), noun);
    return fmt::format("{} {}", thousands(number), plural);
}

std::string listed(const std::vector<std::string>& words, std::string_view last) {
    constexpr std::ptrdiff_t most = 24;
    if (std::ssize(words) > most + 1) {
        return fmt::format("{} and {} more", join({words.begin(), words.begin() + most}, ", "),
                           thousands(std::ssize(words) - most));
    }
    if (words.size() < 2) return join(words, "");
    return fmt::format("{} {} {}", join({words.begin(), words.end() - 1}, ", "), last,
                       words.back());
}

std::optional<std::string> nearest(std::string_view word, const std::vector<std::string>& known) {
    constexpr std::size_t longest_name = 120;
    if (word.size() > longest_name) return std::nullopt;
    const std::string wanted = lower(word);
    std::optional<std::string> best;
    std::size_t best_distance = std::max<std::size_t>(1, (wanted.size() + 1) / 3) + 1;
    for (const std::string& candidate : known) {
        if (candidate.size() > longest_name) continue;
        const std::size_t distance = edit_distance(wanted, lower(candidate));
        if (distance < best_distance && distance < wanted.size()) {
            best = candidate;
            best_distance = distance;
        }
    }
    return best;
}

std::string suggest(std::string_view word, const std::vector<std::string>& known) {
    if (const auto close = nearest(word, known)) return fmt::format("did you mean \"{}\"?", *close);
    if (known.empty()) return "there are none to choose from";
    return (known.size() == 1 ? "the only one is " : "use one of ") + listed(known);
}

} // namespace playproof

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace playproof {

/// An ASCII letter, digit or underscore.
bool is_name_char(char c);
std::string_view trim(std::string_view text);
/// And without a zero byte.
bool is_ascii(std::string_view text);
/// Lower case in any script, whatever the locale.
std::string lower(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// Lower-case letters and digits of any script, joined by `gap`: "I'm lost!" gives "im-lost".
std::string slug(std::string_view text, char gap = '-');
/// Safe inside HTML, XML and Pango markup, as content or as an attribute.
std::string escape_markup(std::string_view text);
/// Terminal columns, for lining up tables and carets.
std::size_t display_width(std::string_view text);

// The whole text must be the number; the locale plays no part.
std::optional<std::int64_t> parse_whole(std::string_view text);
std::optional<double> parse_number(std::string_view text);

/// "2,000".
std::string thousands(std::int64_t number);
/// "1 card", "2,000 cards". Give `plural` when it is not the noun and an s.
std::string counted(std::int64_t number, std::string_view noun, std::string_view plural = {});
/// "a, b or c"; a long list ends in "and 12 more".
std::string listed(const std::vector<std::string>& words, std::string_view last = "or");

/// The known word that `word` most likely misspells, if any is close.
std::optional<std::string> nearest(std::string_view word, const std::vector<std::string>& known);
/// A hint for an unknown name: `did you mean "x"?`, else the known ones.
std::string suggest(std::string_view word, const std::vector<std::string>& known);

} // namespace playproof

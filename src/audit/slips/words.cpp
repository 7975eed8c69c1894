#include "audit/slips/words.hpp"

#include "audit/slips/near_words.hpp"

#include <glib.h>

#include <algorithm>

namespace playproof::audit {
namespace {

/// Zero at the end, or where the bytes are no character.
char32_t first_character(std::string_view text) {
    if (text.empty()) return 0;
    if (static_cast<unsigned char>(text[0]) < 0x80) return static_cast<char32_t>(text[0]);
    const gunichar character =
        g_utf8_get_char_validated(&text[0], static_cast<gssize>(text.size()));
    return g_unichar_validate(character) ? character : 0;
}

/// The bytes of the letters and accents that the text starts with.
std::size_t letters_length(std::string_view text) {
    std::size_t length = 0;
    for (;;) {
        const char32_t character = first_character(text.substr(length));
        const bool is_letter = character < 0x80
                                   ? g_ascii_isalpha(character)
                                   : is_spelling_letter(character) || g_unichar_ismark(character);
        if (!is_letter) return length;
        length += static_cast<std::size_t>(g_unichar_to_utf8(character, nullptr));
    }
}

bool is_part_of_more(std::string_view before, std::string_view after) {
    constexpr std::string_view joins_before = "{<:_\\/@#&$%='0123456789";
    constexpr std::string_view joins_after = "}>_/@='0123456789";
    if (!before.empty() && joins_before.find(before.back()) != std::string_view::npos) return true;
    if (after.starts_with("'s") || after.starts_with("’s")) return false;
    if (before.ends_with("’") || after.starts_with("’")) return true;
    if (after.starts_with('.') && after.size() > 1 && g_ascii_islower(after[1])) return true;
    return !after.empty() && joins_after.find(after.front()) != std::string_view::npos;
}

} // namespace

bool starts_with_capital(std::string_view word) { return g_unichar_isupper(first_character(word)); }

std::vector<Word> words_of(std::string_view text) {
    std::vector<Word> words;
    std::size_t small_word_end = std::string_view::npos;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t length = letters_length(text.substr(at));
        if (length == 0) {
            ++at;
            continue;
        }
        const std::string_view word = text.substr(at, length);
        const std::string_view after = text.substr(at + length);
        const bool follows_word = at > 0 && small_word_end == at - 1 && text[at - 1] == ' ';
        const bool starts_title = after.starts_with(' ') && starts_with_capital(after.substr(1));
        if (!is_part_of_more(text.substr(0, at), after))
            words.push_back({word, follows_word && !starts_title});
        at += length;
        if (!starts_with_capital(word)) small_word_end = at;
    }
    return words;
}

} // namespace playproof::audit

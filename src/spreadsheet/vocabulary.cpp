#include "spreadsheet/vocabulary.hpp"

#include "base/owned.hpp"
#include "base/text.hpp"
#include "spreadsheet/grid.hpp"

#include <glib.h>

#include <algorithm>
#include <set>

namespace playproof::spreadsheet {
namespace {

std::string without_accents(const std::string& text) {
    if (is_ascii(text)) return text;
    const Owned<gchar, g_free> apart(g_utf8_normalize(text.c_str(), -1, G_NORMALIZE_NFKD));
    std::string plain;
    for (const char* at = apart.get(); at != nullptr && *at != '\0'; at = g_utf8_next_char(at)) {
        const char* next = g_utf8_next_char(at);
        if (!g_unichar_ismark(g_utf8_get_char(at))) plain.append(at, next);
    }
    return plain;
}

} // namespace

std::vector<std::string> words_of(std::string_view heading) {
    std::string spaced;
    char before = ' ';
    for (const char c : first_characters(heading, 100)) {
        if ((g_ascii_islower(before) && (g_ascii_isupper(c) || g_ascii_isdigit(c))) || c == '\'')
            spaced += ' ';
        spaced += before = c;
    }
    std::vector<std::string> words = split(without_accents(slug(spaced, ' ')), ' ');
    std::erase(words, "");
    for (const char* sign : {"#", "×"}) {
        if (spaced.find(sign) != std::string::npos) words.emplace_back(sign);
    }
    return words;
}

bool is_among(const std::string& word, WordKinds kinds) {
    static const auto known = [] {
        std::set<std::pair<Words, std::string>> made;
        for (const auto& [kind, words] : heading_words()) {
            for (const std::string& one : words) made.emplace(kind, without_accents(one));
        }
        return made;
    }();
    return std::ranges::any_of(kinds, [&](Words kind) { return known.contains({kind, word}); });
}

bool has_word(std::string_view heading, WordKinds kinds) {
    return std::ranges::any_of(words_of(heading), [&](auto& one) { return is_among(one, kinds); });
}

bool is_usual_heading(std::string_view label) {
    using enum Words;
    if (label.size() > 40 || label.find_first_of("/\\") != std::string_view::npos) return false;
    const std::vector<std::string> words = words_of(label);
    // "Card name" is a heading; "Card 1" and "Draw a card" are not.
    return !words.empty() && words.size() <= 2 &&
           is_among(words.back(), {copies, count, amount, title, text, other_heading});
}

} // namespace playproof::spreadsheet

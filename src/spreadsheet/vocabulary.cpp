#include "spreadsheet/vocabulary.hpp"

#include "base/owned.hpp"
#include "base/text.hpp"
#include "spreadsheet/grid.hpp"

#include <glib.h>

#include <algorithm>
#include <map>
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

bool is_small(char c) { return c >= 'a' && c <= 'z'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

} // namespace

std::vector<std::string> words_of(std::string_view heading) {
    std::string spaced;
    char before = ' ';
    for (const char c : first_characters(heading, 100)) {
        if ((is_small(before) && (is_capital(c) || g_ascii_isdigit(c))) || c == '\'') spaced += ' ';
        spaced += before = c;
    }
    std::vector<std::string> words = split(without_accents(slug(spaced, ' ')), ' ');
    std::erase(words, "");
    for (const char* sign : {"#", "×"}) {
        if (spaced.find(sign) != std::string::npos) words.emplace_back(sign);
    }
    return words;
}

bool is_among(const std::string& word, Words kind) {
    static const auto sets = [] {
        std::map<Words, std::set<std::string>> made;
        for (const auto& [meaning, words] : heading_words()) {
            for (const std::string& one : words) made[meaning].insert(without_accents(one));
        }
        return made;
    }();
    return sets.at(kind).contains(word);
}

bool has_word(std::string_view heading, Words kind) {
    return std::ranges::any_of(words_of(heading),
                               [&](const std::string& word) { return is_among(word, kind); });
}

bool is_usual_heading(std::string_view text) {
    if (text.size() > 40 || text.find_first_of("/\\") != std::string_view::npos) return false;
    const std::vector<std::string> words = words_of(text);
    // "Card name" is a heading; "Card 1" and "Draw a card" are not.
    const auto is_usual = [](const std::string& word) {
        return std::ranges::any_of(std::initializer_list<Words>{Words::copies, Words::count,
                                                                Words::amount, Words::title,
                                                                Words::text, Words::other_heading},
                                   [&](Words kind) { return is_among(word, kind); });
    };
    return !words.empty() && words.size() <= 2 && is_usual(words.back());
}

} // namespace playproof::spreadsheet

#include "game/vocabulary.hpp"

#include "base/text.hpp"

#include <glib.h>

#include <algorithm>

namespace playproof {
namespace {

constexpr std::size_t longest_mark = 80;

gunichar letter_at(std::string_view text, std::size_t at) {
    if (at >= text.size()) return 0;
    const gunichar letter =
        g_utf8_get_char_validated(&text[at], static_cast<gssize>(text.size() - at));
    return g_unichar_validate(letter) ? letter : 0xFFFD;
}

std::size_t past_letter(std::string_view text, std::size_t at) {
    for (++at; at < text.size() && (text[at] & 0xC0) == 0x80;) ++at;
    return at;
}

/// Chinese and Japanese have no spaces, so a word may start or end at any of their letters.
bool joins_words(gunichar letter) { return g_unichar_isalnum(letter) && !g_unichar_iswide(letter); }

/// Where the word ends if the text has it at that offset, and otherwise 0.
std::size_t end_of_word(std::string_view text, std::size_t at, std::string_view word) {
    gunichar last = 0;
    for (std::size_t done = 0; done < word.size(); done = past_letter(word, done)) {
        last = letter_at(word, done);
        if (g_unichar_tolower(last) != g_unichar_tolower(letter_at(text, at))) return 0;
        at = past_letter(text, at);
    }
    return joins_words(last) && joins_words(letter_at(text, at)) ? 0 : at;
}

void read_keyword_number(std::string_view text, KeywordUse& use) {
    std::size_t start = use.word_end;
    if (letter_at(text, start) == ' ' || letter_at(text, start) == 0xA0)
        start = past_letter(text, start);
    std::size_t end = start;
    if (letter_at(text, end) == '+' || letter_at(text, end) == '-') ++end;
    const std::size_t first_digit = end;
    const auto is_digit = [&](std::size_t at) {
        return at < text.size() && g_ascii_isdigit(text[at]);
    };
    // "1,000" and "2.5" are each one number.
    while (is_digit(end) ||
           (end > first_digit && is_digit(end + 1) && (text[end] == ',' || text[end] == '.')))
        ++end;
    if (end == first_digit && letter_at(text, end) == 'X') ++end;
    if (end == first_digit || joins_words(letter_at(text, end))) return;
    use.number = text.substr(start, end - start);
    use.end = end;
}

/// True if it is no number, as X is not. A comma before three digits parts thousands.
Value value_of_number(std::string number) {
    std::erase(number, '+');
    const bool has_thousands = number.size() > 4 && number.rfind(',') == number.size() - 4;
    number = replace_all(number, ",", has_thousands ? "" : ".");
    if (const auto whole = parse_whole(number)) return *whole;
    const auto fraction = parse_number(number);
    return fraction ? Value(*fraction) : Value(true);
}

/// The longest, where one keyword starts with another.
KeywordUse keyword_at(std::string_view text, std::size_t at, const std::vector<Keyword>& keywords) {
    KeywordUse use{.begin = at};
    for (const Keyword& keyword : keywords) {
        std::size_t end = end_of_word(text, at, keyword.word);
        for (const std::string& form : keyword.also)
            end = std::max(end, end_of_word(text, at, form));
        if (end > use.end) use = {&keyword, at, end, end};
    }
    if (use.keyword && use.keyword->takes_number) read_keyword_number(text, use);
    return use;
}

bool is_among(gunichar letter, std::u32string_view letters) {
    return letters.find(letter) != std::u32string_view::npos;
}

bool is_gap(gunichar letter) { return is_among(letter, U" \u00A0\u3000"); }
bool is_comma(gunichar letter) { return is_among(letter, U",;\u3001\uFF0C"); }
bool ends_sentence(gunichar letter) { return is_among(letter, U"\n.!)\u3002\uFF09\u2022"); }

gunichar next_sign(std::string_view text, std::size_t at) {
    while (is_gap(letter_at(text, at))) at = past_letter(text, at);
    return letter_at(text, at);
}

/// Card text with the card's fields filled in, and without its stars and tags.
std::string bare_words(std::string_view text, const Card& card) {
    std::string bare;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const std::string_view ahead = text.substr(at, c == '<' || c == '{' ? longest_mark : 0);
        const std::size_t length = ahead.find(c == '<' ? '>' : '}');
        const bool is_mark = length != std::string_view::npos;
        const std::string inside = is_mark ? lower(ahead.substr(1, length - 1)) : "";
        if (const Field* named = is_mark && c == '{' ? card.field(inside) : nullptr) {
            bare += named->text().substr(0, longest_mark);
        } else if (is_mark && c == '<' && !inside.starts_with(' ')) {
            if (inside.starts_with("br") || inside == "hr" || inside == "li") bare += '\n';
        } else {
            if (c != '*') bare += c;
            continue;
        }
        at += length;
    }
    return bare;
}

} // namespace

std::vector<KeywordUse> find_keywords(std::string_view text, const std::vector<Keyword>& keywords) {
    std::vector<KeywordUse> uses;
    bool starts_ability = true, is_in_word = false;
    for (std::size_t at = 0; at < text.size() && !keywords.empty();) {
        const gunichar letter = letter_at(text, at);
        const bool may_start = !is_gap(letter) && !(is_in_word && joins_words(letter));
        if (KeywordUse use = may_start ? keyword_at(text, at, keywords) : KeywordUse();
            use.keyword) {
            const gunichar next = next_sign(text, use.end);
            use.stands_alone =
                starts_ability && (next == 0 || is_comma(next) ||
                                   is_among(next, U"\n.!:(\u2013\u2014\u3002\uFF1A\uFF08"));
            starts_ability = use.stands_alone && is_comma(next);
            is_in_word = false;
            at = use.end;
            uses.push_back(std::move(use));
            continue;
        }
        // An icon or a dash before a keyword leaves it the first word.
        if (g_unichar_isalnum(letter)) starts_ability = false;
        if (ends_sentence(letter)) starts_ability = true;
        is_in_word = joins_words(letter);
        at = past_letter(text, at);
    }
    return uses;
}

Value keyword_in(const Card& card, std::string_view field, const std::vector<Keyword>& keywords,
                 const Keyword& wanted) {
    const Field* text = card.field(field);
    if (!text) return {};
    for (const KeywordUse& use : find_keywords(bare_words(text->text(), card), keywords)) {
        if (use.keyword == &wanted && use.stands_alone) return value_of_number(use.number);
    }
    return {};
}

} // namespace playproof

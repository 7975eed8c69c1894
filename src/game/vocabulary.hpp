#pragma once

// The game's own keywords, symbols and styles, which card text may use. Their colours, fonts and
// icons are as typed: the print side looks those up, and reports a wrong one at its place.

#include "game/card.hpp"

namespace playproof {

/// A key's text and where it stands. The text is empty if the key is absent.
struct TypedText {
    std::string text;
    Place place;
};

/// `[styles.NAME]`.
struct NamedStyle {
    std::string name; ///< in lower case, since tags may be typed in any
    TypedText colour, font;
    double scale = 1;
    bool bold = false, italic = false, underline = false, strike = false, small_caps = false;
};

/// `[keywords.NAME]`, in one language.
struct Keyword {
    std::string name;
    std::string word;              ///< as it is printed
    std::vector<std::string> also; ///< other forms of the word
    TypedText reminder, icon;
    std::string style; ///< a style's name; empty for bold
    bool takes_number = false;
    Place place;
};

/// An entry of `[symbols]`. A "#" in `typed` stands for any number.
struct Symbol {
    std::string typed;
    TypedText icon, fill, colour;
    std::string text; ///< set inside it
};

struct Vocabulary {
    std::vector<NamedStyle> styles;
    std::vector<Keyword> keywords;
    std::vector<Symbol> symbols;
};

/// A keyword in a text. Offsets are in bytes.
struct KeywordUse {
    const Keyword* keyword = nullptr;
    std::size_t begin = 0, word_end = 0;
    std::size_t end = 0; ///< after its number, if it has one
    std::string number;
    /// It is an ability of its own, as in "Swift, Armour 2.", and not a word in a sentence.
    bool stands_alone = false;
};

/// Whole words in any case, in order. The text has no marks of emphasis.
std::vector<KeywordUse> find_keywords(std::string_view text, const std::vector<Keyword>& keywords);

/// Where the keyword stands alone in the card's field: its number, or else true. Otherwise nothing.
Value keyword_in(const Card& card, std::string_view field, const std::vector<Keyword>& keywords,
                 const Keyword& wanted);

} // namespace playproof

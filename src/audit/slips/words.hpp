#pragma once

#include <string_view>
#include <vector>

namespace playproof::audit {

struct Word {
    std::string_view text;
    /// It follows a word in lower case and a space, and no capitalised word follows it. So its own
    /// capital, or lack of one, is neither a sentence's nor a title's.
    bool stands_inside = false;
};

/// The words that a reader sees in valid UTF-8: not markup, `{names}`, `:icons:`, addresses,
/// contractions, or letters joined to digits.
std::vector<Word> words_of(std::string_view text);
bool starts_with_capital(std::string_view word);

} // namespace playproof::audit

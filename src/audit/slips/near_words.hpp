#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace playproof::audit {

/// Of valid UTF-8; anything else has no characters.
std::u32string characters_of(std::string_view text);
/// Of valid UTF-8: "Créature" gives "Creature".
std::u32string without_accents(std::string_view text);
/// A letter of a script that spells, rather than one in which a character is a word or a syllable.
bool is_spelling_letter(char32_t character);

/// How a typed word differs from the one that was meant.
struct Edit {
    enum class Kind : std::uint8_t { swapped, dropped, added, changed };

    Kind kind = Kind::changed;
    std::size_t at = 0;
};

/// Nothing unless they differ by exactly one edit of letters. Digits and signs are never slips.
std::optional<Edit> one_edit(std::u32string_view typed, std::u32string_view meant);

/// Words among which those one edit from another are found in a time that does not grow with them.
/// Each is filed under itself and under each way of leaving out one letter.
class NearWords {
public:
    static constexpr std::size_t longest = 40;

    struct Match {
        std::string word;
        int uses = 0;
        Edit edit;
    };

    /// Add the commonest first: of very many that are alike, only the first few are kept.
    void add(const std::string& word, int uses);
    /// The most used first.
    std::vector<Match> near(const std::string& word) const;

private:
    struct Entry {
        std::string word;
        std::u32string characters;
        int uses = 0;
    };

    std::vector<Entry> entries_;
    std::unordered_map<std::u32string, std::vector<std::size_t>> filed_;
};

} // namespace playproof::audit

#include "audit/slips/near_words.hpp"

#include <glib.h>

#include <algorithm>
#include <set>

namespace playproof::audit {
namespace {

constexpr std::size_t most_words_in_a_file = 32;

std::vector<std::u32string> files_of(const std::u32string& word) {
    if (word.size() > NearWords::longest) return {};
    std::vector<std::u32string> files{word};
    for (std::size_t at = 0; at < word.size(); ++at) {
        const bool is_double = at > 0 && word[at] == word[at - 1];
        if (!is_double && is_spelling_letter(word[at])) files.emplace_back(word).erase(at, 1);
    }
    return files;
}

} // namespace

std::u32string characters_of(std::string_view text) {
    std::u32string characters;
    const std::string whole(text);
    if (!g_utf8_validate(whole.c_str(), -1, nullptr)) return characters;
    for (const char* at = whole.c_str(); *at != '\0'; at = g_utf8_next_char(at)) {
        characters += static_cast<char32_t>(g_utf8_get_char(at));
    }
    return characters;
}

std::u32string without_accents(std::string_view text) {
    std::u32string characters = characters_of(text);
    for (char32_t& character : characters) {
        gunichar letter = 0;
        gunichar accent = 0;
        if (g_unichar_decompose(character, &letter, &accent) && g_unichar_ismark(accent))
            character = letter;
    }
    return characters;
}

bool is_spelling_letter(char32_t character) {
    return g_unichar_isalpha(character) && !g_unichar_iswide(character);
}

std::optional<Edit> one_edit(std::u32string_view typed, std::u32string_view meant) {
    const auto at =
        static_cast<std::size_t>(std::ranges::mismatch(typed, meant).in1 - typed.begin());
    typed.remove_prefix(at);
    meant.remove_prefix(at);
    const bool typed_letter = !typed.empty() && is_spelling_letter(typed[0]);
    const bool meant_letter = !meant.empty() && is_spelling_letter(meant[0]);
    if (typed_letter && typed.substr(1) == meant) return Edit{Edit::Kind::added, at};
    if (meant_letter && meant.substr(1) == typed) return Edit{Edit::Kind::dropped, at};
    if (!typed_letter || !meant_letter) return std::nullopt;
    if (typed.substr(1) == meant.substr(1)) return Edit{Edit::Kind::changed, at};
    const bool is_swap = typed.size() > 1 && meant.size() > 1 && typed[0] == meant[1] &&
                         typed[1] == meant[0] && typed.substr(2) == meant.substr(2);
    return is_swap ? std::optional(Edit{Edit::Kind::swapped, at}) : std::nullopt;
}

void NearWords::add(const std::string& word, int uses) {
    entries_.push_back({word, characters_of(word), uses});
    for (std::u32string& key : files_of(entries_.back().characters)) {
        std::vector<std::size_t>& file = filed_[std::move(key)];
        if (file.size() < most_words_in_a_file) file.push_back(entries_.size() - 1);
    }
}

std::vector<NearWords::Match> NearWords::near(const std::string& word) const {
    const std::u32string typed = characters_of(word);
    std::set<std::size_t> candidates;
    for (const std::u32string& key : files_of(typed)) {
        const auto file = filed_.find(key);
        if (file != filed_.end()) candidates.insert(file->second.begin(), file->second.end());
    }
    std::vector<Match> matches;
    for (const std::size_t at : candidates) {
        const Entry& entry = entries_[at];
        if (const auto edit = one_edit(typed, entry.characters)) {
            matches.push_back({entry.word, entry.uses, *edit});
        }
    }
    std::ranges::stable_sort(matches, std::greater(), &Match::uses);
    return matches;
}

} // namespace playproof::audit

#include "audit/slips/english.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

namespace playproof {
EmbeddedFolder word_lists();
}

namespace playproof::audit {
namespace {

const std::unordered_set<std::string_view>& english_words() {
    static const auto words = [] {
        std::string_view rest = word_lists().front().bytes;
        std::unordered_set<std::string_view> made(rest.size() / 8);
        while (!rest.empty()) {
            const std::string_view word = rest.substr(0, rest.find('\n'));
            if (!word.ends_with("'s")) made.insert(word);
            rest.remove_prefix(std::min(word.size() + 1, rest.size()));
        }
        made.insert(card_game_words().begin(), card_game_words().end());
        return made;
    }();
    return words;
}

bool is_listed(std::string word) {
    if (english_words().contains(word)) return true;
    if (word.empty() || word[0] < 'a' || word[0] > 'z') return false;
    word[0] = static_cast<char>(word[0] - 'a' + 'A');
    return english_words().contains(word);
}

bool is_british(const std::string& word) {
    using Change = std::pair<std::string_view, std::string_view>;
    constexpr std::array changes{Change{"our", "or"},    Change{"ise", "ize"}, Change{"isi", "izi"},
                                 Change{"ence", "ense"}, Change{"tre", "ter"}, Change{"bre", "ber"},
                                 Change{"elle", "ele"},  Change{"elli", "eli"}};
    return word.size() >= 5 && std::ranges::any_of(changes, [&](const Change& change) {
               return is_plain_english(replace_all(word, change.first, change.second));
           });
}

bool has_english_stem(const std::string& word) {
    constexpr std::size_t shortest_stem = 3;
    for (const std::string_view ending : {"able", "less", "er", "ers", "ed", "ing", "s", "y"}) {
        if (!word.ends_with(ending) || word.size() < ending.size() + shortest_stem) continue;
        const std::string stem = word.substr(0, word.size() - ending.size());
        // "dealss" and "moveing" break the rules that they would be made by.
        if (stem.back() != ending[0] && stem.back() != 'e' && is_plain_english(stem)) return true;
    }
    return false;
}

} // namespace

bool is_plain_english(const std::string& word) { return english_words().contains(word); }

bool could_be_english(const std::string& word) {
    if (is_listed(word) || is_british(word) || has_english_stem(word)) return true;
    return std::ranges::any_of(std::array<std::string_view, 3>{"un", "re", "non"}, [&](auto start) {
        return word.starts_with(start) && word.size() > start.size() + 2 &&
               is_plain_english(word.substr(start.size()));
    });
}

const std::vector<std::string>& card_game_words() {
    static const std::vector<std::string> words = split(
        "card cards draw draws damage player players opponent opponents creature creatures target "
        "turn turns discard discards deck hand attack attacks health point points gain gains "
        "destroy play plays round rounds each your their another other choose reveal shuffle "
        "spell spells token tokens action actions ability abilities effect effects enemy enemies "
        "friendly minion minions monster monsters hero heroes unit units character characters "
        "counter counters control return remove search summon sacrifice until when whenever "
        "instead equal additional adjacent random bottom pile graveyard resource resources gold "
        "coin coins mana energy power strength defense defence armor armour shield weapon item "
        "items equipment artifact artefact enchantment instant sorcery event treasure victory "
        "score cost costs value level deal deals heal heals move moves space spaces roll rolls "
        "dice phase start beginning before after during immediately receive receives take takes "
        "lose loses place board flying trample haste poison common uncommon rare legendary "
        "reroll mulligan respawn debuff cooldown lifesteal midrange",
        ' ');
    return words;
}

} // namespace playproof::audit

#include "audit/slips/english.hpp"
#include "audit/slips/near_words.hpp"
#include "audit/slips/slips.hpp"
#include "audit/slips/words.hpp"
#include "audit/wording.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::audit {
namespace {

/// A word of the deck, whatever its capitals.
struct Lemma {
    std::string word; ///< in lower case
    int uses = 0;
    bool is_english = false;
    bool is_of_games = false;
    bool is_in_a_name = false;
    /// The uses inside sentences of rules.
    int small_inside = 0, capital_inside = 0;
    std::string_view capitalised;
    std::optional<std::vector<NearWords::Match>> near;
};

struct WordCounts {
    int words = 0, english = 0, of_games = 0;

    bool is_english() const { return english * 5 >= words * 3; }
    /// Rules keep to a few words. Jokes and stories do not, and make up their own.
    bool is_rules() const { return of_games * 6 >= words; }
};

bool has_words(const Column& column) {
    return column.role == Role::text || column.role == Role::category || column.role == Role::name;
}

/// `word` with a capital if `model` has one. Only an ASCII letter can be given one.
std::string cased_like(std::string word, std::string_view model) {
    if (starts_with_capital(model) && word[0] >= 'a' && word[0] <= 'z') {
        word[0] = static_cast<char>(word[0] - 'a' + 'A');
    }
    return word;
}

class WordSearch {
public:
    explicit WordSearch(const SlipSearch& search) : search_(search) {
        for (const Column& column : search.survey.columns) {
            if (has_words(column)) count_words(column);
        }
        std::vector<const Lemma*> common;
        for (const auto& [word, lemma] : lemmas_) {
            if (lemma.uses >= 2) common.push_back(&lemma);
        }
        std::ranges::sort(common, {}, [](const Lemma* each) {
            return std::pair<int, std::string_view>(-each->uses, each->word);
        });
        for (const Lemma* lemma : common) common_.add(lemma->word, lemma->uses);
        for (const std::string& word : card_game_words()) common_.add(word, 0);
    }

    void run() {
        constexpr int enough_to_tell = 30;
        for (const Column& column : search_.survey.columns) {
            if (!has_words(column) || column.role == Role::name) continue;
            if (search_.musts.field(column.name).choices) continue;
            const WordCounts& own = counts_[&column];
            const bool is_english =
                (own.words >= enough_to_tell ? own : counts_[nullptr]).is_english();
            const bool is_story =
                column.is_aside || (own.words >= enough_to_tell && !own.is_rules());
            for (const FilledCell& cell : column.cells) {
                if (!search_.doubts.cells.contains(cell.field))
                    check_cell(column, cell, is_english, is_story);
            }
        }
    }

private:
    Lemma& lemma_of(std::string_view written) {
        Lemma*& lemma = by_spelling_[written];
        if (lemma) return *lemma;
        const std::string word = lower(written);
        static const std::unordered_set<std::string_view> of_games(card_game_words().begin(),
                                                                   card_game_words().end());
        const Lemma fresh{word, 0, is_plain_english(word), of_games.contains(word)};
        lemma = &lemmas_.try_emplace(word, fresh).first->second;
        return *lemma;
    }

    void count_words(const Column& column) {
        WordCounts& own = counts_[&column];
        WordCounts& whole = counts_[nullptr];
        for (const FilledCell& cell : column.cells) {
            for (const std::string_view text : texts_in(cell.field->value)) {
                for (const Word& word : words_of(text)) {
                    Lemma& lemma = lemma_of(word.text);
                    ++lemma.uses;
                    lemma.is_in_a_name |= column.role == Role::name;
                    if (word.stands_inside && column.role == Role::text && !column.is_aside) {
                        const bool is_capital = starts_with_capital(word.text);
                        ++(is_capital ? lemma.capital_inside : lemma.small_inside);
                        if (is_capital) lemma.capitalised = word.text;
                    }
                    if (word.text.size() < 3) continue;
                    for (WordCounts* counts : {&own, &whole}) {
                        ++counts->words;
                        counts->english += lemma.is_english;
                        counts->of_games += lemma.is_of_games;
                    }
                }
            }
        }
    }

    static bool is_slip_in_english(const Lemma& rare, const NearWords::Match& common,
                                   bool is_loose) {
        if (rare.word == common.word + 's' || rare.word + 's' == common.word) return false;
        if (common.uses > 0 && common.uses < 2 * rare.uses) return false;
        if (!could_be_english(common.word) && common.uses < 5 * rare.uses) return false;
        const std::size_t length = characters_of(rare.word).size();
        if (common.edit.kind == Edit::Kind::swapped)
            return length >= (is_loose && common.uses < 5 ? 4 : 3);
        // Names, and the words of a story, are often made up, and a short one is near some word.
        if (is_loose)
            return length >= (common.edit.kind == Edit::Kind::dropped ? 5 : 6) &&
                   common.edit.at > 0;
        return length >= 4;
    }

    /// Without a word list, only a slip that no grammar would explain is told.
    static bool is_slip_in_any_language(const Lemma& rare, const NearWords::Match& common) {
        const std::size_t length = characters_of(rare.word).size();
        // A short word with a letter more or less is too often another word: "carte", "charte".
        const std::size_t shortest = common.edit.kind == Edit::Kind::swapped   ? 5
                                     : common.edit.kind == Edit::Kind::dropped ? 6
                                                                               : 7;
        return rare.uses == 1 && common.uses >= 5 && length >= shortest &&
               common.edit.kind != Edit::Kind::changed && common.edit.at > 0 &&
               common.edit.at + (common.edit.kind == Edit::Kind::swapped ? 2 : 3) < length;
    }

    const NearWords::Match* slip_of(Lemma& lemma, bool is_english, bool is_loose) {
        if (lemma.uses > 2 || lemma.is_in_a_name || (is_english && lemma.is_english))
            return nullptr;
        if (!lemma.near) lemma.near = common_.near(lemma.word);
        for (const NearWords::Match& match : *lemma.near) {
            if (is_english
                    ? is_slip_in_english(lemma, match, is_loose) && !could_be_english(lemma.word)
                    : is_slip_in_any_language(lemma, match)) {
                return &match;
            }
        }
        return nullptr;
    }

    void check_cell(const Column& column, const FilledCell& cell, bool is_english, bool is_story) {
        for (const std::string_view text : texts_in(cell.field->value)) {
            for (const Word& word : words_of(text)) {
                Lemma& lemma = lemma_of(word.text);
                const bool is_capital = starts_with_capital(word.text);
                const bool is_loose = is_story || (is_capital && word.stands_inside);
                if (const NearWords::Match* match = slip_of(lemma, is_english, is_loose)) {
                    report(column, cell, word.text, cased_like(match->word, word.text),
                           "is one letter from", match->uses);
                } else if (word.stands_inside && column.role == Role::text && !column.is_aside &&
                           !(is_english && is_story)) {
                    check_capital(column, cell, word.text, lemma);
                }
            }
        }
    }

    /// A keyword that has its capital everywhere else, or a plain word that has one only here.
    void check_capital(const Column& column, const FilledCell& cell, std::string_view word,
                       const Lemma& lemma) {
        const bool is_capital = starts_with_capital(word);
        const int own = is_capital ? lemma.capital_inside : lemma.small_inside;
        const int others = is_capital ? lemma.small_inside : lemma.capital_inside;
        if (own != 1 || others < (is_capital ? 10 : 5) || word.size() < 4) return;
        if (is_capital && (lemma.is_in_a_name || word != cased_like(lemma.word, word))) return;
        report(column, cell, word, is_capital ? lemma.word : std::string(lemma.capitalised),
               "differs only in its capital from", others);
    }

    void report(const Column& column, const FilledCell& cell, std::string_view typed,
                const std::string& meant, std::string_view difference, int uses) {
        search_.findings
            .add(Code::odd_spelling, *cell.card, column.name,
                 fmt::format("{} in {}'s {} {} {}{}", in_quotes(typed), title_of(*cell.card),
                             column.name, difference, in_quotes(meant),
                             uses > 0 ? ", which is used " + counted(uses, "time") : ""),
                 fmt::format("did you mean {}?", in_quotes(meant)))
            .details.set("typed", typed)
            .set("meant", meant);
    }

    const SlipSearch& search_;
    std::unordered_map<std::string, Lemma> lemmas_;
    std::unordered_map<std::string_view, Lemma*> by_spelling_;
    std::unordered_map<const Column*, WordCounts> counts_; ///< null for the whole deck
    NearWords common_;
};

} // namespace

void find_odd_words(const SlipSearch& search) { WordSearch(search).run(); }

} // namespace playproof::audit

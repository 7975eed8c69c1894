#include "rules/binding/odd_cells.hpp"

#include "base/lua_text.hpp"
#include "base/text.hpp"
#include "rules/binding/known_values.hpp"
#include "rules/cell.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace playproof::rules {
namespace {

/// Each is compared with every value of its field.
constexpr std::size_t most_tests_of_spaces = 200;

/// For each field that was asked about, the cards that are alone in their decks in lacking it.
struct LoneBlanks {
    std::map<const CardField*, std::set<const Card*>> of_field;
};

std::set<const Card*> lone_blanks(const Game& game, const std::string& field) {
    const auto lacks_it = [&](const Card& card) { return card.value(field).is_nothing(); };
    std::set<const Card*> cards;
    for (const Deck& deck : game.decks) {
        if (deck.cards.size() > 2 && std::ranges::count_if(deck.cards, lacks_it) == 1)
            cards.insert(&*std::ranges::find_if(deck.cards, lacks_it));
    }
    return cards;
}

/// By a capital, by two letters that changed places, or by a letter within it that is missing or
/// extra. A changed letter makes another real word too easily, as in "hill" and "mill".
bool is_mistyped(std::string_view typed, std::string_view meant) {
    if (typed.size() == meant.size() && lower(typed) == lower(meant)) return true;
    const auto at =
        static_cast<std::size_t>(std::ranges::mismatch(typed, meant).in1 - typed.begin());
    const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
    if (meant.size() < 4 || at == 0 || at >= std::min(typed.size(), meant.size())) return false;
    if (!is_letter(typed[at]) || !is_letter(meant[at])) return false;
    typed.remove_prefix(at);
    meant.remove_prefix(at);
    const bool is_swap = typed.size() > 1 && meant.size() > 1 && typed[0] == meant[1] &&
                         typed[1] == meant[0] && typed.substr(2) == meant.substr(2);
    return is_swap || typed == meant.substr(1) || typed.substr(1) == meant;
}

/// By field, and then by text: the one space that has it, or nothing if several do.
using SpacesByText = std::map<std::string_view, std::map<std::string_view, std::optional<Row>>>;

SpacesByText texts_of_spaces(const Catalogue& catalogue) {
    SpacesByText spaces;
    for (const Row& row : all_rows(catalogue)) {
        if (row.deck->spaces.empty()) continue;
        for (const Field& field : row.card->fields) {
            if (!field.value.is_text()) continue;
            const auto [entry, is_new] = spaces[field.name].try_emplace(field.value.text(), row);
            if (!is_new) entry->second.reset();
        }
    }
    return spaces;
}

} // namespace

[[gnu::noinline]] void check_blank_cell(lua_State* lua, CardId card, const CardField& field,
                                        const char* call) {
    Engine& engine = Engine::of(lua);
    const auto [blanks, is_new] = engine.part<LoneBlanks>().of_field.try_emplace(&field);
    if (is_new) blanks->second = lone_blanks(*engine.catalogue().game, field.name);
    const Row row = Row::of(engine.catalogue().face(card));
    if (!blanks->second.contains(row.card)) return;
    const auto describe_fault = [&](Fault& fault) {
        fault.message =
            fmt::format("{} leaves a card out: {}", call, Cell{row, field.name}.to_text());
        fault.hint = "every other card of its deck has one; if it is meant to be 0, write that";
        fault.field = field.name;
        fault.is_doubtful = true;
    };
    engine.report(lua, Code::unknown_value, describe_fault, {}, row.label);
}

void check_cells_of_spaces(Engine& engine) {
    if (engine.catalogue().maps.empty()) return;
    const SpacesByText spaces = texts_of_spaces(engine.catalogue());
    std::set<std::string_view> written;
    for (const LuaWord& word : lua_words(engine.rules_text())) written.insert(word.text);
    std::set<std::pair<std::string_view, std::string_view>> tests;
    for (const RuleFiles::File& file : engine.files().all()) {
        const std::vector<LuaWord> words = lua_words(file.source->text());
        for (std::size_t at = 2; at < words.size() && tests.size() < most_tests_of_spaces; ++at) {
            // As in `terrain == "town"`, `terrain = "town"` and `"terrain", "town"`.
            const std::string_view field = words[at - 2].text, wanted = words[at].text;
            const auto texts = spaces.find(field);
            if (words[at].kind != LuaWord::Kind::text || texts == spaces.end() ||
                !texts->second.contains(wanted) || !tests.emplace(field, wanted).second)
                continue;
            for (const auto& [text, space] : texts->second) {
                if (!space || written.contains(text) || !is_mistyped(text, wanted) ||
                    engine.faults().size() >= most_comparisons_told)
                    continue;
                engine.refuse_game(
                    {.code = Code::unknown_value,
                     .message = fmt::format("this test misses a space: {}",
                                            Cell{*space, std::string(field)}.to_text()),
                     .hint = fmt::format("is that meant to be \"{}\"?", wanted),
                     .place = {file.source, file.source->line_at(words[at].at)},
                     .deck = std::string(text),
                     .fatal = false,
                     .is_doubtful = true,
                     .module = file.module,
                     .field = std::string(field)});
            }
        }
    }
}

} // namespace playproof::rules

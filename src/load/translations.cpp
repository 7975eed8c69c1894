#include "base/files/read_file.hpp"
#include "base/text.hpp"
#include "game/board.hpp"
#include "game/phrasebook.hpp"
#include "game/select.hpp"
#include "load/readers.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::load {
namespace {

/// Two or three letters, then any subtags: "en", "pt-BR", "zh-Hant".
bool is_language_code(const std::string& code) {
    const auto parts = split(replace_all(code, "_", "-"), '-');
    const auto is_subtag = [](const std::string& part) {
        return part.size() >= 2 && part.size() <= 8 && std::ranges::all_of(part, is_name_char);
    };
    return parts.front().size() <= 3 && std::ranges::all_of(parts, is_subtag);
}

void refuse_unless_among(const std::string& name, const NameIndex& known,
                         const std::string& problem, const Place& place, Diagnostics& diagnostics) {
    if (known.has(name)) return;
    diagnostics.refuse(Code::unknown_field, fmt::format("{} \"{}\"", problem, name), place,
                       suggest(name, known.candidates(name)));
}

void read_translated_cards(const Game& game, CardFinder& finder, Translation& translation,
                           const Node& entry, Diagnostics& diagnostics) {
    Deck named;
    const std::size_t slash = entry.key.find('/');
    const Deck* board =
        slash == std::string::npos ? nullptr : game.deck(entry.key.substr(0, slash));
    for (const Card* card : finder.find(entry.key, entry.key_place, diagnostics)) {
        named.cards.push_back(*card);
        // A space without a name prints its id, which a translation may replace.
        if (board && as_space(*board, *card) && !card->field("name") && !card->field("title"))
            named.cards.back().fields.push_back({"name", "name", card->id, card->place});
    }
    if (named.cards.empty()) return;
    const Fields& fields = translation.cards[entry.key] = read_fields(entry, diagnostics);
    for (const Field& field : fields) {
        refuse_unless_among(field.name, NameIndex(named.field_names()),
                            fmt::format("\"{}\" has no field", entry.key), field.place,
                            diagnostics);
    }
}

void read_translated_values(const Game& game, Translation& translation, const Node& entry,
                            Diagnostics& diagnostics) {
    std::vector<std::string> names;
    std::vector<std::string> values;
    const auto add_values = [&](const Fields& fields) {
        const Field* field = find_field(fields, entry.key);
        if (!field) return;
        values.push_back(field->text());
        if (!field->value.is_list()) return;
        for (const Value& item : field->value.list()) values.push_back(item.to_text());
    };
    for (const Deck& deck : game.decks) {
        std::ranges::copy(all_field_names(deck), std::back_inserter(names));
        for (const Card& card : deck.cards) add_values(card.fields);
        for (const Space& space : deck.spaces) add_values(space.fields);
    }
    for (const Variant& variant : game.variants) {
        for (const CardChange& change : variant.cards) add_values(change.fields);
    }
    for (const Option& each : game.options) names.push_back(each.name);
    const Option* option = game.option(entry.key);
    if (option) {
        for (const Value& choice : option->choices) {
            for (const Value& item : choice.is_list() ? choice.list() : Value::List{choice})
                values.push_back(item.to_text());
        }
        // Without choices, a variant or --set may give it any value.
        if (option->choices.empty()) values.clear();
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    refuse_unless_among(entry.key, NameIndex(names),
                        game.options.empty() ? "no card has a field"
                                             : "there is no option, and no card has a field",
                        entry.key_place, diagnostics);
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    const NameIndex known(values);
    Fields& words = translation.values[entry.key];
    for (const Node& word : entry.children) {
        if (!check_form(word, form::text, diagnostics)) continue;
        words.push_back({word.key, word.key, word.value, word.place});
        if (values.empty()) continue;
        refuse_unless_among(word.key, known,
                            option ? fmt::format("the option {} is never", entry.key)
                                   : fmt::format("no card's {} is", entry.key),
                            word.place, diagnostics);
    }
    std::ranges::sort(words, {}, &Field::name);
}

void read_translation(Game& game, Translation& translation, const Node& root,
                      Diagnostics& diagnostics) {
    KeyReader keys(root, translation_keys, "a translation", diagnostics);
    keys.check_format();
    if (const Node* about_game = keys.node("game")) {
        KeyReader about(*about_game, translated_game_keys, "[game]", diagnostics);
        translation.game_name = about.text("name");
        translation.about = about.text("about");
        translation.credit = about.text("credit");
        translation.rulebook = read_rulebook(game, about, diagnostics);
        about.check_unknown_keys();
    }
    CardFinder finder(game);
    for (const Field& name : read_strings(keys, "decks")) {
        finder.find(name.name, name.place, diagnostics);
        translation.deck_names[name.name] = name.text();
    }
    for (const Node* entry : keys.items("cards")) {
        read_translated_cards(game, finder, translation, *entry, diagnostics);
    }
    for (const Node* entry : keys.items("values")) {
        read_translated_values(game, translation, *entry, diagnostics);
    }
    read_translated_keywords(game, translation, keys, diagnostics);
    if (const Node* table = keys.node("print")) {
        KeyReader print(*table, translated_print_keys, "[print]", diagnostics);
        const auto lines_of = [&](std::string_view key) {
            std::vector<TypedText> lines;
            for (const Node* line : print.items(key))
                lines.push_back({line->value.text(), line->place});
            return lines;
        };
        translation.questions = lines_of("questions");
        translation.score_rows = lines_of("score_rows");
        translation.hooks = lines_of("hooks");
        if (const auto pitch = print.text("pitch"))
            translation.pitch = {{*pitch, print.place_of("pitch")}};
        print.check_unknown_keys();
    }
    translation.words = read_words(keys, diagnostics);
    translation.strings = read_strings(keys, "strings");
    const NameIndex known(names_of(game.strings, &Field::name));
    for (const Field& word : translation.strings) {
        refuse_unless_among(word.name, known, "the game's [strings] has no", word.place,
                            diagnostics);
    }
    keys.check_unknown_keys();
}

} // namespace

Fields read_strings(KeyReader& keys, std::string_view key) {
    Fields strings;
    for (const Node* entry : keys.items(key))
        strings.push_back({entry->key, entry->key, entry->value, entry->place});
    return strings;
}

Phrases read_words(KeyReader& keys, Diagnostics& diagnostics) {
    constexpr std::size_t most_words = 5'000, longest_phrase = 1'000;
    Phrases words;
    for (const Node* entry : keys.items("words")) {
        const std::string said = entry->value.to_text();
        if (words.size() == most_words ||
            std::max(said.size(), entry->key.size()) > longest_phrase) {
            diagnostics.refuse(Code::bad_value,
                               "[words] holds at most 5,000 phrases, of 1,000 bytes each",
                               entry->key_place, "keep it to the words that the table shows");
            break;
        }
        const std::vector<std::string> blanks = blanks_in(entry->key);
        for (const std::string& blank : blanks_in(said)) {
            if (std::ranges::count(blanks, blank) > 0) continue;
            diagnostics.refuse(
                Code::unknown_field, fmt::format("\"{}\" has no blank {{{}}}", entry->key, blank),
                entry->place, blanks.empty() ? "take it out" : suggest(blank, blanks));
        }
        words[entry->key] = said;
    }
    return words;
}

void read_languages(Game& game, const std::vector<const Node*>& codes, Diagnostics& diagnostics) {
    std::vector<std::string> languages;
    for (const Node* node : codes) {
        const std::string& code = node->value.text();
        if (!is_language_code(code)) {
            diagnostics.refuse(Code::bad_value, fmt::format("\"{}\" is not a language code", code),
                               node->place, R"(use a code such as "en", "pt-BR" or "zh-Hant")");
        } else if (std::ranges::count(languages, code) > 0) {
            diagnostics.refuse(Code::bad_value, fmt::format("\"{}\" is listed twice", code),
                               node->place, "remove one");
        } else {
            languages.push_back(code);
        }
    }
    if (!languages.empty()) game.languages = std::move(languages);
}

void read_translations(Game& game, const std::vector<const Node*>& codes,
                       Diagnostics& diagnostics) {
    for (const Node* node : codes) {
        const std::string& code = node->value.text();
        const bool listed_once =
            std::ranges::count(game.languages, code) > 0 && !game.translation(code);
        if (!listed_once || code == game.languages.front()) continue;
        const fs::path file = resolve_path(node->place, "lang/" + code + ".toml");
        const SourcePtr source =
            read_named_source(game, file, node->place, diagnostics,
                              "write that translation, or take the language out");
        Translation translation{.language = code, .place = source ? Place{source} : node->place};
        if (const auto root = source ? parse_toml(source, diagnostics) : std::nullopt) {
            read_translation(game, translation, *root, diagnostics);
        }
        game.translations.push_back(std::move(translation));
    }
}

} // namespace playproof::load

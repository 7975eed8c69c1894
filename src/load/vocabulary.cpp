#include "base/name_index.hpp"
#include "base/text.hpp"
#include "load/readers.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>

namespace playproof::load {
namespace {

constexpr std::size_t most_in_vocabulary = 500; // of each kind
constexpr std::size_t most_keyword_forms = 20;
constexpr std::size_t longest_word = 60;
constexpr std::size_t longest_reminder = 1'000;

TypedText typed_text(KeyReader& keys, std::string_view key) {
    return {std::string(trim(keys.text(key).value_or(""))), keys.place_of(key)};
}

bool check_bytes(const TypedText& typed, std::string_view what, std::size_t most,
                 Diagnostics& diagnostics) {
    if (!typed.text.empty() && typed.text.size() <= most) return true;
    diagnostics.refuse(
        Code::bad_value,
        fmt::format("this {} is {}", what, typed.text.empty() ? "empty" : "too long"), typed.place,
        fmt::format("a {} has from 1 to {} bytes", what, thousands(static_cast<int>(most))));
    return false;
}

bool is_within_limit(KeyReader& root, std::string_view key, std::string_view noun,
                     Diagnostics& diagnostics) {
    const Node* table = root.written(key);
    return table && table->holds_at_most(most_in_vocabulary, noun, diagnostics);
}

void check_style_name(const Node& table, const Vocabulary& known, Diagnostics& diagnostics) {
    const std::string name = lower(table.key);
    const auto suits_a_tag = [](char c) { return is_name_char(c) || c == '-'; };
    if (name.empty() || name.size() > longest_word || !std::ranges::all_of(name, suits_a_tag)) {
        diagnostics.refuse(Code::bad_value, fmt::format("\"{}\" cannot name a style", table.key),
                           table.place, "use up to 60 of the letters a to z, digits, - and _");
    } else if (std::ranges::count(split("b i u s br hr li sup sub ruby rt", ' '), name) > 0 ||
               std::ranges::count(known.styles, name, &NamedStyle::name) > 0) {
        diagnostics.refuse(Code::bad_value, fmt::format("<{}> is a tag already", name), table.place,
                           "give this style another name");
    }
}

NamedStyle read_named_style(const Node& table, Diagnostics& diagnostics) {
    KeyReader keys(table, named_style_keys, fmt::format("[styles.{}]", table.key), diagnostics);
    const auto is_on = [&](std::string_view key) { return keys.flag(key).value_or(false); };
    NamedStyle style{lower(table.key),
                     typed_text(keys, "colour"),
                     typed_text(keys, "font"),
                     1,
                     is_on("bold"),
                     is_on("italic"),
                     is_on("underline"),
                     is_on("strike"),
                     is_on("small_caps")};
    if (const Node* size = keys.node("size")) {
        if (size->value.number() >= 0.25 && size->value.number() <= 4) {
            style.scale = size->value.number();
        } else {
            diagnostics.refuse(
                Code::bad_value, fmt::format("\"size\" cannot be {}", size->value.to_toml()),
                size->place, "it is times the size of the text round it, from 0.25 to 4");
        }
    }
    keys.check_unknown_keys();
    return style;
}

/// The keys that a translation has too.
void read_keyword_words(Keyword& keyword, KeyReader& keys, Diagnostics& diagnostics) {
    if (keys.written("word")) keyword.word = typed_text(keys, "word").text;
    check_bytes({keyword.word, keys.place_of("word")}, "keyword", longest_word, diagnostics);
    const Node* forms = keys.written("also");
    if (forms && forms->holds_at_most(most_keyword_forms, "form", diagnostics)) {
        for (const Node* form : keys.items("also")) {
            const TypedText typed{std::string(trim(form->value.text())), form->place};
            if (check_bytes(typed, "keyword", longest_word, diagnostics))
                keyword.also.push_back(typed.text);
        }
    }
    keyword.reminder = typed_text(keys, "reminder");
    if (!keyword.reminder.text.empty())
        check_bytes(keyword.reminder, "reminder", longest_reminder, diagnostics);
}

Keyword read_keyword(const Node& table, const Vocabulary& known, Diagnostics& diagnostics) {
    KeyReader keys(table, keyword_keys, fmt::format("[keywords.{}]", table.key), diagnostics);
    Keyword keyword{
        .name = table.key, .word = replace_all(table.key, "_", " "), .place = table.place};
    if (!keyword.word.empty()) keyword.word.front() = g_ascii_toupper(keyword.word.front());
    read_keyword_words(keyword, keys, diagnostics);
    keyword.takes_number =
        keys.flag("number").value_or(keyword.reminder.text.find("{n}") != std::string::npos);
    keyword.icon = typed_text(keys, "icon");
    keyword.style = lower(typed_text(keys, "style").text);
    const std::vector<std::string> styles = names_of(known.styles, &NamedStyle::name);
    if (!keyword.style.empty() && std::ranges::count(styles, keyword.style) == 0) {
        diagnostics.refuse(Code::bad_value, fmt::format("there is no style \"{}\"", keyword.style),
                           keys.place_of("style"),
                           styles.empty() ? fmt::format("add [styles.{}]", keyword.style)
                                          : suggest(keyword.style, styles));
    }
    for (const Keyword& other : known.keywords) {
        if (lower(other.word) != lower(keyword.word)) continue;
        diagnostics.refuse(
            Code::bad_value,
            fmt::format("\"{}\" is the word of [keywords.{}] too", keyword.word, other.name),
            keys.place_of("word"), "remove one, or give it another word");
    }
    keys.check_unknown_keys();
    return keyword;
}

Symbol read_symbol(const Node& entry, Diagnostics& diagnostics) {
    Symbol symbol{entry.key};
    check_bytes({std::string(trim(entry.key)), entry.place}, "symbol", longest_word, diagnostics);
    if (entry.value.is_text()) {
        symbol.icon = {std::string(trim(entry.value.text())), entry.place};
    } else if (entry.is_table()) {
        KeyReader keys(entry, symbol_keys, "a symbol", diagnostics);
        symbol = {entry.key, typed_text(keys, "icon"), typed_text(keys, "fill"),
                  typed_text(keys, "colour"), typed_text(keys, "text").text};
        if (!keys.check_unknown_keys()) return symbol;
    } else {
        report_wrong_type(entry, "an icon's name or a table", diagnostics);
        return symbol;
    }
    if (symbol.icon.text.empty() && symbol.fill.text.empty()) {
        diagnostics.refuse(Code::missing_key, "this symbol has neither an icon nor a fill",
                           entry.place, R"(add icon = "flame", or fill = "#cccccc" for a disc)");
    } else if (g_utf8_strlen(symbol.text.c_str(), -1) > 4) {
        diagnostics.refuse(Code::bad_value, "this text is too long to go inside a symbol",
                           entry.place, "use up to four characters");
    } else if (std::ranges::count(symbol.typed, '#') > 1) {
        diagnostics.refuse(Code::bad_value, "a symbol can hold only one number", entry.place,
                           "leave one # in it");
    }
    return symbol;
}

} // namespace

void read_vocabulary(Game& game, KeyReader& root, Diagnostics& diagnostics) {
    Vocabulary& words = game.vocabulary;
    if (is_within_limit(root, "styles", "style", diagnostics)) {
        for (const Node* table : root.items("styles")) {
            check_style_name(*table, words, diagnostics);
            words.styles.push_back(read_named_style(*table, diagnostics));
        }
    }
    if (is_within_limit(root, "keywords", "keyword", diagnostics)) {
        for (const Node* table : root.items("keywords"))
            words.keywords.push_back(read_keyword(*table, words, diagnostics));
    }
    if (!is_within_limit(root, "symbols", "symbol", diagnostics)) return;
    if (const Node* table = root.node("symbols")) {
        for (const Node& entry : table->children)
            words.symbols.push_back(read_symbol(entry, diagnostics));
    }
}

void read_translated_keywords(const Game& game, Translation& translation, KeyReader& root,
                              Diagnostics& diagnostics) {
    const std::vector<Keyword>& sources = game.vocabulary.keywords;
    if (!is_within_limit(root, "keywords", "keyword", diagnostics)) return;
    for (const Node* table : root.items("keywords")) {
        const auto source = std::ranges::find(sources, table->key, &Keyword::name);
        if (source == sources.end()) {
            diagnostics.refuse(
                Code::unknown_field, fmt::format("the game has no keyword \"{}\"", table->key),
                table->place, suggest(table->key, names_of(sources, &Keyword::name)));
            continue;
        }
        KeyReader keys(*table, translated_keyword_keys, fmt::format("[keywords.{}]", table->key),
                       diagnostics);
        Keyword keyword = *source;
        keyword.also.clear();
        keyword.place = table->place;
        keys.require_needed();
        read_keyword_words(keyword, keys, diagnostics);
        keys.check_unknown_keys();
        translation.keywords.push_back(std::move(keyword));
    }
}

} // namespace playproof::load

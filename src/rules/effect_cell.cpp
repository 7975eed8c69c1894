#include "rules/effect_cell.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::rules {
namespace {

/// No function's name has more words than this.
constexpr std::size_t most_words_of_a_name = 12;

bool says_nothing(std::string_view text) {
    return text.empty() || text == "-" || text == "\u2013" || text == "\u2014";
}

/// Split at commas, semicolons and line ends that are outside brackets.
std::vector<std::string_view> parts_of_cell(std::string_view text) {
    std::vector<std::string_view> parts;
    std::size_t begin = 0;
    for (std::size_t at = 0, depth = 0; at <= text.size(); ++at) {
        const char c = at < text.size() ? text[at] : '\n';
        if (c == '(') ++depth;
        if (c == ')' && depth > 0) --depth;
        if (c != '\n' && (depth > 0 || (c != ',' && c != ';'))) continue;
        const std::string_view part = trim(text.substr(begin, at - begin));
        if (!says_nothing(part)) parts.push_back(part);
        begin = at + 1;
    }
    return parts;
}

/// Each is a number or a text.
Value::List words_of_effect(std::string_view text) {
    if (text.ends_with('.')) text.remove_suffix(1);
    std::string plain = replace_all(replace_all(std::string(text), "\u2212", "-"), "\u00A0", " ");
    std::ranges::replace_if(
        plain, [](char c) { return std::string_view("(),:\t").find(c) != std::string::npos; }, ' ');
    Value::List words;
    for (const std::string& word : split(plain, ' ')) {
        const std::string_view digits =
            std::string_view(word).substr(word.starts_with('+') ? 1 : 0);
        if (const auto whole = parse_whole(digits)) {
            words.emplace_back(*whole);
        } else if (const auto number = parse_number(digits); number && std::isfinite(*number)) {
            words.emplace_back(*number);
        } else if (!word.empty()) {
            words.emplace_back(word);
        }
    }
    return words;
}

/// What the name might be: its first word, its first two, and so on, passing over numbers.
std::vector<std::string> possible_names(const Value::List& words) {
    std::vector<std::string> names;
    for (const Value& word : words) {
        if (!word.is_text() || names.size() == most_words_of_a_name) continue;
        names.push_back(names.empty() ? word.text() : names.back() + "_" + word.text());
    }
    return names;
}

} // namespace

EffectNames::EffectNames(std::vector<std::string> names) : names_(std::move(names)) {
    std::ranges::sort(names_);
    for (const std::string& name : names_) {
        // A sign in a name may matter, as in "+1 card" and "-1 card".
        if (std::ranges::none_of(words_of_effect(name), &Value::is_number)) {
            by_slug_.emplace(slug(name), name);
        }
    }
    by_slug_.erase("");
}

const std::string* EffectNames::find(std::string_view name) const {
    const auto exact = std::ranges::lower_bound(names_, name);
    if (exact != names_.end() && *exact == name) return &*exact;
    const auto found = by_slug_.find(slug(name));
    return found == by_slug_.end() ? nullptr : &found->second;
}

WrittenEffect EffectNames::read_one(std::string_view text) const {
    WrittenEffect effect{std::string(text)};
    if (std::ranges::binary_search(names_, text)) return {effect.text, effect.text};
    const Value::List words = words_of_effect(text);
    const std::vector<std::string> names = possible_names(words);
    std::size_t length = names.size();
    while (length > 0 && !find(names[length - 1])) --length;
    if (length == 0) return effect;
    effect.name = *find(names[length - 1]);
    for (const Value& word : words) {
        if (word.is_text() && length > 0) {
            --length;
        } else {
            effect.values.push_back(word);
        }
    }
    return effect;
}

std::vector<WrittenEffect> EffectNames::read(const Value& cell) const {
    std::vector<WrittenEffect> effects;
    if (cell == Value(false)) return effects;
    for (const Value& item : cell.is_list() ? cell.list() : Value::List{cell}) {
        const std::string text = item.to_text();
        // A name may hold a comma, as when the column is the cards' names.
        const bool is_name = std::ranges::binary_search(names_, trim(text));
        for (const std::string_view part :
             is_name ? std::vector{trim(text)} : parts_of_cell(text)) {
            if (effects.size() <= most_effects_in_a_cell) effects.push_back(read_one(part));
        }
    }
    return effects;
}

std::string EffectNames::hint(const WrittenEffect& effect) const {
    const std::vector<std::string> names = possible_names(words_of_effect(effect.text));
    for (auto name = names.rbegin(); name != names.rend(); ++name) {
        if (const auto close = nearest(*name, names_)) {
            return fmt::format("did you mean \"{}\"?", *close);
        }
    }
    if (names_.empty()) return "the table that game:effects is given has no functions";
    if (!names.empty() && slug(names.back()) == "none")
        return "for no effect, leave the cell empty";
    return fmt::format("write a function for it, or use {}", listed(names_));
}

} // namespace playproof::rules

#include "base/key_reader.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof {
namespace {

std::string subject(const Node& node) {
    return node.key.empty() ? "this item" : fmt::format("\"{}\"", node.key);
}

std::string type_hint(const Node& node, std::string_view wanted) {
    const std::string start = node.key.empty() ? "" : node.key + " = ";
    const Value& found = node.value;
    const bool wants_number = wanted.find("number") != std::string_view::npos;
    if (found.is_text()) {
        const Value meant = guess_value(found.text());
        if ((wants_number && meant.is_number()) ||
            (wanted == meant.kind_name() && meant.is_flag())) {
            return fmt::format("remove the quotes: {}{}", start, found.text());
        }
    }
    if (wanted == "text" && (found.is_number() || found.is_flag())) {
        return fmt::format("put it in quotes: {}\"{}\"", start, found.to_text());
    }
    if (wanted == "a list of tables" && node.is_table()) {
        return fmt::format("write [[{0}]] with double brackets, or {0} = [{{ ... }}]", node.key);
    }
    if (wanted == "text") return fmt::format("write it in quotes: {}\"...\"", start);
    if (wanted == "a table") return fmt::format("write {}{{ key = value, ... }}", start);
    if (wanted.starts_with("a list")) return fmt::format("write {}[..., ...]", start);
    return fmt::format("write {} here", wanted);
}

} // namespace

void report_wrong_type(const Node& node, std::string_view wanted, Diagnostics& diagnostics) {
    diagnostics.refuse(
        Code::wrong_type,
        fmt::format("{} must be {}, but is {}", subject(node), wanted, node.value.kind_name()),
        node.place, type_hint(node, wanted));
}

bool check_form(const Node& node, const Form& form, Diagnostics& diagnostics) {
    if (!form.accepts || form.accepts(node.value)) return true;
    report_wrong_type(node, form.wanted, diagnostics);
    return false;
}

std::optional<std::int64_t> read_whole(const Node& node, std::int64_t min, std::int64_t max,
                                       Diagnostics& diagnostics) {
    if (!check_form(node, form::whole, diagnostics)) return std::nullopt;
    const std::int64_t number = node.value.whole();
    if (number >= min && number <= max) return number;
    const char* problem = number < min ? "too small" : "too large";
    diagnostics.refuse(Code::bad_value,
                       fmt::format("{} is {}, which is {}", subject(node), thousands(number),
                                   number < 0 && min >= 0 ? "negative" : problem),
                       node.place,
                       fmt::format("use a number from {} to {}", thousands(min), thousands(max)));
    return std::nullopt;
}

std::optional<std::size_t> read_choice(const Node& node, const std::vector<std::string>& choices,
                                       Diagnostics& diagnostics) {
    if (!check_form(node, form::text, diagnostics)) return std::nullopt;
    const std::string& chosen = node.value.text();
    const auto found = std::ranges::find(choices, chosen);
    if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
    diagnostics.refuse(Code::bad_value, fmt::format(R"("{}" cannot be "{}")", node.key, chosen),
                       node.place, suggest(chosen, choices));
    return std::nullopt;
}

KeyReader::KeyReader(const Node& table, const KeySet& keys, std::string what,
                     Diagnostics& diagnostics)
    : table_(table), keys_(keys), what_(std::move(what)), diagnostics_(diagnostics) {}

const Node* KeyReader::written(std::string_view key) const {
    return table_.find(keys_.at(key).name);
}

const Node* KeyReader::node(std::string_view key) {
    const Node* found = written(key);
    return found && check_form(*found, *keys_.at(key).form, diagnostics_) ? found : nullptr;
}

std::vector<const Node*> KeyReader::items(std::string_view key) {
    const Node* found = node(key);
    if (!found) return {};
    if (found->value.is_text()) return {found};
    const Form* form = keys_.at(key).form->items;
    std::vector<const Node*> sound;
    for (const Node& item : found->children) {
        if (!form || check_form(item, *form, diagnostics_)) sound.push_back(&item);
    }
    return sound;
}

std::optional<std::string> KeyReader::text(std::string_view key) {
    const Node* found = node(key);
    return found ? std::optional(found->value.text()) : std::nullopt;
}

std::optional<bool> KeyReader::flag(std::string_view key) {
    const Node* found = node(key);
    return found ? std::optional(found->value.flag()) : std::nullopt;
}

std::optional<std::int64_t> KeyReader::whole(std::string_view key) {
    const Node* found = written(key);
    if (!found) return std::nullopt;
    const Between range = keys_.at(key).range.value();
    return read_whole(*found, std::llround(range.least), std::llround(range.most), diagnostics_);
}

std::optional<std::size_t> KeyReader::choice(std::string_view key) {
    const Node* found = written(key);
    return found ? read_choice(*found, keys_.at(key).choices, diagnostics_) : std::nullopt;
}

Place KeyReader::place_of(std::string_view key) const {
    const Node* found = written(key);
    return found ? found->place : table_.place;
}

void KeyReader::require(std::string_view key, std::string_view example) {
    // The key may be on a line that could not be parsed, or be there but misspelt.
    const auto misspells = [&](const Node& child) {
        return nearest(child.key, {std::string(key)}).has_value();
    };
    if (written(key) || table_.is_partial || std::ranges::any_of(table_.children, misspells))
        return;
    diagnostics_.refuse(Code::missing_key, fmt::format("{} has no \"{}\"", what_, key),
                        table_.place, fmt::format("add {}", example));
}

void KeyReader::require_needed() {
    for (const Key& key : keys_.keys) {
        if (key.needed) require(key.name, key.needed->example);
    }
}

bool KeyReader::check_format() {
    const Node* found = written("format");
    const auto number = found ? read_whole(*found, 1, 1'000'000, diagnostics_).value_or(1) : 1;
    const auto newest = std::llround(keys_.at("format").range.value().most);
    if (number <= newest) return true;
    diagnostics_.refuse(
        Code::newer_format,
        fmt::format("this file has format {}, and this Playproof reads up to {}", number, newest),
        place_of("format"), "install a later version of Playproof");
    return false;
}

bool KeyReader::check_unknown_keys() {
    bool sound = true;
    for (const Node& child : table_.children) {
        if (keys_.find(child.key)) continue;
        std::vector<std::string> known;
        for (const Key& key : keys_.keys) known.emplace_back(key.name);
        diagnostics_
            .refuse(Code::unknown_key, fmt::format("unknown key \"{}\" in {}", child.key, what_),
                    child.key_place, suggest(child.key, known))
            .details.set("known", Value::List(known.begin(), known.end()));
        sound = false;
    }
    return sound;
}

} // namespace playproof

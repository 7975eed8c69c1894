#include "base/table_reader.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>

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

std::optional<std::int64_t> read_whole(const Node& node, std::int64_t min, std::int64_t max,
                                       Diagnostics& diagnostics) {
    if (!node.value.is_whole()) {
        report_wrong_type(node, "a whole number", diagnostics);
        return std::nullopt;
    }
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

TableReader::TableReader(const Node& table, std::string what, Diagnostics& diagnostics)
    : table_(table), what_(std::move(what)), diagnostics_(diagnostics) {}

const Node* TableReader::any(std::string_view key) {
    if (std::ranges::find(known_, key) == known_.end()) known_.emplace_back(key);
    return table_.find(key);
}

const Node* TableReader::typed(std::string_view key, bool (Value::*is_right)() const,
                               std::string_view wanted) {
    const Node* node = any(key);
    if (!node || (node->value.*is_right)()) return node;
    report_wrong_type(*node, wanted, diagnostics_);
    return nullptr;
}

std::optional<std::string> TableReader::text(std::string_view key) {
    const Node* node = typed(key, &Value::is_text, "text");
    return node ? std::optional(node->value.text()) : std::nullopt;
}

std::optional<bool> TableReader::flag(std::string_view key) {
    const Node* node = typed(key, &Value::is_flag, "true or false");
    return node ? std::optional(node->value.flag()) : std::nullopt;
}

std::optional<std::int64_t> TableReader::whole(std::string_view key, std::int64_t min,
                                               std::int64_t max) {
    const Node* node = any(key);
    return node ? read_whole(*node, min, max, diagnostics_) : std::nullopt;
}

std::optional<double> TableReader::number(std::string_view key) {
    const Node* node = typed(key, &Value::is_number, "a number");
    return node ? std::optional(node->value.number()) : std::nullopt;
}

std::optional<Length> TableReader::length(std::string_view key) {
    const Node* node = any(key);
    if (!node) return std::nullopt;
    const std::string typed = node->value.to_text();
    const auto length = parse_length(typed);
    if (!length) {
        diagnostics_.refuse(Code::bad_value, fmt::format("{} must be a length", subject(*node)),
                            node->place,
                            fmt::format("give a unit (mm, cm, in or pt): {} = \"{}mm\"", key,
                                        parse_number(typed) ? typed : "5"));
    }
    return length;
}

std::optional<std::size_t> TableReader::choice(std::string_view key,
                                               const std::vector<std::string>& choices) {
    const auto chosen = text(key);
    if (!chosen) return std::nullopt;
    const auto found = std::ranges::find(choices, *chosen);
    if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
    diagnostics_.refuse(Code::bad_value, fmt::format(R"("{}" cannot be "{}")", key, *chosen),
                        place_of(key), suggest(*chosen, choices));
    return std::nullopt;
}

const Node* TableReader::table(std::string_view key) {
    return typed(key, &Value::is_map, "a table");
}

std::vector<const Node*> TableReader::texts(std::string_view key) {
    if (const Node* one = any(key); one && one->value.is_text()) return {one};
    std::vector<const Node*> items;
    const Node* list = typed(key, &Value::is_list, "a list of texts");
    if (!list) return items;
    for (const Node& item : list->children) {
        if (item.value.is_text()) {
            items.push_back(&item);
        } else {
            report_wrong_type(item, "text", diagnostics_);
        }
    }
    return items;
}

std::vector<const Node*> TableReader::tables(std::string_view key) {
    std::vector<const Node*> items;
    const Node* list = typed(key, &Value::is_list, "a list of tables");
    if (!list) return items;
    for (const Node& item : list->children) {
        if (item.is_table()) {
            items.push_back(&item);
        } else {
            report_wrong_type(item, "a table", diagnostics_);
        }
    }
    return items;
}

void TableReader::require(std::string_view key, std::string_view example) {
    if (any(key)) return;
    // The key may be on a line that could not be parsed, or be there but misspelt.
    const bool after_syntax_error = std::ranges::any_of(diagnostics_.all(), [&](const auto& each) {
        return each.code == Code::syntax && each.place.source == table_.place.source;
    });
    const bool misspelt = std::ranges::any_of(table_.children, [&](const Node& child) {
        return nearest(child.key, {std::string(key)}).has_value();
    });
    if (after_syntax_error || misspelt) return;
    diagnostics_.refuse(Code::missing_key, fmt::format("{} has no \"{}\"", what_, key),
                        table_.place, fmt::format("add {}", example));
}

void TableReader::format(int newest) {
    const auto number = whole("format", 1, 1'000'000);
    if (number <= newest) return;
    diagnostics_.refuse(
        Code::newer_format,
        fmt::format("this file has format {}, and this Playproof reads up to {}", *number, newest),
        place_of("format"), "install a later version of Playproof");
}

Place TableReader::place_of(std::string_view key) const {
    const Node* node = table_.find(key);
    return node ? node->place : table_.place;
}

void TableReader::finish() {
    for (const Node& child : table_.children) {
        if (std::ranges::find(known_, child.key) != known_.end()) continue;
        diagnostics_
            .refuse(Code::unknown_key, fmt::format("unknown key \"{}\" in {}", child.key, what_),
                    child.key_place, suggest(child.key, known_))
            .details.set("known", Value::List(known_.begin(), known_.end()));
    }
}

} // namespace playproof

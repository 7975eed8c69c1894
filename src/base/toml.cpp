#include "base/toml.hpp"

#include "base/text.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace playproof {
namespace {

constexpr int most_syntax_errors = 20;
constexpr int deepest_toml = 32;

Place place_in(const SourcePtr& source, const toml::source_region& region) {
    return {source, static_cast<int>(region.begin.line), static_cast<int>(region.begin.column)};
}

Value scalar_of(const toml::node& node) {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* whole = node.as_integer()) return whole->get();
    if (const auto* decimal = node.as_floating_point()) return decimal->get();
    if (const auto* flag = node.as_boolean()) return flag->get();
    std::ostringstream moment;
    if (const auto* date = node.as_date()) moment << date->get();
    if (const auto* time = node.as_time()) moment << time->get();
    if (const auto* both = node.as_date_time()) moment << both->get();
    return moment.str();
}

Node convert(const toml::node& from, const SourcePtr& source, bool is_partial, int depth) {
    Node node{.place = place_in(source, from.source()), .is_partial = is_partial};
    node.key_place = node.place;
    if (depth > deepest_toml) {
        throw Failure(Code::too_large, fmt::format("this nests more than {} deep", deepest_toml),
                      node.place, "use fewer lists and tables inside each other");
    }
    if (const auto* table = from.as_table()) {
        for (const auto& [key, value] : *table) {
            Node& child = node.children.emplace_back(convert(value, source, is_partial, depth + 1));
            child.key = key.str();
            child.key_place = place_in(source, key.source());
        }
        std::ranges::stable_sort(node.children, {}, [](const Node& child) {
            return std::pair(child.key_place.line, child.key_place.column);
        });
    } else if (const auto* array = from.as_array()) {
        node.value = Value::List{};
        for (const auto& item : *array)
            node.children.push_back(convert(item, source, is_partial, depth + 1));
    } else {
        node.value = scalar_of(from);
        if (node.value.is_number() && !std::isfinite(node.value.number())) {
            throw Failure(Code::bad_value, "this is not an ordinary number", node.place,
                          "write a number, or put the word in quotes");
        }
    }
    return node;
}

bool has_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(
        parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

std::string syntax_hint(std::string_view problem, std::string_view line) {
    const auto outside_quotes = [&] {
        const auto parts = split(line, '"');
        std::string bare;
        for (std::size_t i = 0; i < parts.size(); i += 2) bare += parts[i];
        return bare;
    }();
    if (has_any(outside_quotes, {"“", "”", "‘", "’", "„", "«"})) {
        return "this line has curly quotes, as word processors type them; use straight ones: \"";
    }
    if (has_any(outside_quotes, {"\u00A0", "\u3000", "\u200B"})) {
        return "this line has a non-breaking or wide space; type an ordinary space instead";
    }
    if (trim(line).starts_with("```"))
        return "this fence was copied from Markdown; remove the line";
    if (has_any(problem, {"redefine"})) return "each key may be set once; remove or rename one";
    if (has_any(problem, {"escape", "unicode scalar"})) {
        return "a backslash starts an escape; use / in paths, or put the text in 'single quotes'";
    }
    if (std::ranges::count(line, '"') % 2 == 1) {
        return R"(close the text with " on this line, or use """ for text of several lines)";
    }
    if (has_any(problem, {"inline table"})) {
        return "a { ... } stays on one line, with commas between its keys and none after the last";
    }
    if (has_any(problem, {"array"})) return "put a comma between items, and close the list with ]";
    if (has_any(problem, {"header"})) return "a heading looks like [game] or [[deck]]";
    return R"(write key = value, with text in quotes: name = "Purse", size = "63x88mm", count = 4)";
}

void report(const toml::parse_error& error, const SourcePtr& source, Diagnostics& diagnostics) {
    std::string problem(error.description());
    problem = replace_all(replace_all(problem, "Error while parsing", "cannot read this"),
                          "unescaped control characters other than TAB (U+0009) are explicitly "
                          "prohibited",
                          "the line ends before its closing quote");
    const Place place = place_in(source, error.source());
    diagnostics.refuse(Code::syntax, problem, place,
                       syntax_hint(problem, source->line(place.line)));
}

/// A line whose removal cannot change how the lines after it are read.
bool stands_alone(std::string_view line) {
    return !trim(line).empty() && !trim(line).starts_with('[') &&
           !has_any(line, {R"(""")", "'''"}) &&
           std::ranges::count(line, '[') == std::ranges::count(line, ']') &&
           std::ranges::count(line, '{') == std::ranges::count(line, '}');
}

} // namespace

const Node* Node::find(std::string_view child_key) const {
    const auto found = std::ranges::find(children, child_key, &Node::key);
    return found == children.end() ? nullptr : &*found;
}

Value Node::to_value() const {
    if (children.empty()) return value;
    Value::List items;
    Value::Map entries;
    for (const Node& child : children) {
        if (is_list()) {
            items.push_back(child.to_value());
        } else {
            entries.push_back({child.key, child.to_value()});
        }
    }
    return is_list() ? Value(std::move(items)) : Value(std::move(entries));
}

bool Node::holds_at_most(std::size_t most, std::string_view noun, Diagnostics& diagnostics) const {
    if (children.size() <= most) return true;
    const std::string subject = key.empty() ? "this" : '"' + key + '"';
    diagnostics.refuse(
        Code::too_large,
        fmt::format("{} has more than {}", subject, counted(static_cast<std::int64_t>(most), noun)),
        children[most].place, "check that it is as you mean, or split it");
    return false;
}

std::optional<Node> parse_toml(const SourcePtr& source, Diagnostics& diagnostics) {
    std::string text = source->text();
    int last_broken_line = 0;
    for (int attempt = 0; attempt < most_syntax_errors; ++attempt) {
        try {
            return convert(toml::parse(text), source, attempt > 0, 0);
        } catch (const Failure& failure) {
            diagnostics.add(failure.diagnostic());
            break;
        } catch (const toml::parse_error& error) {
            const auto number = static_cast<int>(error.source().begin.line);
            // In a list with a comma missing, dropping one line only moves the error to the next.
            const bool echo = attempt > 0 && has_any(error.description(), {"parsing array"});
            if (number <= last_broken_line || echo) break;
            report(error, source, diagnostics);
            const std::string_view line = source->line(number);
            if (!stands_alone(line)) break;
            text.replace(static_cast<std::size_t>(line.data() - source->text().data()), line.size(),
                         line.size(), ' ');
            last_broken_line = number;
        }
    }
    return std::nullopt;
}

} // namespace playproof

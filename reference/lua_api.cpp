#include "base/text.hpp"
#include "bots/seat_data.hpp"
#include "reference.hpp"
#include "rules/api.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

// The editor annotations and the manual's tables, from the declarations of the Lua API.

namespace playproof::reference {
namespace {

using script::Declaration;
using script::Declarations;
using script::Topic;

/// A parameter or a field.
struct Typed {
    std::string name; ///< ending in ? if it may be left out
    std::string type;
};

struct CallShape {
    std::vector<Typed> parameters;
    std::string result;
};

Typed typed(std::string_view text) {
    const std::size_t colon = text.find(':');
    return {std::string(trim(text.substr(0, colon))), std::string(trim(text.substr(colon + 1)))};
}

/// The row's text from its name on.
std::string_view from_name(const Declaration& row) {
    return row.text.substr(row.owner.empty() ? 0 : row.owner.size() + 1);
}

/// Nothing for a field.
std::optional<CallShape> shape_of(const Declaration& row) {
    const std::string_view text = from_name(row).substr(row.name.size());
    if (!text.starts_with('(')) return std::nullopt;
    CallShape shape;
    for (std::size_t at = 1, from = 1, depth = 1; at < text.size(); ++at) {
        depth += std::string_view("({<[").find(text[at]) != text.npos ? 1 : 0;
        depth -= std::string_view(")}>]").find(text[at]) != text.npos ? 1 : 0;
        if (depth > 1 || (depth == 1 && text[at] != ',')) continue;
        if (at > from) shape.parameters.push_back(typed(text.substr(from, at - from)));
        from = at + 1;
        if (depth > 0) continue;
        if (from < text.size()) shape.result = typed(text.substr(from)).type;
        return shape;
    }
    throw std::runtime_error(fmt::format("the brackets of {} do not match", row.text));
}

std::string parameter_names(const CallShape& shape) {
    std::vector<std::string> names;
    for (const Typed& parameter : shape.parameters) names.push_back(parameter.name);
    return join(names, ", ");
}

// The annotations.

std::string comment(std::string_view sentences) {
    constexpr std::size_t widest = 97;
    std::string lines;
    while (!sentences.empty()) {
        const std::size_t end =
            sentences.size() <= widest ? sentences.size() : sentences.rfind(' ', widest);
        lines += fmt::format("---{}\n", sentences.substr(0, end));
        sentences = trim(sentences.substr(end));
    }
    return lines;
}

std::string annotate_call(const Declaration& row, const CallShape& shape) {
    std::string text = '\n' + comment(row.about);
    for (const auto& [name, type] : shape.parameters) {
        text += fmt::format("---@param {} {}\n", name, type);
    }
    if (!shape.result.empty()) text += fmt::format("---@return {}\n", shape.result);
    return text + fmt::format("function {}{}{}({}) end\n", row.owner == "Game" ? "game" : row.owner,
                              row.owner.empty() ? "" : ":", row.name,
                              replace_all(parameter_names(shape), "?", ""));
}

std::string annotate_class(std::string_view name, const std::vector<Declaration>& rows) {
    std::string heading = fmt::format("---@class {}\n", name), fields, calls;
    for (const Declaration& row : rows) {
        if (row.text.substr(0, row.text.find(':')) == fmt::format("@class {}", name)) {
            heading = fmt::format("{}---{}\n", comment(row.about), row.text);
        }
        if (row.owner != name) continue;
        if (const auto shape = shape_of(row)) {
            calls += annotate_call(row, *shape);
        } else {
            const Typed field = typed(from_name(row));
            fields +=
                fmt::format("{}---@field {} {}\n", comment(row.about), field.name, field.type);
        }
    }
    const std::string variable = name == "Game" ? "game" : fmt::format("local {}", name);
    return '\n' + heading + fields + (calls.empty() ? "" : variable + " = {}\n" + calls);
}

std::string annotations(const std::vector<Topic>& topics) {
    std::vector<Declaration> rows;
    for (const Topic& topic : topics) {
        rows.insert(rows.end(), topic.rows.begin(), topic.rows.end());
        for (const Declarations keys : topic.settings)
            rows.insert(rows.end(), keys.begin(), keys.end());
    }
    std::string text =
        "---@meta\n"
        "-- The API of rules.lua, scenarios.lua and strategies, for the Lua language "
        "server.\n"
        "-- docs/rules-api.md explains it. scripts/reference writes this file.\n";
    std::set<std::string_view> classes;
    for (const Declaration& row : rows) {
        if (row.text.starts_with("@alias")) {
            text += fmt::format("\n{}---{}\n", comment(row.about), row.text);
        } else if (row.owner.empty() && !row.name.empty()) {
            text += annotate_call(row, *shape_of(row));
        } else if (!row.owner.empty() && classes.insert(row.owner).second) {
            text += annotate_class(row.owner, rows);
        }
    }
    return text;
}

// The manual.

/// As a script writes it: `z:add(cards, how?)`, `p.seat`.
std::string as_written(const Declaration& row) {
    static const std::map<std::string_view, std::string> short_names{
        {"List", "z"}, {"Zone", "z"}, {"Player", "p"}, {"Tokens", "t"}, {"SeenTable", "view"}};
    const std::string object = short_names.contains(row.owner)
                                   ? short_names.at(row.owner)
                                   : lower(replace_all(std::string(row.owner), "Seen", ""));
    if (const auto shape = shape_of(row)) {
        return fmt::format("`{}{}{}({})`", object, object.empty() ? "" : ":", row.name,
                           parameter_names(*shape));
    }
    if (row.name == "[integer]") return fmt::format("`{}[i]`", object);
    const bool is_by_name = typed(from_name(row)).type.starts_with("table<string");
    return fmt::format("`{}.{}{}`", object, row.name == "[string]" ? "NAME" : row.name,
                       is_by_name ? ".NAME" : "");
}

/// A setting that several calls take stands once.
std::string settings_table(const Topic& topic) {
    std::vector<std::vector<std::string>> table{{"Setting", "Of", "Meaning"}};
    for (const Declarations keys : topic.settings) {
        std::vector<std::string> calls;
        for (const Declaration& call : topic.rows) {
            if (call.text.find(fmt::format(": {}", keys.front().owner)) == call.text.npos) continue;
            calls.push_back(fmt::format("`{}`", call.name));
        }
        for (const Declaration& key : keys) {
            const std::vector<std::string> line{fmt::format("`{}`", key.name), join(calls, ", "),
                                                std::string(key.about)};
            const auto same = std::ranges::find_if(table, [&](const auto& other) {
                return other[0] == line[0] && other[2] == line[2];
            });
            same == table.end() ? table.push_back(line) : void((*same)[1] += ", " + line[1]);
        }
    }
    return markdown_table(table);
}

std::string tables_of(const Topic& topic) {
    std::vector<std::vector<std::string>> table{{"Written", "Gives or does"}};
    for (const Declaration& row : topic.rows) {
        if (!row.name.empty()) table.push_back({as_written(row), std::string(row.about)});
    }
    return markdown_table(table) + (topic.settings.empty() ? "" : '\n' + settings_table(topic));
}

std::string page_of(const Topic& topic) {
    static const std::map<std::string_view, std::string_view> pages{
        {"counters", "declared-state"}, {"piles", "declared-state"}, {"teams", "declared-state"},
        {"dice", "dice-and-maps"},      {"maps", "dice-and-maps"},   {"effects", "effects"},
        {"triggers", "effects"},        {"modules", "effects"}};
    const auto page = pages.find(topic.name);
    return fmt::format("docs/{}.md", page == pages.end() ? "rules-api" : page->second);
}

std::vector<Generated> lua_api() {
    std::vector<Topic> topics = rules::api();
    std::vector<Generated> parts;
    for (const Topic& topic : topics) {
        parts.push_back({page_of(topic), std::string(topic.name), tables_of(topic)});
    }
    for (const auto& [page, topic] : {std::pair("docs/scenarios.md", rules::scenario_topic()),
                                      std::pair("docs/bots.md", bots::strategy_topic())}) {
        topics.push_back(topic);
        parts.push_back({page, std::string(topic.name), tables_of(topic)});
    }
    parts.push_back({"lua/playproof.d.lua", "", annotations(topics)});
    return parts;
}

const Generator lua_api_generator(lua_api);

} // namespace
} // namespace playproof::reference

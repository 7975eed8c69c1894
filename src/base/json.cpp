#include "base/json.hpp"

#include "base/diagnostic.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playproof {
namespace {

constexpr int deepest_json = 64;

std::string dumped(const nlohmann::ordered_json& json) {
    return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

void append_text(const std::string& text, std::string& json) {
    const auto is_plain = [](unsigned char c) {
        return c >= ' ' && c <= '~' && c != '"' && c != '\\';
    };
    if (!std::ranges::all_of(text, is_plain))
        json += dumped(text);
    else
        json.append(1, '"').append(text).append(1, '"');
}

bool repeats_a_key(const Value& map) {
    return std::ranges::any_of(
        map.map(), [&](const Value::Entry& entry) { return map.find(entry.key) != &entry.value; });
}

/// Lays lists and maps out as the library does, without the copy of them that it needs. Shards'
/// checksums rely on the very same bytes. `margin` starts each line, and is empty for one line.
void append(const Value& value, const std::string& margin, std::string& json) {
    const auto append_all = [&](const auto& parts, const char* brackets, auto append_part) {
        const std::string inner = margin.empty() ? "" : margin + "  ";
        json += brackets[0];
        for (const auto& part : parts) {
            json.append(&part == parts.data() ? "" : ",").append(inner);
            append_part(part, inner);
        }
        json.append(parts.empty() ? "" : margin) += brackets[1];
    };
    if (value.is_text()) {
        append_text(value.text(), json);
    } else if (value.is_list()) {
        append_all(value.list(), "[]",
                   [&](const Value& item, const std::string& inner) { append(item, inner, json); });
    } else if (value.is_map() && repeats_a_key(value)) {
        Value distinct;
        for (const auto& [key, item] : value.map()) distinct.set(key, item);
        append(distinct, margin, json);
    } else if (value.is_map()) {
        append_all(value.map(), "{}", [&](const Value::Entry& entry, const std::string& inner) {
            append_text(entry.key, json);
            append(entry.value, inner, json += margin.empty() ? ":" : ": ");
        });
    } else if (value.is_whole()) {
        json += std::to_string(value.whole());
    } else if (value.is_number()) {
        json += dumped(value.number());
    } else {
        json += value.is_nothing() ? "null" : value.flag() ? "true" : "false";
    }
}

Value from_library(const nlohmann::ordered_json& json) {
    if (json.is_boolean()) return json.get<bool>();
    if (json.is_number_integer()) return json.get<std::int64_t>();
    if (json.is_number()) return json.get<double>();
    if (json.is_string()) return json.get<std::string>();
    if (json.is_array()) {
        Value::List list;
        list.reserve(json.size());
        for (const auto& item : json) list.push_back(from_library(item));
        return list;
    }
    if (!json.is_object()) return {};
    Value::Map map;
    map.reserve(json.size());
    for (const auto& item : json.items()) map.push_back({item.key(), from_library(item.value())});
    return map;
}

} // namespace

std::string to_json(const Value& value, JsonStyle style) {
    const std::string line_end = style == JsonStyle::indented ? "\n" : "";
    std::string json;
    append(value, line_end, json);
    json += line_end;
    return json;
}

Value parse_json(const SourcePtr& source) {
    using Json = nlohmann::ordered_json;
    const char* hint = "the file may be cut short or edited; write it again";
    const auto limit_depth = [&](int depth, Json::parse_event_t, Json&) {
        if (depth > deepest_json)
            throw Failure(Code::syntax, "the JSON nests too deep", {source}, hint);
        return true;
    };
    try {
        return from_library(Json::parse(source->text(), limit_depth));
    } catch (const Json::parse_error& error) {
        const int line = source->line_at(error.byte > 0 ? error.byte - 1 : 0);
        const bool cut_short = error.byte > source->text().size();
        throw Failure(Code::syntax,
                      cut_short ? "the JSON ends too early" : "this is not valid JSON",
                      {source, line}, hint);
    } catch (const Json::exception&) {
        throw Failure(Code::syntax, "the JSON holds a number that is too large", {source}, hint);
    }
}

Value parse_json(std::string_view text) {
    return parse_json(std::make_shared<Source>("JSON", std::string(text)));
}

} // namespace playproof

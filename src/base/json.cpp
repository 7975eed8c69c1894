#include "base/json.hpp"

#include "base/diagnostic.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playproof {
namespace {

constexpr int deepest_json = 64;

nlohmann::ordered_json to_library(const Value& value) {
    using Json = nlohmann::ordered_json;
    if (value.is_flag()) return value.flag();
    if (value.is_whole()) return value.whole();
    if (value.is_number()) return value.number();
    if (value.is_text()) return value.text();
    if (value.is_list()) {
        Json array = Json::array();
        for (const Value& item : value.list()) array.push_back(to_library(item));
        return array;
    }
    if (!value.is_map()) return nullptr;
    Json object = Json::object();
    // Growing would copy every value so far, since a constant key cannot be moved.
    object.get_ref<Json::object_t&>().reserve(value.map().size());
    for (const auto& [key, item] : value.map()) object[key] = to_library(item);
    return object;
}

std::string dumped(const nlohmann::ordered_json& json, int indent = -1) {
    return json.dump(indent, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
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

/// Spares a server the copy that the library needs. Shards' checksums rely on the very same bytes.
void append_compact(const Value& value, std::string& json) {
    if (value.is_text()) return append_text(value.text(), json);
    if (value.is_list()) {
        json += '[';
        for (const Value& item : value.list()) {
            if (&item != value.list().data()) json += ',';
            append_compact(item, json);
        }
        json += ']';
    } else if (value.is_map() && !repeats_a_key(value)) {
        json += '{';
        for (const Value::Entry& entry : value.map()) {
            if (&entry != value.map().data()) json += ',';
            append_text(entry.key, json);
            append_compact(entry.value, json += ':');
        }
        json += '}';
    } else if (value.is_whole()) {
        json += std::to_string(value.whole());
    } else if (value.is_number() || value.is_map()) {
        json += dumped(to_library(value));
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
        for (const auto& item : json) list.push_back(from_library(item));
        return list;
    }
    if (!json.is_object()) return {};
    Value::Map map;
    for (const auto& item : json.items()) map.push_back({item.key(), from_library(item.value())});
    return map;
}

} // namespace

std::string to_json(const Value& value, JsonStyle style) {
    if (style == JsonStyle::indented) return dumped(to_library(value), 2) + '\n';
    std::string json;
    append_compact(value, json);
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

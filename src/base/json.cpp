#include "base/json.hpp"

#include "base/diagnostic.hpp"

#include <nlohmann/json.hpp>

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
    for (const auto& [key, item] : value.map()) object[key] = to_library(item);
    return object;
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
    const bool indented = style == JsonStyle::indented;
    const std::string text = to_library(value).dump(
        indented ? 2 : -1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
    return indented ? text + '\n' : text;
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

// Writes the JSON Schemas from the declared keys.
//
// `Form::schema` says what a key takes in this notation:
//   a | b   either
//   [a]     a list of a; [a]+ has at least one
//   {a}     a table whose keys are the user's own, and whose values are a
//   table   a table with the keys of `Key::table`, or with any if it has none
// Any other word is one of `plain_schemas`.

#include "base/json.hpp"
#include "base/text.hpp"
#include "kit/settings.hpp"
#include "layout/file/element.hpp"
#include "load/keys.hpp"
#include "reference.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::reference {
namespace {

constexpr std::string_view plain_schemas = R"json({
  "any": {},
  "boolean": {"type": "boolean"},
  "integer": {"type": "integer"},
  "number": {"type": "number"},
  "string": {"type": "string"},
  "no-table": {"not": {"type": "object"}},
  "fraction": {"type": "number", "minimum": 0, "maximum": 1},
  "filled": {"type": "string", "minLength": 1},
  "id": {"type": "string", "pattern": "^[^./]+$"},
  "edge": {"enum": ["bleed", "trim", "safe"]},
  "length": {"anyOf": [
    {"type": "string", "pattern": "^ *(0|[-+]?[0-9.,]+ *[A-Za-z]+) *$"}, {"const": 0}]},
  "measure": {"anyOf": [
    {"type": "string", "pattern": "^ *0 *$|[0-9.] *([A-Za-z]{2}|%)|[{]"}, {"const": 0}]},
  "expression": {"type": "string", "pattern": "[{]"}
})json";

Value one_key(std::string_view key, Value value) { return Value().set(key, std::move(value)); }

Value any_of(const Value::List& schemas) {
    Value::List distinct;
    for (const Value& schema : schemas) {
        const bool is_union = schema.find("anyOf") && schema.map().size() == 1;
        for (const Value& each : is_union ? schema["anyOf"].list() : Value::List(1, schema)) {
            if (each.map().empty()) return each;
            if (std::ranges::count(distinct, each) == 0) distinct.push_back(each);
        }
    }
    return distinct.size() == 1 ? distinct.front() : one_key("anyOf", distinct);
}

/// "[a](#b)" becomes "a": an editor has no manual to link to.
std::string without_links(std::string text) {
    for (auto middle = text.find("]("); middle != text.npos; middle = text.find("](")) {
        text.erase(middle, text.find(')', middle) + 1 - middle).erase(text.rfind('[', middle), 1);
    }
    return text;
}

/// Draft 7 ignores whatever stands beside a "$ref", so that goes one level down.
Value described(const std::string& about, const Value& schema) {
    Value whole = one_key("description", without_links(about));
    if (schema.find("$ref")) return whole.set("allOf", Value::List(1, schema));
    for (const auto& [name, part] : schema.map()) whole.set(name, part);
    return whole;
}

/// Writes the schema of one kind of file, with a definition for each table that it meets.
class SchemaWriter {
public:
    /// In a layout, the keys of every table below the top may hold `{...}`.
    explicit SchemaWriter(bool is_layout) : is_layout_(is_layout) {}

    std::string write(std::string_view title, const KeySet& top) {
        Value schema = one_key("$schema", "http://json-schema.org/draft-07/schema#");
        schema.set("title", title);
        const Value table = table_of(top, false);
        for (const auto& [name, part] : table.map()) schema.set(name, part);
        return to_json(schema.set("definitions", definitions_));
    }

private:
    Value choices_of(const Key& key, bool takes_expressions) const {
        Value::List words;
        for (const std::string& word : key.choices) {
            words.push_back(guess_value(word));
            if (word == "centre") words.emplace_back("center");
        }
        const Value listed = one_key("enum", words);
        return takes_expressions ? any_of({listed, plain_["expression"]}) : listed;
    }

    Value word_of(std::string_view word, const Key& key, bool takes_expressions) {
        if (word == "table") return key.table ? refer_to(*key.table) : one_key("type", "object");
        if (word == "string" && !key.choices.empty()) return choices_of(key, takes_expressions);
        if (!plain_.find(word)) throw std::runtime_error("no schema for " + std::string(word));
        Value schema = plain_[word];
        if (word == "integer" && key.range) {
            schema.set("minimum", std::llround(key.range->least));
            schema.set("maximum", std::llround(key.range->most));
        }
        if (word != "string" || !key.suggestions.words) return schema;
        const std::vector<std::string> words = key.suggestions.words();
        return any_of({one_key("enum", Value::List(words.begin(), words.end())), schema});
    }

    /// Takes alternatives off the front of `rest`, up to and with a closing bracket.
    Value parse(std::string_view& rest, const Key& key, bool takes_expressions) {
        Value::List alternatives;
        for (char next = '|'; next == '|';) {
            rest = trim(rest);
            Value& schema = alternatives.emplace_back();
            if (rest.starts_with('[') || rest.starts_with('{')) {
                const bool is_list = rest.starts_with('[');
                rest.remove_prefix(1);
                const Value items = parse(rest, key, takes_expressions);
                schema.set("type", is_list ? "array" : "object");
                if (!items.map().empty())
                    schema.set(is_list ? "items" : "additionalProperties", items);
                if (rest.starts_with('+')) schema.set("minItems", 1);
            } else {
                schema = word_of(rest.substr(0, rest.find_first_of(" ]}")), key, takes_expressions);
            }
            const std::size_t end = rest.find_first_of("|]}");
            next = end == rest.npos ? '\0' : rest[end];
            rest.remove_prefix(end == rest.npos ? rest.size() : end + 1);
        }
        return any_of(alternatives);
    }

    Value values_of(const Key& key, bool takes_expressions) {
        std::string_view notation = key.form->schema;
        const Value schema = parse(notation, key, takes_expressions);
        const bool has_any_string = key.form->schema.find("string") != std::string_view::npos;
        return takes_expressions && !has_any_string ? any_of({schema, plain_["expression"]})
                                                    : schema;
    }

    Value property_of(const Key& key, bool takes_expressions) {
        Value property = described(std::string(key.about), values_of(key, takes_expressions));
        return key.fallback.is_nothing() ? property : property.set("default", key.fallback);
    }

    Value table_of(const KeySet& set, bool takes_expressions) {
        Value table = one_key("type", "object");
        if (!set.is_open) table.set("additionalProperties", false);
        Value required;
        Value properties;
        for (const Key& key : set.keys) {
            if (key.needed) required.push(key.name);
            properties.set(key.name, property_of(key, takes_expressions));
        }
        if (required.is_list()) table.set("required", required);
        return table.set("properties", properties);
    }

    /// An element that changes or copies another has no type, and needs no key. So the keys of all
    /// types are offered, and a `type` narrows them.
    Value element_table() {
        std::vector<const Key*> all;
        Value::List types;
        Value::List narrowings;
        for (const layout::ElementType* type : layout::element_types()) {
            Value::List names;
            for (const Key& key : type->keys.keys) {
                all.push_back(&key);
                names.emplace_back(key.name);
            }
            types.emplace_back(type->name);
            Value is_type = one_key("required", Value::List(1, "type"));
            is_type.set("properties", one_key("type", one_key("const", type->name)));
            narrowings.push_back(
                one_key("if", is_type)
                    .set("then", one_key("propertyNames", one_key("enum", names))));
        }
        Value properties;
        for (const Key* key : all) {
            if (!properties.find(key->name)) properties.set(key->name, shared_property(*key, all));
        }
        properties.set("type", described("What it is.", one_key("enum", types)));
        Value table = one_key("type", "object").set("additionalProperties", false);
        return table.set("properties", properties).set("allOf", narrowings);
    }

    /// Several types may each have their own key of one name.
    Value shared_property(const Key& first, const std::vector<const Key*>& all) {
        std::vector<std::string> sentences;
        Value::List schemas;
        for (const Key* key : all) {
            if (key->name != first.name || std::ranges::count(sentences, key->about) > 0) continue;
            sentences.emplace_back(key->about);
            schemas.push_back(values_of(*key, true));
        }
        if (sentences.size() == 1) return property_of(first, true);
        return described("By the element's type:\n- " + join(sentences, "\n- "), any_of(schemas));
    }

    Value refer_to(const KeySet& set) {
        if (!definitions_.find(set.name)) {
            Value table =
                &set == &layout::common_keys ? element_table() : table_of(set, is_layout_);
            definitions_.set(set.name, std::move(table));
        }
        return one_key("$ref", "#/definitions/" + std::string(set.name));
    }

    const Value plain_ = parse_json(plain_schemas);
    bool is_layout_;
    Value definitions_ = Value::Map{};
};

/// For a table whose keys are declared where the file's own row cannot name them.
KeySet with_table(KeySet top, std::string_view name, const KeySet& table) {
    std::ranges::find(top.keys, name, &Key::name)->table = &table;
    return top;
}

std::vector<Generated> schemas() {
    const KeySet game = with_table(load::game_file_keys, "print", kit::print_keys);
    const KeySet face = with_table(layout::layout_file_keys, "element", layout::common_keys);
    return {
        {"schemas/game.schema.json", "", SchemaWriter(false).write("Playproof game file", game)},
        {"schemas/layout.schema.json", "", SchemaWriter(true).write("Playproof layout file", face)},
        {"schemas/translation.schema.json", "",
         SchemaWriter(false).write("Playproof translation", load::translation_keys)}};
}

const Generator schema_generator(schemas);

} // namespace
} // namespace playproof::reference

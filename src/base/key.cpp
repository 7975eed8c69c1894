#include "base/key.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <stdexcept>

namespace playproof {
namespace {

template <Value::Kind... kinds>
bool has_kind(const Value& value) {
    return ((value.kind() == kinds) || ...);
}

} // namespace

namespace form {
using Kind = Value::Kind;
const Form any{"a value", "any"};
const Form text{"text", "string", has_kind<Kind::text>};
const Form texts{"a list of texts", "string | [string]", has_kind<Kind::text, Kind::list>, "",
                 &text};
const Form named_texts{"a table", "{string}", has_kind<Kind::map>, "", &text};
const Form flag{"true or false", "boolean", has_kind<Kind::flag>, "true"};
const Form whole{"a whole number", "integer", has_kind<Kind::whole>};
const Form list{"a list", "[any]", has_kind<Kind::list>, R"(["...", "..."])"};
const Form table{"a table", "table", has_kind<Kind::map>};
const Form tables{"a list of tables", "[table]", has_kind<Kind::list>, "", &table};
const Form named_tables{"a table", "{table}", has_kind<Kind::map>, "", &table};
} // namespace form

void Key::add(const OneOf& one_of) { choices = split(one_of.words, ' '); }

const Key* KeySet::find(std::string_view key_name) const {
    const auto found = std::ranges::find(keys, key_name, &Key::name);
    return found == keys.end() ? nullptr : &*found;
}

const Key& KeySet::at(std::string_view key_name) const {
    if (const Key* key = find(key_name)) return *key;
    throw std::logic_error("the key " + std::string(key_name) + " is read but not declared");
}

Key format_key(int newest) {
    return {"format", form::whole, "The version of this file's format.", Default{1},
            Between{1, static_cast<double>(newest)}};
}

} // namespace playproof

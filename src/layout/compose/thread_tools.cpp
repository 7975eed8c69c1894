#include "layout/compose/thread_tools.hpp"

#include "layout/values.hpp"
#include "layout/word_colours.hpp"
#include "script/expressions.hpp"
#include "typeset/fonts.hpp"

#include <algorithm>
#include <stdexcept>

namespace playproof::layout {
namespace {

const Value& argument(const Value::List& arguments, std::size_t index) {
    static const Value nothing;
    return index < arguments.size() ? arguments[index] : nothing;
}

Colour colour_argument(const Value::List& arguments, std::size_t index) {
    const Value& given = argument(arguments, index);
    if (const auto colour = read_colour(given)) return *colour;
    throw std::invalid_argument((given.is_nothing() ? "nil" : given.to_toml()) +
                                " is not a colour");
}

Value towards(const Value::List& arguments, Colour target, std::size_t amount_index) {
    const double amount = read_number(argument(arguments, amount_index)).value_or(0.5);
    return mix(colour_argument(arguments, 0), target, amount).to_text();
}

Value lighten(const Value::List& arguments) { return towards(arguments, white, 1); }
Value darken(const Value::List& arguments) { return towards(arguments, black, 1); }
Value mixed(const Value::List& arguments) {
    return towards(arguments, colour_argument(arguments, 1), 2);
}

Value fade(const Value::List& arguments) {
    Colour clear = colour_argument(arguments, 0);
    clear.alpha = 0;
    return towards(arguments, clear, 1);
}

Value readable_ink(const Value::List& arguments) {
    return ink_on(colour_argument(arguments, 0)).to_text();
}

Value colour_for_word(const Value::List& arguments) {
    return colour_for(argument(arguments, 0).to_text()).to_text();
}

constexpr std::pair<std::string_view, Value (*)(const Value::List&)> colour_functions[] = {
    {"lighten", lighten}, {"darken", darken},       {"mix", mixed},
    {"fade", fade},       {"ink_on", readable_ink}, {"colour_for", colour_for_word}};

} // namespace

ThreadTools::ThreadTools(std::shared_ptr<LayoutCache> cache) : cache_(std::move(cache)) {}

ThreadTools::~ThreadTools() = default;

Fonts& ThreadTools::fonts() {
    if (!fonts_) fonts_ = std::make_unique<Fonts>(cache_->fonts());
    return *fonts_;
}

script::Expressions& ThreadTools::lua() {
    if (lua_) return *lua_;
    lua_ = std::make_unique<script::Expressions>();
    for (const auto& [name, function] : colour_functions) lua_->define(std::string(name), function);
    lua_->define("has_icon", [names = cache_->icon_names()](const Value::List& arguments) -> Value {
        return std::ranges::find(names, argument(arguments, 0).to_text()) != names.end();
    });
    lua_->define("is_pips", [this](const Value::List& arguments) -> Value {
        return cache_->lexicon().markup().as_pips(argument(arguments, 0).to_text()).has_value();
    });
    return *lua_;
}

bool ThreadTools::is_function(std::string_view name) {
    // Not Lua's "type" or "next": a card without such a field must read it as nil.
    static constexpr std::string_view others[] = {"has_icon", "is_pips", "math",     "string",
                                                  "table",    "utf8",    "tostring", "tonumber",
                                                  "pairs",    "ipairs"};
    return std::ranges::find(others, name) != std::end(others) ||
           std::ranges::any_of(colour_functions,
                               [&](const auto& each) { return each.first == name; });
}

} // namespace playproof::layout

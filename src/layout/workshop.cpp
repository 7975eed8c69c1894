#include "layout/workshop.hpp"

#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "layout/fonts.hpp"
#include "layout/values.hpp"
#include "script/expressions.hpp"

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

Value ink_on(const Value::List& arguments) {
    constexpr Colour near_black = Colour::rgb(0x1B1B1F);
    const Colour given = colour_argument(arguments, 0);
    const Colour paper = mix(white, given, given.alpha);
    return (contrast(paper, white) >= contrast(paper, near_black) ? white : near_black).to_text();
}

/// The screen's pure "red" and "blue" print badly, so the common words get inks of their own.
Value colour_for(const Value::List& arguments) {
    static constexpr std::pair<std::string_view, unsigned> inks[] = {
        {"red", 0xB23A35},  {"blue", 0x2B5F9E},  {"green", 0x2F7545},  {"purple", 0x6B4596},
        {"teal", 0x1D7078}, {"brown", 0x7A5232}, {"orange", 0xB5561A}, {"pink", 0xAD3A73},
        {"navy", 0x2C3E6B}, {"olive", 0x636B24}, {"yellow", 0xE8BE35}, {"gold", 0xD9A92F},
        {"black", 0x26262B}};
    constexpr std::size_t dark_inks = 10;
    const std::string word = lower(trim(argument(arguments, 0).to_text()));
    for (const auto& [name, ink] : inks) {
        if (word == name) return Colour::rgb(ink).to_text();
    }
    if (const auto colour = parse_colour(word); colour && colour->alpha > 0)
        return colour->to_text();
    return Colour::rgb(inks[(Fingerprint().add(word).number() >> 20U) % dark_inks].second)
        .to_text();
}

constexpr std::pair<std::string_view, Value (*)(const Value::List&)> colour_functions[] = {
    {"lighten", lighten}, {"darken", darken}, {"mix", mixed},
    {"fade", fade},       {"ink_on", ink_on}, {"colour_for", colour_for}};

} // namespace

Workshop::Workshop(std::shared_ptr<Library> library) : library_(std::move(library)) {}

Workshop::~Workshop() = default;

Fonts& Workshop::fonts() {
    if (!fonts_) fonts_ = std::make_unique<Fonts>(library_->fonts());
    return *fonts_;
}

script::Expressions& Workshop::lua() {
    if (lua_) return *lua_;
    lua_ = std::make_unique<script::Expressions>();
    for (const auto& [name, function] : colour_functions) lua_->define(std::string(name), function);
    lua_->define(
        "has_icon", [names = library_->icon_names()](const Value::List& arguments) -> Value {
            return std::ranges::find(names, argument(arguments, 0).to_text()) != names.end();
        });
    return *lua_;
}

bool Workshop::is_function(std::string_view name) {
    // Not Lua's "type" or "next": a card without such a field must read it as nil.
    static constexpr std::string_view others[] = {"has_icon", "math",     "string", "table", "utf8",
                                                  "tostring", "tonumber", "pairs",  "ipairs"};
    return std::ranges::find(others, name) != std::end(others) ||
           std::ranges::any_of(colour_functions,
                               [&](const auto& each) { return each.first == name; });
}

} // namespace playproof::layout

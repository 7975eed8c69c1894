#include "layout/word_colours.hpp"

#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "base/value.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::layout {
namespace {

/// A screen's pure "red" and "blue" print badly, so the common words have inks of their own.
constexpr std::pair<std::string_view, unsigned> named_colours[] = {
    {"red", 0xB23A35},  {"blue", 0x2B5F9E},  {"green", 0x2F7545},  {"purple", 0x6B4596},
    {"teal", 0x1D7078}, {"brown", 0x7A5232}, {"orange", 0xB5561A}, {"pink", 0xAD3A73},
    {"navy", 0x2C3E6B}, {"olive", 0x636B24}, {"yellow", 0xE8BE35}, {"gold", 0xD9A92F},
    {"black", 0x26262B}};
constexpr std::size_t dark_colours = 10;

std::optional<Colour> colour_of_suit(const std::string& word) {
    const auto is_among = [&](std::string_view words) {
        return std::ranges::count(split(words, ' '), lower(word)) > 0;
    };
    if (is_among("♥ ♦ hearts diamonds")) return Colour::rgb(0xb3261e);
    if (is_among("♠ ♣ spades clubs")) return Colour::rgb(0x2b2f3a);
    return std::nullopt;
}

} // namespace

Colour colour_for(std::string_view word, const std::vector<Colour>& taken) {
    const std::string plain = lower(trim(word));
    for (const auto& [name, ink] : named_colours) {
        if (plain == name) return Colour::rgb(ink);
    }
    if (const auto colour = parse_colour(plain); colour && colour->alpha > 0) return *colour;
    std::size_t pick = Fingerprint().add(plain).number() >> 20U;
    const auto picked = [&] { return Colour::rgb(named_colours[pick % dark_colours].second); };
    for (std::size_t tries = 0; tries < dark_colours && std::ranges::count(taken, picked()) > 0;
         ++tries)
        ++pick;
    return picked();
}

std::string palette_lines(const std::set<std::string>& words) {
    std::vector<Colour> used;
    for (const std::string& word : words) {
        if (parse_colour(word)) used.push_back(colour_for(word));
    }
    std::string lines;
    for (const std::string& word : words) {
        lines += fmt::format(
            "{} = \"{}\"\n", Value(word).to_toml(),
            used.emplace_back(colour_of_suit(word).value_or(colour_for(word, used))).to_text());
    }
    return lines;
}

face::Colour ink_on(face::Colour ground) {
    constexpr face::Colour near_black = face::Colour::rgb(0x1B1B1F);
    const face::Colour paper = mix(face::white, ground, ground.alpha);
    return contrast(paper, face::white) >= contrast(paper, near_black) ? face::white : near_black;
}

} // namespace playproof::layout

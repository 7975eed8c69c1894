#include "serve/playtests/players_words.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace playproof::serve {
namespace {

constexpr std::int64_t longest_name = 24, longest_text = 2'000;

std::string typed_words(const Stored& typed, std::int64_t most) {
    if (!typed.present()) return "";
    std::string text(trim(printable(typed.text())));
    const auto starts_character = [](unsigned char byte) { return (byte & 0xC0U) != 0x80; };
    if (std::ranges::count_if(text, starts_character) > most) {
        typed.reject("at most " + counted(most, "character"));
    }
    return text;
}

} // namespace

std::string player_name(const Stored& typed) {
    return replace_all(typed_words(typed, longest_name), "\n", " ");
}

std::string player_text(const Stored& typed) { return typed_words(typed, longest_text); }

GivenAnswer GivenAnswer::of(const Parameters& given) {
    return {static_cast<std::size_t>(given.whole("question", 0, any_whole)),
            static_cast<int>(given.whole("rating", 0, 5, 0)), player_text(given["text"])};
}

} // namespace playproof::serve

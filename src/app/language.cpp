#include "app/language.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

namespace playproof::app {

std::string language_asked(const Game& game, const std::string& typed, Diagnostics& diagnostics) {
    if (typed.empty()) return {};
    for (const std::string& language : game.languages) {
        if (lower(language) == lower(typed)) return language;
    }
    diagnostics.refuse(Code::usage, fmt::format("the game has no language \"{}\"", typed), {},
                       suggest(typed, game.languages));
    return {};
}

} // namespace playproof::app

#pragma once

#include "support/support.hpp"

namespace playproof::test {

/// A game for 2 or 3 with six cards in the deck "cards", and these rules.
inline Game game_with_rules(std::string_view rules) {
    const Folder folder;
    folder.write("game.toml", R"(
[game]
players = "2-3"
rules = "rules.lua"
[[deck]]
id = "cards"
each = { value = [1, 2, 3, 4, 5, 6] }
)");
    folder.write("rules.lua", rules);
    return load_or_fail(folder.path());
}

} // namespace playproof::test

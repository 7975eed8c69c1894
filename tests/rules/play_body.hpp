#pragma once

#include "support/sketch.hpp"

namespace playproof::test {

/// Two lines, so that the body of `play` starts on line 3.
inline std::string with_zones(std::string_view body, std::string_view top = {}) {
    return R"(local a, b, hidden = game:zone("a"), game:zone("b"), game:zone("hidden", { seen_by = "nobody" }) game:zone_each("hand", { seen_by = "owner" }) )" +
           std::string(top) +
           R"( local p, q, cards = game.players[1], game.players[2], game.box.cards local ant, bee, cat = cards[1], cards[2], cards[3]
local function names(list) return table.concat(game:list(list):map("name"), " ") end function play()
)" + std::string(body) +
           "\ngame:finish { winners = {} } end";
}

inline std::string fault_of_body(std::string_view body, std::string_view top = {}) {
    return fault_in(with_zones(body, top));
}

} // namespace playproof::test

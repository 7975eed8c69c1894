#pragma once

#include "bots/series.hpp"

namespace playproof::test {

/// `hide` sets `secret` to 1, 2 or 3; then seat 1 wins by naming it.
inline Game guessing_game(const std::string& hide) {
    return sketch(R"(
      local pile, vault = game:zone("pile", { seen_by = "nobody" }), game:zone("vault", { seen_by = "nobody" })
      local open = game:zone("open")
      game:zone_each("hand", { seen_by = "owner" })
      game:counter("plot", { seen_by = "nobody" })
      game:counter_each("bid", { seen_by = "owner" })
      local supply = game:piles("supply", { by = "name" })
      local closed = game:piles("closed", { by = "family", seen_by = "nobody" })
      local topped = game:piles("topped", { by = "family", seen_by = "top" })
      local isle = game.boards.isle
      local me, rival, cards = game.players[1], game.players[2], game.box.cards
      local function shuffled() pile:add(cards) pile:shuffle() return pile end
      function play()
        local secret, guess
        )" + hide + R"(
        guess = guess or me:choose("Guess", { 1, 2, 3 })
        game:finish { winners = guess == secret and me or rival }
      end)",
                  R"(
      [[deck]]
      id = "runes"
      cards = [{ name = "A", value = 1, family = "old" }, { name = "B", value = 2, family = "old" },
               { name = "C", value = 3, family = "old" }]
      [[die]]
      id = "three"
      faces = [1, 2, 3]
      [[board]]
      id = "isle"
      spaces = [{ id = "bay", x = 0, y = 0, links = ["hill"] },
                { id = "hill", x = 1, y = 0, links = ["peak"] }, { id = "peak", x = 2, y = 0 }])");
}

} // namespace playproof::test

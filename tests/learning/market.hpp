#pragma once

#include "support/support.hpp"

#include <fmt/core.h>

namespace playproof::test {

/// Two players buy three times, at once, and add dice to what they bought. As written, all the
/// wares are worth the same and no seat has an edge, so any claim about them is a false alarm.
/// A Lock and a Key together bring `pair` points more.
inline void write_market(const Folder& folder) {
    folder.write("market/rules.lua", R"(
local stalls = game:piles("stalls", { by = "name" })
game:zone_each("bought")
game:counter_each("purse")

local function points(p)
  local has_both = p.bought:has("name", "Lock") and p.bought:has("name", "Key")
  return p.bought:sum("points") + (has_both and game.options.pair or 0)
end

function play()
  stalls:add(game.box.wares)
  for _ = 1, 3 do
    game:round()
    local first = game.players[game:roll(2)]
    for _, p in ipairs(game:players_from(first)) do
      p.purse = game:roll(4) + 1
      local ware = p:may("Buy", stalls:tops():at_most("cost", p.purse))
      if ware then p.bought:add(ware) end
    end
  end
  local scores = game.players:map(function(p) return points(p) + game:roll(12) end)
  game:finish { score = scores, ties = "random" }
end
)");
    std::string cards;
    for (const char* name : {"Apple", "Boot", "Candle", "Drum", "Key", "Lock"}) {
        cards += fmt::format("{{ name = '{}', kind = 'ware', cost = 2, points = 2, count = 6 }},\n",
                             name);
    }
    folder.write("market/game.toml", fmt::format(R"(
[game]
name = "Market"
players = 2
rules = "rules.lua"

[options]
pair = 0

[variants.planted]
cards."wares/boot".points = 5
cards."wares/drum".points = -1
cards."wares/house".count = 6

[[deck]]
id = "wares"
cards = [{} {{ name = "House", kind = "land", cost = 5, points = 14, count = 0 }}]
)",
                                                 cards));
}

inline Run in_market(const Folder& folder, const std::string& command,
                     std::vector<std::string> flags) {
    flags.insert(flags.begin(), {command, "market"});
    return run_playproof(flags, folder.path());
}

} // namespace playproof::test

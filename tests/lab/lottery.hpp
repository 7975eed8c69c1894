#pragma once

#include "support/support.hpp"

#include <fmt/core.h>

namespace playproof::test {

/// Three players each play two of three cards, and add a die to each. As written, every card is
/// worth the same and no seat has an edge, so any claim about it is a false alarm.
inline fs::path write_lottery(const Folder& folder, std::string_view first_card = "Ant") {
    folder.write("lottery/rules.lua", R"(
local pile = game:zone("pile", { seen_by = "nobody" })
game:zone_each("hand")
game:zone_each("played")

local function points(p) return p.played:sum("value") + (p.state.luck or 0) end
game:running_score(points)

function setup()
  pile:add(game.box.beasts)
  pile:shuffle()
  for _, p in ipairs(game.players) do pile:deal(p.hand, game.options.rounds + 1) end
  game.players[1].state.luck = game.options.head_start
  game:pick(game.players):tag("by lot")
end

function play()
  for _ = 1, game.options.rounds do
    game:round()
    for _, p in ipairs(game.players) do
      p.played:add(p:choose("Play", p.hand))
      p.state.luck = (p.state.luck or 0) + game:roll(game.options.die)
    end
  end
  game:finish { score = points, ties = "random", reason = "out of rounds" }
end
)");
    std::string cards = fmt::format("{{ id = \"ant\", name = {}, value = 1, count = 3 }},\n",
                                    Value(first_card).to_toml());
    for (const char* name : {"Bee", "Cat", "Dog", "Elk", "Fox", "Gnu", "Hen"}) {
        cards += fmt::format("{{ name = \"{}\", value = 1, count = 3 }},\n", name);
    }
    folder.write("lottery/game.toml", fmt::format(R"(
[game]
name = "Lottery"
players = {{ min = 3, max = 3 }}
rules = "rules.lua"

[options]
rounds = 2
head_start = 0
die = 6

[variants.long]
options = {{ rounds = 4 }}

[[deck]]
id = "beasts"
provisional = ["value"]
cards = [
{}]
)",
                                                  cards));
    return folder / "lottery";
}

/// A game of these rules, with one kind of card.
inline fs::path write_rules(const Folder& folder, int players, std::string_view rules) {
    folder.write("small/rules.lua", rules);
    folder.write("small/game.toml", fmt::format(R"(
[game]
name = "Small"
players = {{ min = {0}, max = {0} }}
rules = "rules.lua"

[[deck]]
id = "cards"
cards = [{{ name = "Plain", value = 1, count = 12 }}]
)",
                                                players));
    return folder / "small";
}

} // namespace playproof::test

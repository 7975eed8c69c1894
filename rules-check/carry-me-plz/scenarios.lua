-- Worked examples. Each starts a round from a stacked deck.

local zones, seat = game.zones, game.players
local sets = { "flame", "fish", "clover", "bolt", "moon", "heart" }

-- Gives each player all eight characters, and stacks the Adventure deck: these cards from the top
-- down, over `under` others.
local function stacked(names, under)
  return function()
    for _, p in ipairs(seat) do
      p.hand:add(game.box.characters:where("set", sets[p.seat]))
    end
    for _, name in ipairs(names) do
      zones.adventure:add(game.box.adventure:find("name", name), { at = "bottom" })
    end
    for _ = 1, under or 0 do
      zones.adventure:add(game.box.adventure:find("kind", "gold"), { at = "bottom" })
    end
  end
end

local function names(zone) return table.concat(zone:map("name"), ", ") end

scenario("The rulebook's example: the Pig picks first and the Archers squabble", {
  players = 4,
  arrange = stacked { "Crown", "Goblin Bruiser", "Fat Purse" },
  moves = { "Pig", "Archer", "Archer", "Knight", "Crown", "Fat Purse" },
  expect = function(outcome)
    assert(names(seat[1].loot) == "Crown")
    assert(#seat[2].loot == 0 and #seat[3].loot == 0)
    assert(names(seat[4].loot) == "Fat Purse")
    assert(names(zones.removed) == "Goblin Bruiser")
    assert(outcome.winners[1] == seat[1])
  end,
})

scenario("Strength equal to the risk succeeds, and the last pick is a Goblin", {
  arrange = stacked { "Goblet", "Goblin Sneak", "Fat Purse" },
  moves = { "Pig", "Thief", "Archer", "Goblet", "Fat Purse", "Goblin Sneak" },
  expect = function(outcome) return outcome.scores[3] == -1 end,
})

scenario("With may_decline, the last player leaves the Goblin", {
  options = { may_decline = true },
  arrange = stacked { "Goblet", "Goblin Sneak", "Fat Purse" },
  moves = { "Pig", "Thief", "Archer", "Goblet", "Fat Purse", "pass" },
  expect = function() return #seat[3].loot == 0 end,
})

scenario("After a failure the riskiest card goes, and leftovers count toward the Gold", {
  arrange = stacked({ "Goblet", "Goblin Boss", "Crown", "Goblin Sneak", "Goblin Sneak" }, 6),
  moves = { "Pig", "Napper", "Thief" },
  expect = function()
    assert(names(zones.removed) == "Goblin Boss")
    assert(names(zones.row) == "Goblet, Crown, Goblin Sneak, Goblin Sneak")
  end,
})

scenario("With remove = gold, the richest card goes instead", {
  options = { remove = "gold" },
  arrange = stacked { "Goblet", "Goblin Boss", "Crown" },
  moves = { "Pig", "Napper", "Thief" },
  expect = function() return names(zones.removed) == "Crown" end,
})

scenario("Of two leftovers with the same risk, the one revealed first goes", {
  arrange = stacked { "Goblin Sneak", "Goblet", "Fat Purse" },
  moves = { "Pig", "Pig", "Pig" },
  expect = function(outcome)
    assert(names(zones.removed) == "Goblin Sneak")
    assert(#outcome.winners == 3, "nobody scored, so all share the win")
  end,
})

scenario("The game ends at once when the deck runs out of Gold", {
  arrange = stacked { "Goblin Sneak", "Crown", "Goblin Boss" },
  moves = {},
  expect = function(outcome) return outcome.reason == "the Gold ran out" end,
})

scenario("A player whose deck is empty shuffles their discards and draws", {
  arrange = function()
    stacked { "Goblet", "Crown" } ()
    seat[1].discards:add(seat[1].hand:except("name", "Pig"))
  end,
  moves = { "Pig", "Pig", "Pig" },
  expect = function() return #seat[1].hand == 4 and #seat[1].deck == 4 end,
})

scenario("Six players use the extra cards", {
  players = 6,
  expect = function() return #zones.adventure == 36 end,
})

-- Worked examples. `playproof check` runs them first, so a change that breaks one is caught.

local first, second = game.players[1], game.players[2]

-- Moves cards from the box to a zone, by name.
local function put(zone, ...)
  for _, name in ipairs { ... } do
    zone:add(game.box.goods:find("name", name))
  end
end

scenario("A food, a tool and a treasure make a set", {
  arrange = function() put(first.stall, "Barley", "Hammer", "Sea Glass") end,
  expect = function() return score(first) == first.stall:sum("value") + game.options.set_bonus end,
})

scenario("The Pantry Key gains 1 for each food", {
  arrange = function() put(first.stall, "Pantry Key", "Barley", "Tea Leaves") end,
  expect = function() return score(first) == first.stall:sum("value") + 2 end,
})

scenario("In the last round, the first player takes the crown and wins", {
  options = { spare_goods = 1 },
  arrange = function() put(game.zones.deck, "Barley", "Hammer", "Lost Crown") end,
  moves = { "Lost Crown", "Hammer" },
  expect = function(outcome)
    assert(second.stall:has("name", "Hammer"))
    assert(outcome.winners[1] == first)
  end,
})

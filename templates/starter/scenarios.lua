-- Worked examples. `playproof check` runs them first, so a change that breaks one is caught.
-- They pick cards by their fields, so you can rename a card in cards.csv.

local first, second = game.players[1], game.players[2]

local goods = game.box.goods
local plain = goods:except("likes"):sorted("value")
local food, tool = plain:find("kind", "food"), plain:find("kind", "tool")
local treasure = plain:where("kind", "treasure"):top() -- the best one

scenario("A food, a tool and a treasure make a set", {
  arrange = function() first.stall:add { food, tool, treasure } end,
  expect = function() return score(first) == first.stall:sum("value") + game.options.set_bonus end,
})

scenario("A card that likes food gains 1 for each food", {
  arrange = function()
    local foods = plain:where("kind", "food")
    first.stall:add { goods:find("likes", "food"), foods[1], foods[2] }
  end,
  expect = function() return score(first) == first.stall:sum("value") + 2 end,
})

scenario("In the last round, the first player takes the best treasure and wins", {
  options = { spare_goods = 1 },
  arrange = function() game.zones.deck:add { food, tool, treasure } end,
  moves = { treasure.name, tool.name },
  expect = function(outcome)
    assert(second.stall:has(tool))
    assert(outcome.winners[1] == first)
  end,
})

-- Worked examples, which `playproof check` runs.

local supply, ashes = game.zones.supply, game.zones.ashes
local me, rival = game.players[1], game.players[2]

---Moves cards of those names from the supply.
local function give(zone, names)
  for _, name in ipairs(names) do supply:pile(name):deal(zone) end
end

---A full supply, and those hands. Each deck is ten Pennies.
local function hands(own, rivals)
  return function()
    supply:add(game.box.cards)
    give(me.hand, own)
    give(rival.hand, rivals or {})
    for _, p in ipairs(game.players) do supply:pile("Penny"):deal(p.deck, 10) end
  end
end

scenario("a Ferry pays for a Scribe and a Barrow", {
  arrange = hands { "Ferry", "Scribe", "Barrow", "Florin", "Cottage" },
  moves = { "Ferry", "Scribe", "Barrow", "Ducat" },
  expect = function() return me.coins == 2 and me.buys == 1 and #me.discards == 1 end,
})

scenario("a Belfry rings a Scribe twice", {
  arrange = hands { "Belfry", "Scribe" },
  moves = { "Belfry", "Scribe" },
  expect = function() return me.coins == 6 end,
})

scenario("a Tinker turns a Ducat into a Citadel", {
  arrange = hands { "Tinker", "Ducat" },
  moves = { "Tinker", "Ducat", "Citadel" },
  expect = function() return points(me) == 6 and ashes:has("name", "Ducat") end,
})

scenario("a Furnace burns four cards at most", {
  arrange = hands { "Furnace", "Blight", "Blight", "Cottage", "Penny", "Penny" },
  moves = { "Furnace", "Blight", "Blight", "Cottage", "Penny" },
  expect = function() return #ashes == 4 and me.coins == 1 end,
})

scenario("a Tollgate leaves a rival three cards", {
  arrange = hands({ "Tollgate" }, { "Ducat", "Florin", "Penny", "Cottage", "Cottage" }),
  moves = { "Tollgate", "pass", "Cottage", "Cottage" },
  expect = function() return rival.hand:sum("coins") == 6 and #rival.hand == 3 end,
})

scenario("a Raven brings a Blight", {
  arrange = hands({ "Raven" }, { "Palisade" }),
  moves = { "Raven", "pass" },
  expect = function() return points(rival) == -1 end,
})

scenario("a Palisade keeps a Raven out, and stays in the hand", {
  arrange = hands({ "Raven" }, { "Palisade" }),
  moves = { "Raven", "Palisade" },
  expect = function() return points(rival) == 0 and #rival.hand == 1 end,
})

scenario("a Windmill pays its owner from the next turn on", {
  arrange = hands { "Windmill" },
  moves = { "Windmill", "pass", "pass" },
  expect = function() return rival.coins == 0 and me.coins == 6 and #me.built == 1 end,
})

scenario("of two tied players, the one with fewer turns wins", {
  arrange = function()
    hands({ "Ducat", "Ducat", "Florin" }, { "Citadel" })()
    supply:pile("Citadel"):deal(ashes, #supply:pile("Citadel") - 1)
  end,
  moves = { "Citadel" },
  expect = function(outcome) return #outcome.winners == 1 and outcome.winners[1] == rival end,
})

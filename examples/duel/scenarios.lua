-- Cards are picked by what they do, so renaming one breaks nothing here.
local first, second = game.players[1], game.players[2]
local wounds, growth = game.tokens.wound, game.tokens.growth

local plain = find_card { season = "summer", cost = 1 }
local guard = find_card { season = "winter", keywords = "guard" }
local flier = find_card { season = "spring", keywords = "flying" }

---Gives each player cards to draw, which cost too much to be played yet.
local function stock_decks()
  put(first.deck, { season = "spring", cost = 5, count = 3 })
  put(second.deck, { season = "winter", cost = 6, count = 3 })
end

scenario("A guard must be attacked first, and hits back", {
  arrange = function()
    stock_decks()
    put(first.field, plain)
    put(second.field, guard)
  end,
  moves = { { plain, guard } },
  expect = function()
    assert(wounds:on(guard) == plain.power, "the guard keeps its wounds")
    assert(first.discards:has(plain), "the attacker falls")
  end,
})

scenario("A flier passes over a guard, and growth adds to its power", {
  arrange = function()
    stock_decks()
    growth:put(put(first.field, flier), 2)
    put(second.field, guard)
  end,
  moves = { { flier, second } },
  expect = function() return second.life == game.options.starting_life - flier.power - 2 end,
})

scenario("Armour takes off one wound", function()
  local creatures = require "creatures"
  local armoured = put(first.field, { keywords = "armour 1" })
  creatures.wound(armoured, 2)
  assert(wounds:on(armoured) == 1)
end)

scenario("A fall sets off the creature's own effect, and then its mourners", function()
  local creatures = require "creatures"
  local doomed = put(first.field, { falls = "burn 1" })
  put(first.field, { mourns = "burn 1", count = 2 })
  put(second.field, { mourns = "burn 1" })
  creatures.wound(doomed, doomed.health)
  creatures.clear_the_fallen(second)
  assert(second.life == game.options.starting_life - 3, "one for the fall, two for the mourners")
  assert(first.life == game.options.starting_life, "the rival's creature does not mourn")
end)

scenario("Creatures that fall together do not mourn each other", function()
  local effects = require "effects"
  put(second.field, { mourns = "burn 1", count = 2 })
  effects.sweep(plain, first, 9)
  assert(#second.discards == 2 and first.life == game.options.starting_life)
end)

scenario("Leech cannot raise life past the end of the track, and the last hit wins", {
  arrange = function()
    stock_decks()
    put(first.field, { keywords = "leech" }, plain)
    first.life, second.life = game.options.most_life - 1, first.field:sum("power")
  end,
  moves = { { { keywords = "leech" }, second }, { plain, second } },
  expect = function(outcome)
    assert(first.life == game.options.most_life)
    assert(outcome.winners[1] == first and outcome.reason == "out of life")
  end,
})

scenario("With an empty deck at dawn, more life wins", {
  arrange = function() second.life = first.life + 1 end,
  moves = {},
  expect = function(outcome) return outcome.winners[1] == second end,
})

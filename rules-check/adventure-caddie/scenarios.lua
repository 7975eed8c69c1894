-- Worked examples of the rules. The first two are the published ones.

local damage, zones = game.tokens.damage, game.zones

local function from_box(name)
  for _, deck in pairs(game.box) do
    local card = deck:find("name", name)
    if card then return card end
  end
end

local function put(zone, ...)
  for _, name in ipairs({ ... }) do
    zone:add(from_box(name))
  end
end

--- Lines up heroes, front first, for seats 1, 2 and so on.
local function party(...)
  for seat, name in ipairs({ ... }) do
    hire(game.players[seat], from_box(name))
  end
end

local function expect_damage(line, expected)
  local found = table.concat(line:map(function(card) return damage:on(card) end), ", ")
  assert(found == expected, "the damage is " .. found .. ", not " .. expected)
end

local function four_enemies()
  put(zones.enemies, "Divot", "Divot", "Sand Trap", "Sand Trap")
end

scenario("3 melee on four enemies", function()
  four_enemies()
  strike("melee", 3)
  expect_damage(zones.enemies, "1, 1, 1, 0")
end)

scenario("5 melee on four enemies wraps round", function()
  four_enemies()
  strike("melee", 5)
  expect_damage(zones.enemies, "2, 1, 1, 1")
end)

scenario("Ranged damage starts at the back", function()
  four_enemies()
  strike("ranged", 5)
  expect_damage(zones.enemies, "1, 1, 1, 2")
end)

scenario("A beaten enemy takes no more points", function()
  put(zones.enemies, "Gopher", "Double Bogey")
  strike("melee", 6)
  assert(zones.beaten:has("name", "Gopher"))
  expect_damage(zones.enemies, "4")
end)

scenario("A boss has a life for each hero", function()
  party("Cleek", "Brassie")
  put(zones.enemies, "The Albatross")
  strike("ranged", 2 * zones.enemies[1].health - 1)
  assert(#zones.enemies == 1, "it has one point left")
  strike("ranged", 1)
  assert(#zones.enemies == 0, "it is beaten")
end)

-- Whole rounds. The first moves line up the heroes.

local function gear(seat)
  return game.players[seat].gear
end

scenario("A weapon that cannot be used still wears", {
  arrange = function()
    party("Sister Mashie", "Brassie")
    put(gear(1), "Long Shot")
    put(zones.course, "The Greenkeeper")
  end,
  moves = { "Sister Mashie", "Brassie" },
  expect = function()
    expect_damage(zones.enemies, "3") -- two base attacks and a cleave
    expect_damage(gear(1), "1")
  end,
})

scenario("Armour takes the hit first, and the rest goes on the hero", {
  arrange = function()
    party("Sister Mashie", "Brassie")
    put(gear(1), "Flat Cap")
    put(zones.course, "Double Bogey")
    damage:put(gear(1)[1])
  end,
  moves = { "Sister Mashie", "Brassie" },
  expect = function()
    assert(zones.discards:has("name", "Flat Cap"))
    expect_damage(zones.heroes, "1, 2") -- alone, it deals its 4 melee
  end,
})

scenario("A potion heals, and is swept up with the ground", {
  arrange = function()
    party("Cleek", "Brassie")
    put(gear(2), "Lemonade")
    put(zones.course, "The Greenkeeper")
    damage:put(zones.heroes[2], 5)
  end,
  moves = { "Cleek", "Brassie", "The Greenkeeper" },
  expect = function()
    assert(zones.discards:has("name", "Lemonade") and #zones.ground == 0)
    expect_damage(zones.heroes, "4, 5") -- 5, less 4 healed, and 4 from the boss
  end,
})

local function an_enemy_to_beat()
  party("Sister Mashie", "Brassie")
  put(zones.course, "The Greenkeeper", "Divot", "Gopher")
end

scenario("An empty bag gives nothing", {
  arrange = an_enemy_to_beat,
  moves = { "Sister Mashie", "Brassie" },
  expect = function() return zones.looted:has("name", "Gopher") and #zones.ground == 0 end,
})

scenario("As published, a drop from an empty bag cannot be drawn", {
  variant = "empty-bags",
  arrange = an_enemy_to_beat,
  moves = { "Sister Mashie", "Brassie" },
  finding = "ran-out",
})

scenario("An empty bag is refilled from the discards", {
  arrange = function()
    an_enemy_to_beat()
    put(zones.discards, "Brolly")
  end,
  moves = { "Sister Mashie", "Brassie" },
  expect = function() return zones.ground:has("name", "Brolly") end,
})

local function a_sword_for_an_empty_hand()
  party("Sister Mashie", "Brassie")
  put(zones.course, "The Greenkeeper")
  local pack, sword = game.players[1].pack, from_box("Nine Iron")
  pack:place(sword, pack:spots(sword)[1])
end

scenario("An empty-handed hero can be handed an item", {
  arrange = a_sword_for_an_empty_hand,
  moves = { "Sister Mashie", "Brassie", "hero", "Nine Iron" },
  expect = function() return gear(1):has("name", "Nine Iron") end,
})

scenario("Read literally, an empty-handed hero stays so", {
  options = { handing_over = "by-swap" },
  arrange = a_sword_for_an_empty_hand,
  moves = { "Sister Mashie", "Brassie", "hero", "pass" },
  expect = function() return #gear(1) == 0 end,
})

scenario("Beating the last enemy wins for everyone", {
  arrange = function()
    party("Sister Mashie", "Brassie")
    put(zones.course, "Gopher")
  end,
  moves = { "Sister Mashie", "Brassie" },
  expect = function(outcome) return #outcome.winners == 2 end,
})

scenario("One fallen hero loses for everyone", {
  arrange = function()
    party("Sir Niblick", "Brassie")
    put(zones.course, "The Greenkeeper")
    damage:put(zones.heroes[2], zones.heroes[2].health - 1)
  end,
  moves = { "Sir Niblick", "Brassie" },
  expect = function(outcome) return #outcome.winners == 0 end,
})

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
  strike(game.players[1], "melee", 3)
  expect_damage(zones.enemies, "1, 1, 1, 0")
end)

scenario("5 melee on four enemies wraps round", function()
  four_enemies()
  strike(game.players[1], "melee", 5)
  expect_damage(zones.enemies, "2, 1, 1, 1")
end)

scenario("Ranged damage starts at the back", function()
  four_enemies()
  strike(game.players[1], "ranged", 5)
  expect_damage(zones.enemies, "1, 1, 1, 2")
end)

scenario("A beaten enemy takes no more points", function()
  put(zones.enemies, "Gopher", "Double Bogey")
  strike(game.players[1], "melee", 6)
  assert(game.players[1].kills:has("name", "Gopher"))
  expect_damage(zones.enemies, "4")
end)

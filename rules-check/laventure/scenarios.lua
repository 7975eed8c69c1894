-- Worked examples. Seat 1 is to move, and the pile holds only monsters that nobody can use.

local zones, seat = game.zones, game.players

-- Moves cards out of the box, each named as "deck/id".
local function put(zone, ...)
  for _, name in ipairs { ... } do
    local deck, id = name:match("(.*)/(.*)")
    zone:add(game.box[deck]:find("id", id))
  end
end

local function fill_pile() zones.pile:add(game.box.monsters:where("habitat", "marsh")) end

local function walk_90_km(p)
  put(p.road, "terrain/high-road", "terrain/high-road", "terrain/high-road", "terrain/high-road")
  put(p.road, "terrain/bramble-thicket", "terrain/bramble-thicket", "terrain/bramble-thicket")
end

local function at_the_lair(...)
  put(zones.lair, "dragon/dragon")
  for _, p in ipairs { ... } do p.state.at_lair, p.state.damage_to_dragon = true, 0 end
end

local function block(p, monster, ...)
  put(p.monsters, monster)
  put(game:zone_on(p.monsters:top()), ...)
end

scenario("The leaflet's example: two fight the dragon, an orc blocks one, one travels on", {
  players = 4,
  arrange = function()
    zones.pile:add(game.box.monsters:where("habitat", "plains"))
    zones.pile:add(game.box.monsters:where("habitat", "marsh"))
    put(zones.pile, "monsters/brigand", "monsters/brigand")
    at_the_lair(seat[1], seat[2])
    put(seat[1].hand, "attacks/axe")
    put(seat[2].hand, "attacks/bow")
    put(seat[3].road, "terrain/goat-track")
    block(seat[3], "monsters/orc", "attacks/slingshot", "attacks/frying-pan")
    assert(hit_points_left(seat[3].monsters:top()) == 3, "the orc has lost 7 of 10")
    put(seat[3].hand, "attacks/slingshot", "terrain/high-pass")
    put(seat[4].road, "terrain/goat-track")
    put(seat[4].hand, "terrain/high-pass", "terrain/goat-track")
  end,
  moves = { "Axe", "Bow", "Slingshot", "High Pass", "High Pass" },
  expect = function()
    assert(hit_points_left(zones.lair:top()) == 40 - 8 - 6, "both hit the same dragon")
    assert(#seat[3].monsters == 0 and #zones.discards == 4, "the orc went with its three attacks")
    assert(seat[3].road:sum("km") == 15 and seat[4].road:sum("km") == 15)
  end,
})

scenario("The first to arrive discards their terrain and may attack at once", {
  arrange = function()
    fill_pile()
    walk_90_km(seat[1])
    put(seat[1].hand, "terrain/windmill-lane", "attacks/excalibur")
    put(seat[2].hand, "terrain/goat-track")
  end,
  moves = { "Windmill Lane", "Excalibur" },
  expect = function()
    assert(#seat[1].road == 0)
    assert(hit_points_left(zones.lair:top()) == 40 - 15)
  end,
})

scenario("With five players the lair is nearer", {
  players = 5,
  arrange = function()
    fill_pile()
    walk_90_km(seat[1])
    game:to_box { seat[1].road[1] } -- 75 km
    put(seat[1].hand, "terrain/goat-track", "attacks/bow")
  end,
  moves = { "Goat Track" },
  expect = function() return seat[1].state.at_lair == true end,
})

scenario("The killing blow wins, whoever did the rest", {
  arrange = function()
    fill_pile()
    at_the_lair(seat[1], seat[2])
    put(game:zone_on(zones.lair:top()), "attacks/excalibur", "attacks/fireball")
    put(seat[1].hand, "attacks/fireball", "attacks/slingshot")
    put(seat[2].hand, "attacks/stale-baguette")
  end,
  moves = { "Fireball", "Slingshot", "Stale Baguette" },
  expect = function(outcome) return outcome.winners[1] == seat[2] end,
})

scenario("Any monster will do on a bridge", {
  arrange = function()
    fill_pile()
    put(seat[2].road, "terrain/old-bridge")
    put(seat[2].hand, "attacks/bow")
  end,
  moves = { "Hag", "seat 2" },
  expect = function() return #seat[2].monsters == 1 and #seat[1].hand == 1 end,
})

scenario("A fighter who plays nothing discards three", {
  arrange = function()
    fill_pile()
    at_the_lair(seat[1])
    put(seat[1].hand, "attacks/bow", "terrain/goat-track")
    put(seat[2].hand, "terrain/goat-track")
  end,
  moves = { "pass", "Hag", "Hag", "Goat Track" },
  expect = function() return #seat[1].hand == 1 and seat[1].hand[1].name == "Bow" end,
})

scenario("A lost player plays one terrain a turn, and is found again at the lair", {
  arrange = function()
    fill_pile()
    walk_90_km(seat[1])
    put(seat[1].lost, "events/im-lost")
    put(seat[1].hand, "terrain/goat-track", "terrain/high-pass", "attacks/bow")
    put(seat[2].hand, "terrain/goat-track")
  end,
  moves = { "Goat Track", "Goat Track", "High Pass" },
  expect = function() return seat[1].state.at_lair and #seat[1].lost == 0 end,
})

scenario("The Troll Tonic takes the strongest attack off the dragon", {
  arrange = function()
    fill_pile()
    at_the_lair(seat[2])
    put(game:zone_on(zones.lair:top()), "attacks/bow", "attacks/excalibur")
    put(seat[1].hand, "events/troll-tonic", "terrain/goat-track")
  end,
  moves = { "Troll Tonic", "Dragon" },
  expect = function() return hit_points_left(zones.lair:top()) == 40 - 6 end,
})

scenario("A full round with nothing drawn or played ends the game without a winner", {
  arrange = function() put(seat[1].hand, "attacks/bow") end,
  moves = {},
  expect = function(outcome) return #outcome.winners == 0 end,
})

scenario("With one monster per turn, a blocked player can be given another, but not two", {
  options = { one_monster_per = "turn" },
  arrange = function()
    fill_pile()
    put(seat[2].road, "terrain/wisp-fen")
    block(seat[2], "monsters/goblin")
    put(seat[2].hand, "attacks/bow")
  end,
  moves = { "Hag", "seat 2" },
  expect = function() return #seat[2].monsters == 2 and #seat[2].hand == 3 end,
})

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
  for _, p in ipairs { ... } do p.at_lair = true end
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
  expect = function() return seat[1].at_lair == true end,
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
  expect = function() return seat[1].at_lair and #seat[1].lost == 0 end,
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

scenario("With penalty_unless = attack, an event does not save a fighter", {
  options = { penalty_unless = "attack" },
  arrange = function()
    fill_pile()
    at_the_lair(seat[1])
    put(seat[1].hand, "events/seven-league-boots")
    put(seat[2].hand, "terrain/goat-track")
  end,
  moves = { "Seven-League Boots", "Hag", "Hag" },
  expect = function() return #seat[1].hand == 0 end,
})

scenario("Without later_arrivals_discard, the second to arrive keeps their terrain", {
  options = { later_arrivals_discard = false },
  arrange = function()
    fill_pile()
    at_the_lair(seat[2])
    walk_90_km(seat[1])
    put(seat[1].hand, "terrain/old-bridge", "attacks/bow")
  end,
  moves = { "Old Bridge" },
  expect = function() return seat[1].at_lair and #seat[1].road == 8 end,
})

-- The other events. Seat 1 has come 10 km and is blocked if `blocked`; seat 2 has come 27 km and
-- holds three attacks; an Axe lies in the discards.
local function event(id, name, spec)
  scenario(name, {
    arrange = function()
      zones.pile:add(game.box.monsters:where("habitat", "marsh"))
      zones.pile:add(game.box.monsters:where("habitat", "forest"))
      put(zones.discards, "attacks/axe")
      put(seat[1].road, "terrain/high-pass")
      put(seat[1].hand, "events/" .. id, "terrain/goat-track", "terrain/goat-track")
      put(seat[1].hand, "terrain/goat-track", "terrain/goat-track")
      put(seat[2].road, "terrain/high-road", "terrain/windmill-lane")
      put(seat[2].hand, "attacks/bow", "attacks/bow", "attacks/bow")
      if spec.blocked then block(seat[1], "monsters/ogre") end
    end,
    moves = { id, table.unpack(spec.moves or {}) },
    expect = spec.expect,
  })
end

local function km(p) return p.road:sum("km") end

event("rockfall", "A Rockfall takes a rival's latest terrain", {
  moves = { "seat 2" },
  expect = function() return km(seat[2]) == 15 end,
})

event("thunderstorm", "A Thunderstorm sets back only those ahead", {
  expect = function() return km(seat[1]) == 10 and km(seat[2]) == 15 end,
})

event("the-wrong-map", "The Wrong Map swaps the latest terrains", {
  moves = { "seat 2" },
  expect = function() return km(seat[1]) == 12 and km(seat[2]) == 25 end,
})

event("thieving-magpie", "The Thieving Magpie takes two cards", {
  moves = { "seat 2" },
  expect = function() return seat[1].hand:count("name", "Bow") == 2 and #seat[2].hand == 1 end,
})

event("tax-collector", "The Tax Collector makes rivals discard two", {
  moves = { "Bow", "Bow" },
  expect = function() return zones.discards:count("name", "Bow") == 2 end,
})

event("run-away", "Run Away! is rid of a monster", {
  blocked = true,
  moves = { "Ogre" },
  expect = function() return zones.discards:has("name", "Ogre") end,
})

event("seven-league-boots", "The Seven-League Boots give three more plays", {
  moves = { "Goat Track", "Goat Track", "Goat Track", "Goat Track" },
  expect = function() return km(seat[1]) == 30 end,
})

event("a-good-inn", "A Good Inn draws three", {
  expect = function() return seat[1].hand:count("kind", "monster") == 2 + 3 end,
})

event("flea-market", "The Flea Market takes a card from the discards", {
  moves = { "Axe" },
  expect = function() return seat[1].hand:has("name", "Axe") end,
})

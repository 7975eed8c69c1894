local sea = game.boards.sea

local function station(id, counts)
  for seat, count in ipairs(counts) do game.players[seat].supply:deal(sea:space(id), count) end
  return sea:space(id)
end

local function scores()
  return table.concat(game.players:map("score"), " ")
end

scenario("the most keepers score first, the next most second, and the leader's goes home", {
  players = 3,
  expect = function()
    local isle = station("gannet", { 3, 2, 1 })
    score_isle(isle)
    assert(scores() == "4 2 0", scores())
    assert(#keepers_on(isle, game.players[1]) == 2 and #keepers_on(isle, game.players[2]) == 2)
  end,
})

scenario("players who tie for the most all score second, and nobody goes home", {
  players = 3,
  expect = function()
    local isle = station("farthing", { 2, 2, 1 })
    score_isle(isle)
    assert(scores() == "2 2 0", scores())
    assert(#isle == 5)
  end,
})

scenario("players who tie for the next most score nothing", {
  players = 3,
  expect = function()
    score_isle(station("ness", { 1, 3, 1 }))
    assert(scores() == "0 3 0", scores())
  end,
})

scenario("an empty isle scores nothing, whoever's boat is there", {
  expect = function()
    score_isle(sea:space("haven"))
    assert(scores() == "0 0", scores())
  end,
})

scenario("a current carries a boat one way only", function()
  local wrack, gannet = sea:space("wrack"), sea:space("gannet")
  assert(wrack:distance(gannet) == 1 and gannet:distance(wrack) == 2)
end)

scenario("a Gale from Haven reaches every isle", function()
  assert(#sea:space("haven"):within(game.dice.wind.faces:find("name", "Gale").sail) == 8)
end)

-- Skerry Lights. The isles, their links and the dice's faces are in the game file, which the
-- printed board and dice are drawn from too.

local sea, wind = game.boards.sea, game.dice.wind
local tides = game:list(game.options.tides)
local colours = { "red", "gold", "violet", "white" } -- by seat

game:zone_each("supply")
game:counter_each("score", { min = 0, max = 79 })
game:counter("round", { start = 1, min = 1, max = tides:max() })
game:running_score(function(p) return p.score end)

---@param p Player
---@return Card
function boat_of(p) return game.state.boats[p.seat] end

---@param p Player
---@param isle Space
---@return List
function keepers_on(isle, p) return isle:where { icon = "keeper", colour = colours[p.seat] } end

function setup()
  game:rule("setup")
  game.state.boats = {}
  for _, p in ipairs(game.players) do
    p.supply:add(game.box.keepers:where("colour", colours[p.seat]))
    game.state.boats[p.seat] = game.box.boats:find("colour", colours[p.seat])
    sea:space("haven"):add(boat_of(p))
  end
end

---@param p Player
---@param isle Space
local function push_a_rival(p, isle)
  game:rule("squall")
  local rivals = isle:where("icon", "keeper"):except("colour", colours[p.seat])
  local keeper = p:may("Push", rivals, { distinct = true })
  if keeper then p:choose("Push to", isle:neighbours()):add(keeper) end
end

---@param p Player
---@param face Face
function take_turn(p, face)
  game:rule("sail")
  local here = game:zone_of(boat_of(p))
  local isle = p:choose("Sail to", game:list({ here }, here:within(face.sail)))
  isle:add(boat_of(p))
  game:rule("land")
  p.supply:deal_up_to(isle, face.land)
  if face.push then push_a_rival(p, isle) end
  if face.points then
    game:rule("beacon")
    p.score = p.score + face.points
  end
end

---@param isle Space
function score_isle(isle)
  game:rule("the-tide")
  local function strength(p) return #keepers_on(isle, p) end
  local present = game.players:where(function(p) return strength(p) > 0 end)
  local most = game:all_best(present, strength)
  if #most ~= 1 then
    for _, p in ipairs(most) do p.score = p.score + isle.second end
    return
  end
  local leader, next_most = most[1], game:all_best(present:except(most), strength)
  leader.score = leader.score + isle.first
  if #next_most == 1 then next_most[1].score = next_most[1].score + isle.second end
  leader.supply:add(keepers_on(isle, leader):top())
end

function play()
  local first = game.players[1]
  for round = 1, tides:max() do
    game.counters.round = game:round()
    game:rule("a-round")
    local pool = wind:roll(#game.players + 1)
    for _, p in ipairs(game:players_from(first)) do
      local face = p:choose("Take a die", pool, { distinct = true })
      pool = pool:except(face)
      take_turn(p, face)
    end
    first = first.next
    if tides:has(function(tide) return tide == round end) then
      for _, isle in ipairs(sea.spaces) do score_isle(isle) end
      first = game:best(game:players_from(first), "score", { ties = "first" })
    end
  end
  game:rule("the-end")
  game:finish { score = function(p) return p.score end, ties = "share" }
end

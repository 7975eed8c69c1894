-- Takes the die, and sails to the isle, that most raise its lead at the next tide.
-- Try it with: playproof check --bots strategy.lua,random

local colours = { "red", "gold", "violet", "white" } -- by seat

--- The die that it has taken this turn, and the colour that it has chosen to push.
local taken, pushed

---@param isle SeenSpace
---@param view SeenTable
---@return integer[] counts the keepers there, by seat
local function keepers_on(isle, view)
  local counts = {}
  for seat = 1, #view.players do
    counts[seat] = isle:count { icon = "keeper", colour = colours[seat] }
  end
  return counts
end

---@param isle SeenSpace
---@param counts integer[]
---@param seat integer
---@return integer points what the isle would give that seat at a tide
local function points_for(isle, counts, seat)
  if counts[seat] == 0 then return 0 end
  local ahead, level = 0, 0
  for other, count in ipairs(counts) do
    if count > counts[seat] then ahead = ahead + 1 end
    if count == counts[seat] and other ~= seat then level = level + 1 end
  end
  if ahead == 0 then return level == 0 and isle.first or isle.second end
  return ahead == 1 and level == 0 and isle.second or 0
end

---@param isle SeenSpace
---@param counts integer[]
---@param me integer
---@return number lead my points there, less the average rival's
local function lead_on(isle, counts, me)
  local lead = 0
  for seat = 1, #counts do
    lead = lead + points_for(isle, counts, seat) * (seat == me and 1 or -1 / (#counts - 1))
  end
  return lead
end

---@param isle SeenSpace
---@param view SeenTable
---@param seat integer whose keepers come or go
---@param change integer
---@return number gain in my lead
local function gain(isle, view, seat, change)
  local counts = keepers_on(isle, view)
  local before = lead_on(isle, counts, view.me.seat)
  counts[seat] = counts[seat] + change
  return lead_on(isle, counts, view.me.seat) - before
end

---@param view SeenTable
---@return SeenSpace isle where my boat is
local function my_isle(view)
  local boat = { icon = "boat", colour = colours[view.me.seat] }
  return view.boards.sea.spaces:find(function(isle) return isle:has(boat) end)
end

--- Spare keepers count for a little, since they hold an isle after a tide.
---@param isle SeenSpace
---@param face table
---@param view SeenTable
---@return number
local function landing(isle, face, view)
  local count = math.min(face.land, #view.me.supply)
  return gain(isle, view, view.me.seat, count) + count * isle.first / 8
end

---@param colour string
---@return integer seat
local function seat_of(colour)
  local seat = 1
  while colours[seat] ~= colour do seat = seat + 1 end
  return seat
end

--- What each option is worth, by the prompt.
---@type table<string, fun(value: any, view: SeenTable): number>
local worth = {
  ["Take a die"] = function(face, view)
    local here = my_isle(view)
    local best = landing(here, face, view)
    for _, isle in ipairs(here:within(face.sail)) do
      best = math.max(best, landing(isle, face, view))
    end
    return best + (face.points or 0) / 2 + (face.push or 0) / 2
  end,
  ["Sail to"] = function(isle, view) return landing(isle, taken or { land = 1 }, view) end,
  ["Push"] = function(keeper, view)
    return keeper and gain(my_isle(view), view, seat_of(keeper.colour), -1) or 0.1
  end,
  ["Push to"] = function(isle, view) return gain(isle, view, seat_of(pushed), 1) end,
}

---@param decision SeenDecision
---@param view SeenTable
---@return SeenOption
function choose(decision, view)
  local best, most
  for _, option in ipairs(decision.options) do
    local value = worth[decision.prompt](option.value, view)
    if not best or value > most then best, most = option, value end
  end
  -- With nowhere to sail, or only one face left to take, it is not asked.
  if decision.prompt == "Take a die" and best.value.sail > 0 then taken = best.value end
  if decision.prompt == "Sail to" then taken = nil end
  if decision.prompt == "Push" and best.value then pushed = best.value.colour end
  return best
end

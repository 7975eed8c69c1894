-- Big money: buy the best money that you can afford, and land when the end is near.
-- As buy.lua:Scribe, it also buys one of that action in place of a Florin, and plays it.
--
--   playproof check . --players 2 --bots buy.lua:Scribe,buy.lua

local favourite = parameters[1]

---@param options List
---@param supply SeenZone
---@return string
local function purchase(options, supply)
  local function offers(name) return options:has("label", name) and name end
  local citadels = #supply:pile("Citadel")
  local wanted = favourite and #supply:pile(favourite) > 0
  local name = offers("Citadel")
    or citadels <= 4 and offers("Manor")
    or citadels <= 2 and offers("Cottage")
    or offers("Ducat")
    or citadels <= 6 and offers("Manor")
    or wanted and offers(favourite)
    or offers("Florin")
    or "pass"
  if name == favourite then favourite = nil end
  return name
end

---How much a card adds to a hand. An action comes between a Florin and a Ducat.
---@param option SeenOption
local function worth(option)
  if option.pass then return 0.5 end
  return option.value.kind == "action" and 2.5 or option.value.coins or 0
end

---@param decision SeenDecision
---@param view SeenTable
function choose(decision, view)
  local prompt, options = decision.prompt, decision.options
  if prompt == "Buy" then return purchase(options, view.zones.supply) end
  if prompt == "Discard" or prompt == "Burn" then return options:sorted(worth):bottom() end
  if prompt == "Gain" then
    return options:sorted(function(option) return option.value.cost end):top()
  end
  return options[1] -- it plays an action, or shows a shield, whenever it can
end

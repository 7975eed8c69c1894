-- A strategy: spend all the light, trade creatures only at a profit, and otherwise hit the rival.
-- Try it with: playproof check . --bots tempo.lua,random

---@param card SeenCard
---@return integer
local function power(card) return card.power + card.tokens.growth end

---@param card SeenCard
---@return integer
local function health(card) return card.health + card.tokens.growth - card.tokens.wound end

---@param card SeenCard
---@return number
local function worth(card) return power(card) + health(card) / 2 + card.cost / 2 end

---What dealing that many wounds to the card is worth.
---@param card SeenCard
---@param wounds integer
---@return number
local function harm(card, wounds)
  wounds = math.max(0, wounds - (tonumber((card.keywords or ""):match("armour (%d+)")) or 0))
  return wounds >= health(card) and worth(card) or wounds / 2
end

---An option names a card, and its tokens are on the copy in the field.
---@param card SeenCard
---@param p SeenPlayer
---@param copy integer
---@return SeenCard
local function in_field(card, p, copy) return p.field:where("id", card.id)[copy] end

---For each prompt, how good an option is. A pass is worth 0. `copy` counts options that are alike.
---@type table<string, fun(value: any, me: SeenPlayer, rival: SeenPlayer, copy: integer): number>
local judges = {}

function judges.Attack(attack, me, rival, copy)
  local card = in_field(attack.attacker, me, 1)
  if attack.target.seat then return me.field:sum(power) >= rival.life and 100 or power(card) end
  local target = in_field(attack.target, rival, copy)
  local opens_the_way = (target.keywords or ""):find("guard") and 1 or 0
  return harm(target, power(card)) - harm(card, power(target)) + opens_the_way
end

function judges.Play(card, me, rival)
  if card.health then return card.cost + 0.5 end
  if card.played:find("bloom") then return #me.field >= 2 and #me.field or -1 end
  if card.played:find("recall") then return me.discards:has("health") and 0.5 or -1 end
  local wounds = tonumber(card.played:match("%d+"))
  local function gain(other) return harm(other, wounds) end
  local total = card.played:find("sweep") and rival.field:sum(gain) or rival.field:max(gain)
  return (total or 0) - card.cost + 0.5
end

function judges.Strike(card, _, rival, copy)
  local target = in_field(card, rival, copy)
  return worth(target) / health(target)
end

function judges.Grow(card, me, _, copy)
  return health(in_field(card, me, copy)) + ((card.keywords or ""):find("flying") and 9 or 0)
end

function judges.Recall(card) return card.cost end

---@param decision SeenDecision
---@param view SeenTable
---@return SeenOption
function choose(decision, view)
  local judge, rival = judges[decision.prompt], view.players[3 - view.me.seat]
  local copies, best, highest = {}, nil, -math.huge
  for _, option in ipairs(decision.options) do
    local merit = 0
    if not option.pass then
      local id = (option.value.target or option.value).id or "rival"
      copies[id] = (copies[id] or 0) + 1
      merit = judge(option.value, view.me, rival, copies[id])
    end
    if merit > highest then best, highest = option, merit end
  end
  return best
end

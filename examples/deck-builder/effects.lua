-- What the cards do. The cell "draw 2, coins 1" calls draw(card, p, 2), then coins(card, p, 1).

---@type table<string, true|fun(card: Card, p: Player, amount: integer)>
local effects = {}

function effects.draw(_, p, count) p.deck:deal_up_to(p.hand, count) end
function effects.actions(_, p, count) p.actions = p.actions + count end
function effects.buys(_, p, count) p.buys = p.buys + count end
function effects.coins(_, p, count) p.coins = p.coins + count end
function effects.stay(card, p) p.built:add(card) end

function effects.burn(_, p, most)
  game.zones.ashes:add(p:choose_many("Burn", p.hand, { max = most, distinct = true }))
end

function effects.upgrade(_, p, more)
  if #p.hand == 0 then return end
  local old = p:choose("Burn", p.hand, { distinct = true })
  game.zones.ashes:add(old)
  local offers = on_sale(old.cost + more)
  if #offers > 0 then p.discards:add(p:choose("Gain", offers)) end
end

function effects.twice(_, p)
  local card = p:may("Play twice", p.hand:where("kind", "action"), { distinct = true })
  if not card then return end
  p.played:add(card)
  resolve(card, p)
  resolve(card, p)
end

-- A shield does nothing when it is played: an attack looks for it.
effects.shield = true

---Does harm to each rival in turn, unless they show a shield.
---@param p Player
---@param harm fun(rival: Player)
local function attack(p, harm)
  game:rule("attacks")
  for _, rival in ipairs(game:players_from(p):except(p)) do
    local shields = rival.hand:where(function(card) return has_effect(card, "shield") end)
    local shown = rival:may("Show", shields, { distinct = true })
    if shown then game:show(shown) else harm(rival) end
  end
end

function effects.toll(_, p, kept)
  attack(p, function(rival)
    while #rival.hand > kept do
      rival.discards:add(rival:choose("Discard", rival.hand, { distinct = true }))
    end
  end)
end

function effects.blight(_, p)
  attack(p, function(rival) game.zones.supply:pile("Blight"):deal_up_to(rival.discards, 1) end)
end

return effects

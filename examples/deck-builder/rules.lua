-- Lantern Vale. The columns "effect" and "each_turn" of cards.csv name functions of effects.lua.

local supply = game:piles("supply", { by = "name" })
game:zone("ashes", { lies = "aside" })
game:zone_each("hand", { seen_by = "owner" })
game:zone_each("played")
game:zone_each("built")
game:zone_each("discards")
game:zone_each("deck", {
  seen_by = "nobody",
  when_empty = function(deck, p) deck:add(p.discards) deck:shuffle() end,
})
for _, name in ipairs { "actions", "buys", "coins", "turns" } do game:counter_each(name) end

local effects = require "effects"
resolve, has_effect = game:effects("effect", effects)
local at_dawn = game:effects("each_turn", effects)
game:on("turn", at_dawn, { while_in = "built", own = true })

---@param p Player
function points(p)
  return p.deck:sum("points") + p.hand:sum("points") + p.discards:sum("points")
    + p.played:sum("points") + p.built:sum("points")
end
game:running_score(points)

---The top cards of the supply that cost this much or less.
---@param coins integer
function on_sale(coins)
  return supply:tops():at_most("cost", coins)
end

function setup()
  game:rule("setup")
  supply:add(game.box.cards)
  for _, p in ipairs(game.players) do
    supply:pile("Penny"):deal(p.discards, 7)
    supply:pile("Cottage"):deal(p.discards, 3)
    p.deck:deal(p.hand, game.options.hand_size)
  end
  local lands, blights = game.options.lands, game.options.blights * (#game.players - 1)
  for name, size in pairs { Cottage = lands, Manor = lands, Citadel = lands, Blight = blights } do
    supply:pile(name):deal(game.box.cards, #supply:pile(name) - size)
  end
end

---@param p Player
local function take_turn(p)
  p.actions, p.buys, p.coins, p.turns = 1, 1, 0, p.turns + 1
  game:announce("turn", p)

  game:rule("act")
  while p.actions > 0 and p.hand:has("kind", "action") do
    local card = p:may("Play", p.hand:where("kind", "action"), { distinct = true })
    if not card then break end
    p.actions = p.actions - 1
    p.played:add(card)
    resolve(card, p)
  end

  game:rule("buy")
  p.coins = p.coins + p.hand:sum("coins")
  p.played:add(p.hand:where("kind", "money"))
  while p.buys > 0 do
    local card = p:may("Buy", on_sale(p.coins))
    if not card then break end
    p.buys, p.coins = p.buys - 1, p.coins - card.cost
    p.discards:add(card)
  end

  game:rule("tidy-up")
  p.discards:add(p.played)
  p.discards:add(p.hand)
  p.deck:deal_up_to(p.hand, game.options.hand_size)
end

function play()
  local p, citadels = game.players[1], supply:pile("Citadel")
  repeat
    if p.seat == 1 then game:round() end
    take_turn(p)
    p = p.next
  until #citadels == 0 or supply:empty_piles() >= 3

  game:rule("the-end")
  game:finish {
    score = points,
    ties = function(tied) return game:all_best(tied, "turns", { lowest = true }) end,
    reason = #citadels == 0 and "no Citadels left" or "three piles empty",
  }
end

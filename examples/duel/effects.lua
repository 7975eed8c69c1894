-- The words that cards.csv may use. Each is given the card, its player and the cell's number.
local creatures = require "creatures"

---@type table<string, fun(card: Card, p: Player, n: integer)>
local effects = {}

function effects.burn(_, p, n) creatures.change_life(p.next, -n) end

function effects.heal(_, p, n) creatures.change_life(p, n) end

function effects.draw(_, p, n) p.deck:deal_up_to(p.hand, n) end

function effects.strike(_, p, n)
  if #p.next.field == 0 then return end
  creatures.wound(p:choose("Strike", p.next.field), n)
  creatures.clear_the_fallen(p)
end

function effects.sweep(_, p, n)
  for _, card in ipairs(p.next.field) do creatures.wound(card, n) end
  creatures.clear_the_fallen(p)
end

function effects.grow(_, p, n) creatures.grow(p:choose("Grow", p.field), n) end

function effects.bloom(_, p, n)
  for _, card in ipairs(p.field) do creatures.grow(card, n) end
end

function effects.recall(_, p, n)
  local fallen = p.discards:where("health")
  local count = math.min(n, #fallen)
  p.hand:add(p:choose_many("Recall", fallen, { min = count, max = count, distinct = true }))
end

return effects

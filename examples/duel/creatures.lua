-- What happens to life and to creatures, for both the rules and the effects.
local creatures = {}
local wounds, growth = game.tokens.wound, game.tokens.growth

local _, has = game:effects("keywords", {
  swift = true, flying = true, guard = true, leech = true, armour = true,
})

---Whether the card has a keyword, or the keyword's number.
creatures.has = has

---@param p Player
---@param change integer
function creatures.change_life(p, change)
  p.life = math.max(0, math.min(p.life + change, game.options.most_life))
  if p.life == 0 then
    game:rule("winning")
    game:finish { winners = p.next, reason = "out of life" }
  end
end

---@param card Card
---@return integer
function creatures.power(card) return card.power + growth:on(card) end

---@param card Card
---@param amount integer
function creatures.grow(card, amount) growth:put(card, math.min(amount, growth:left())) end

---@param card Card
---@param amount integer
function creatures.wound(card, amount)
  local health_left = card.health + growth:on(card) - wounds:on(card)
  wounds:put(card, math.min(math.max(0, amount - (has(card, "armour") or 0)), health_left))
end

---@param card Card
---@return boolean
local function is_beaten(card) return wounds:on(card) >= card.health + growth:on(card) end

---All beaten creatures leave together, and only then is each fall announced.
---@param first Player whose creatures' falls come first
function creatures.clear_the_fallen(first)
  local fallen = {}
  for _, p in ipairs(game:players_from(first)) do
    for _, card in ipairs(p.field:where(is_beaten)) do
      game:rule("falling")
      wounds:take_all(card)
      growth:take_all(card)
      p.discards:add(card)
      fallen[#fallen + 1] = { owner = p, card = card }
    end
  end
  for _, fall in ipairs(fallen) do game:announce("fall", fall.owner, fall.card) end
end

return creatures

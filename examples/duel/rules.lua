local creatures = require "creatures"
local effects = require "effects"
local options, has = game.options, creatures.has

game:zone_each("deck", { seen_by = "nobody" })
game:zone_each("hand", { seen_by = "owner" })
game:zone_each("field", { lies = "centre" })
game:zone_each("discards")
game:counter_each("life", { start = options.starting_life, min = 0, max = options.most_life })
game:counter_each("light", { min = 0, max = options.most_light })

-- Five columns of cards.csv hold effects. Three of them wait for an event while the card is in
-- its player's field.
local when_played = game:effects("played", effects)
local when_it_falls = game:effects("falls", effects)
local when_another_falls = game:effects("mourns", effects)
local in_own_field = { while_in = "field", own = true }

game:on("dawn", game:effects("dawn", effects), in_own_field)
game:on("spell", game:effects("spell", effects), in_own_field)
game:on("fall", function(p, fallen) when_it_falls(fallen, p) end)
game:on("fall", function(card, p) when_another_falls(card, p) end, in_own_field)

game:running_score(function(p)
  return p.life + #p.hand + p.field:sum("cost") + p.field:sum(creatures.power)
end)

function setup()
  game:rule("setup")
  local seasons = game:list { "spring", "summer", "autumn", "winter" }
  for _, p in ipairs(game.players) do
    local season = game:pick(seasons)
    seasons = seasons:except(season)
    p:tag(season, { group = "season" })
    p.deck:add(game.box.cards:where("season", season))
    p.deck:shuffle()
    p.deck:deal(p.hand, options.hand_size + (p.seat == 2 and options.second_bonus or 0))
    game.tokens.marker:put(p, 2)
  end
end

---@param p Player
local function dawn(p)
  game:rule("dawn")
  if #p.deck == 0 then
    game:rule("winning")
    game:finish { score = function(q) return q.life end, ties = "share", reason = "out of cards" }
  end
  local bonus = p.seat == 2 and game.round_number <= options.bright_rounds and 1 or 0
  p.light = math.min(game.round_number + bonus, options.most_light)
  p.deck:deal(p.hand)
  game:announce("dawn", p)
end

---@param p Player
---@param card Card
local function attack(p, card)
  game:rule("attack")
  local rival = p.next
  local targets = rival.field:where(function(other) return has(other, "guard") end)
  if #targets == 0 or has(card, "flying") then targets = game:list({ rival }, rival.field) end
  local attacks = targets:map(function(target) return { attacker = card, target = target } end)
  local chosen = p:may("Attack", attacks)
  if not chosen then return end

  local power = creatures.power(card)
  if chosen.target == rival then
    creatures.change_life(rival, -power)
    if has(card, "leech") then creatures.change_life(p, power) end
  else
    creatures.wound(chosen.target, power)
    creatures.wound(card, creatures.power(chosen.target))
    creatures.clear_the_fallen(p)
  end
end

---@param p Player
---@return Card? card nil when the player is done
local function play_a_card(p)
  game:rule("play")
  local playable = p.hand:at_most("cost", p.light)
  if #p.field == options.field_size then playable = playable:except("health") end
  local card = p:may("Play", playable, { distinct = true })
  if not card then return nil end

  p.light = p.light - card.cost
  local place = card.health and p.field or p.discards
  place:add(card)
  when_played(card, p)
  if not card.health then game:announce("spell", p) end
  if has(card, "swift") then attack(p, card) end
  return card
end

function play()
  while true do
    game:round()
    for _, p in ipairs(game.players) do
      dawn(p)
      for _, card in ipairs(p.field) do
        if p.field:has(card) then attack(p, card) end
      end
      repeat until not play_a_card(p)
    end
  end
end

-- One deal of Hearts. A player's score is 26 less the penalty points that they take.

local deck = game:zone("deck", { seen_by = "nobody" })
local trick = game:zone("trick")
game:zone_each("hand", { seen_by = "owner" })
game:zone_each("taken", { lies = "aside" })

local opener = game.box.cards:find("id", "2-clubs")
local queen = game.box.cards:find("id", "queen-spades")

local function if_any(cards, otherwise) return #cards > 0 and cards or otherwise end
local function penalty(p)
  return p.taken:count("suit", "hearts") + (p.taken:has(queen) and 13 or 0)
end
game:running_score(function(p) return -penalty(p) end)

local function pass_cards()
  local offset = game:roll(4) - 1
  game:record("passed", offset > 0)
  if offset == 0 then return end
  local passed = {}
  for _, p in ipairs(game.players) do
    passed[p.seat] = p:choose_many("Pass", p.hand, { min = 3, max = 3, secret = true })
  end
  for seat, cards in ipairs(passed) do
    game.players[(seat - 1 + offset) % 4 + 1].hand:add(cards)
  end
end

function setup()
  deck:add(game.box.cards)
  deck:shuffle()
  for _, p in ipairs(game.players) do deck:deal(p.hand, 13) end
  if game.options.passing then pass_cards() end
end

local function playable(hand, led, first_trick, broken)
  if not led then
    if first_trick then return { opener } end
    return broken and hand or if_any(hand:except("suit", "hearts"), hand)
  end
  local following = hand:where("suit", led)
  if #following > 0 then return following end
  return first_trick and if_any(hand:except("suit", "hearts"):except(queen), hand) or hand
end

function play()
  local p, broken = game:zone_of(opener).owner, false
  for number = 1, 13 do
    game:round()
    local led, highest, taker
    for _ = 1, 4 do
      local card = p:choose("Play", playable(p.hand, led, number == 1, broken))
      trick:add(card)
      local suit = card.suit
      led, broken = led or suit, broken or suit == "hearts" or card == queen
      if suit == led and card.rank > (highest or 0) then highest, taker = card.rank, p end
      p = p.next
    end
    taker.taken:add(trick)
    p = taker
  end
  local shooter = game.players:find(function(q) return penalty(q) == 26 end)
  game:record("moon", shooter ~= nil)
  local function score(q) return shooter and (q == shooter and 26 or 0) or 26 - penalty(q) end
  game:finish { score = score, ties = "share" }
end

-- The rulebook as a script, so that `playproof check` can play the game thousands of times.
-- Each game:rule(...) names the heading of rulebook.md that the next lines carry out.

local deck = game:zone("deck", { seen_by = "nobody" })
local market = game:zone("market", { seen_by = "all" })
game:zone_each("stall", { seen_by = "all" })

-- A card's fields are the columns of cards.csv. A blank cell is nil.
function score(player)
  local stall = player.stall
  local points = stall:sum("value")
  for _, card in ipairs(stall:where("likes")) do
    points = points + stall:count("kind", card.likes)
  end
  local sets = math.min(
    stall:count("kind", "food"),
    stall:count("kind", "tool"),
    stall:count("kind", "treasure")
  )
  return points + sets * game.options.set_bonus
end

-- Tells the bots who is ahead.
game:running_score(score)

function setup()
  game:rule("setup")
  deck:add(game.box.goods)
  deck:shuffle()
end

function play()
  local market_size = #game.players + game.options.spare_goods
  local first = game.players[1]

  while #deck >= market_size do
    game:round()
    game:rule("market")
    deck:deal(market, market_size)

    game:rule("trading")
    for _, player in ipairs(game:players_from(first)) do
      player.stall:add(player:choose("take", market))
    end
    game:to_box(market)
    first = first.next
  end

  game:rule("scoring")
  game:finish { score = score, ties = "share" }
end

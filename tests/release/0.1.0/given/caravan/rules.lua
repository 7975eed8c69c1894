local quay = game:zone("quay", { seen_by = "nobody" })
local offer, spent = game:zone("offer"), game:zone("spent")
game:zone_each("cart")

local function score(p) return p.cart:sum("value") end
game:running_score(score)

function setup()
  game:rule("setup")
  quay:add(game.box.goods)
  quay:shuffle()
  for _, p in ipairs(game.players) do game.box.guides:deal(p.cart) end
end

function play()
  for _ = 1, game.options.days do
    game:round()
    game:rule("loading")
    for _, p in ipairs(game.players) do
      quay:deal(offer, 2)
      p.cart:add(p:choose("Keep", offer))
      spent:add(offer)
      game.tokens.coin:put(p, 1)
      if #quay == 0 and #game.players == 2 then break end
    end
    if #quay == 0 and #game.players == 2 then break end
  end
  game:rule("scoring")
  game:record("spent", spent:sum("value"))
  game:finish { score = score, ties = game.options.ties == "share" and "share" or nil }
end

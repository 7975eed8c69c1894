local first, second = game.players[1], game.players[2]

local function king_against_jack()
  first.hand:add(game.box.cards:find("name", "King"))
  second.hand:add(game.box.cards:find("name", "Jack"))
end

scenario("A called bet doubles the stake", {
  arrange = king_against_jack,
  moves = { "bet", "call" },
  expect = function(outcome) return outcome.scores[1] == 2 end,
})

scenario("A bluff wins when the better card folds", {
  arrange = king_against_jack,
  moves = { "check", "bet", "fold" },
  expect = function(outcome) return outcome.winners[1] == second end,
})

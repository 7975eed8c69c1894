scenario("The first seat wins", {
  arrange = function() game.zones.row:add(game.box.cards) end,
  moves = { "Cat", "Cat", "Dog", "Cat", "Dog", 1, 2 },
  expect = function(outcome)
    return outcome.winners[1].seat == 1 and outcome.scores[2] == 2 and outcome.reason == "done"
  end,
})

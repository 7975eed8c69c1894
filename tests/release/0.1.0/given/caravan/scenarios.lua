scenario("The third coin is one too many", {
  players = 3,
  variant = "holes",
  options = { days = 1 },
  seed = 2,
  arrange = function()
    game.zones.quay:add(game.box.goods:where("name", "Silk"))
    game.zones.quay:add(game.box.goods:where("name", "Salt"))
  end,
  moves = { "Salt", "Salt", "Silk" },
  finding = "token-shortage",
})

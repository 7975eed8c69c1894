-- Makes every call of the release's API, and asserts what each one gives.
local emptied, refills = game.state, "refills"
local row = game:zone("row", { seen_by = "all", when_emptied = function() emptied.row = true end })
local pile = game:zone("pile", {
  seen_by = "nobody",
  when_empty = function(zone)
    game.state[refills] = true
    zone:add(row)
  end,
})
local yard = game:zone("yard", { grid = { 2, 2 }, turning = true, size = function() return 1, 2 end })
game:zone_each("hand", { seen_by = "owner" })
game:running_score(function(p) return p.hand:sum("value") end)

local function named(name) return row:find("name", name) end

local function read_lists()
  assert(#row == 4 and row[1] == row:bottom() and row:top().id == "dog" and row.name == "row")
  assert(#row:where("kind", "bug") == 2 and #row:except(named("Ant")) == 3)
  assert(row:count(function(c) return c.value > 1 end) == 3 and row:has("name", "Cat"))
  assert(row:sum("value") == 10 and row:max("value") == 4 and row:min("value") == 1)
  assert(row:sorted(function(c) return -c.value end)[1].name == "Dog")
  assert(row:map("name")[2] == "Bee" and #game:list(row, row) == 8)
  local mixed = game:list(row)
  mixed:shuffle()
  assert(mixed:sum("value") == 10)
  assert(game:best(row, "value").name == "Dog")
  assert(#game:all_best(row, function(c) return c.value % 2 end, { lowest = true }) == 2)
end

local function move_cards(p)
  local ant, bee = named("Ant"), named("Bee")
  assert(#yard:spots(ant) == 4)
  yard:place(ant, { x = 2, y = 1 })
  assert(yard:at(2, 2) == ant and yard:spot_of(ant).x == 2 and game:zone_of(ant) == yard)
  game:zone_on(ant):add(bee)
  assert(game:zone_on(ant):top() == bee and game:deck_of(bee) == "cards")
  row:add(bee, { at = "bottom" })
  game:to_box(ant)
  assert(row:bottom() == bee and #game.box.cards == 1)
  assert(#pile:deal(p.hand, 2) == 2 and game.state[refills] and emptied.row)
  pile:shuffle()
  assert(#pile:deal_up_to(p.hand, 5) == 1 and p.hand.owner == p and game.zones.pile == pile)
  game:show(p.hand, p.next)
end

local function use_tokens(p)
  local coin = game.tokens.coin
  coin:put(p, 3)
  coin:take(p, 1)
  assert(coin:on(p) == 2 and coin:left() == 3)
  coin:take_all(p)
  assert(coin:left() == 5)
end

local function decide(p)
  assert(p.hand:has(p:choose("One", p.hand, { secret = true })))
  assert(p:may("None", {}) == nil)
  assert(#p:choose_many("Two", p.hand, { min = 2, max = 2 }) == 2)
  assert(#p:choose_order("All", p.hand) == 3)
  assert(game:choose_all("Both", function(each) return { each.seat } end)[2] == 2)
  assert(game:roll(6, { seen_by = p }) <= 6 and game:pick({ "only" }) == "only")
end

function setup() row:add(game.box.cards) end

function play()
  local p = game.players[1]
  assert(p.next == p.previous and game:players_from(p.next)[2] == p and game.options.size == 2)
  p.state.began = true
  game:round()
  game:rule("everything")
  game:require(game.round_number == 1, "one round has begun")
  read_lists()
  move_cards(p)
  use_tokens(p)
  decide(p)
  p:tag("first")
  game:record("cards", #p.hand)
  game:tally("calls", 2)
  game:log("all", "made")
  if not p.state.began then game:undefined("the state was lost") end
  game:finish { score = { 1, 2 }, lowest = true, ties = "nobody", reason = "done" }
end

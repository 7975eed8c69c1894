#include "bots/series.hpp"

using namespace playproof;

namespace {

/// The failure of one game in which that strategy has the first seat, or "".
std::string strategy_failure(const Game& game, const std::string& strategy) {
    const test::Folder folder;
    try {
        test::series(game, folder.write("mine.lua", strategy).string() + ",random", 2);
    } catch (const Failure& failure) {
        return failure.diagnostic().message + " (" + failure.diagnostic().hint + ")";
    }
    return "";
}

/// `body` runs at the first decision, which must come.
std::string view_failure(const Game& game, const std::string& body) {
    const std::string failure = strategy_failure(game, "function choose(decision, view) " + body +
                                                           " error('all is well') end");
    return failure.empty()                               ? "never asked"
           : failure.find("all is well") == failure.npos ? failure
                                                         : "";
}

/// Seat 1 takes the three cards one by one, each time from those that are left.
Game taking_game() {
    return test::sketch(R"(local row = game:zone("row")
      game:zone_each("hand", { seen_by = "owner" })
      function play()
        local p, q = game.players[1], game.players[2]
        row:add(game.box.cards)
        q.hand:add(game.box.spare_pawns)
        while #row > 0 do
          game:round()
          game.tokens.coin:put(p)
          p.hand:add(p:may("Take " .. #row, row) or row[1])
          q:choose("Wait", { game:roll(6), 7 })
        end
        game:finish { winners = p }
      end)");
}

/// Everything that seat 1's strategy can read, after `hide` has run with that `secret`.
std::string all_that_is_seen(const std::string& hide, int secret) {
    const Game game = test::sketch(R"(local vault = game:zone("vault", { seen_by = "nobody" })
      local closed = game:piles("closed", { by = "kind", seen_by = "nobody" })
      local topped = game:piles("topped", { by = "kind", seen_by = "top" })
      game:zone_each("hand", { seen_by = "owner" })
      game:counter("plot", { seen_by = "nobody" })
      game:counter_each("bid", { seen_by = "owner" })
      game:counter_each("brow", { seen_by = "others" })
      function play()
        local me, rival, options = game.players[1], game.players[2], { "a", "b" }
        local secret = )" + std::to_string(secret) +
                                   R"(
        local bugs = game.box.cards:where("kind", "bug")
        local one, other = bugs[secret], bugs[3 - secret]
        vault:add(bugs)
        )" + hide + R"(
        me:may("Go", options)
        game:finish { winners = {} }
      end)");
    const std::string seen = strategy_failure(game, R"(local function all_of(value)
        if type(value) ~= "table" then return tostring(value) end
        local parts = {}
        for key, item in pairs(value) do parts[#parts + 1] = key .. "=" .. all_of(item) end
        return "{" .. table.concat(parts, ",") .. "}"
      end
      function choose(decision, view)
        local closed, topped, rival = view.zones.closed, view.zones.topped, view.players[2]
        local asked = { decision.options:has("label", "Ant"), rival.bid, view.me.brow, rival.team,
          rival.tags, view.me.tags, view.teams, closed:tops(), closed:pile("bug"), closed:has("name", "Ant"),
          closed:empty_piles(), topped:tops(), topped:pile("bug") }
        local text, digest = all_of { asked, decision, view }, 0
        for at = 1, #text do digest = digest * 31 + text:byte(at) end
        error("it saw " .. digest)
      end)");
    CHECK_CONTAINS(seen, "it saw");
    return seen;
}

} // namespace

TEST_CASE("a view is the same whatever is hidden from its seat") {
    for (const char* hide : {
             "game.counters.plot = secret",
             "rival.bid = secret",
             "me.brow = secret",
             "rival:tag('role ' .. secret)",
             "game:team('cult ' .. secret, { rival }, { seen_by = 'members' })",
             "if secret == 2 then game:team('cult', { rival }, { seen_by = 'members' }) end",
             "game:team('cult', { me, secret == 2 and rival or nil }, { seen_by = 'nobody' })",
             "closed:add(one)",
             "closed:add { one, other } options = closed:tops()",
             "rival.hand:add(one) options = rival.hand",
         }) {
        INFO(std::string(hide));
        CHECK(all_that_is_seen(hide, 1) == all_that_is_seen(hide, 2));
    }
    for (const char* show : {"me.bid = secret", "rival.brow = secret", "me:tag('role ' .. secret)",
                             "game:team('cult ' .. secret, { rival })", "topped:add { one, other }",
                             "closed:add(one) game:show(one, me)"}) {
        INFO(std::string(show));
        CHECK(all_that_is_seen(show, 1) != all_that_is_seen(show, 2));
    }
}

TEST_CASE("a view that has not been read cannot be told from plain tables") {
    const Game game = taking_game();
    const std::string keys = "local function keys(t) local all = {} "
                             "for key in pairs(t) do all[#all + 1] = key end "
                             "return table.concat(all, ' ') end ";
    for (const char* body : {
             "assert(keys(view) == 'me options players round zones')",
             "assert(keys(view.me) == 'hand seat tokens' and keys(view.zones) == 'row')",
             "assert(keys(decision) == 'options prompt' and keys(decision.options) == '1 2 3 4')",
             "assert(keys(decision.options[1]) == 'label number pass value')",
             "assert(keys(decision.options[4]) == 'label number pass')",
             "assert(keys(decision.options[2].value) == 'deck flies id kind name value')",
             "assert(keys(view.zones.row[1]) == 'deck id kind name tokens value')",
             "assert(keys(view.players[2].hand[1]) == 'hidden tokens')",
             "assert(next(view.zones) == 'row' and next(view.me.hand) == nil)",
             "assert(rawlen(view.zones.row) == 3 and rawget(view.me, 'seat') == 1)",
             "assert(#view.zones.row == 3 and #view.me == 0 and #view.players == 2)",
             "assert(select('#', table.unpack(decision.options)) == 4)",
             "assert(getmetatable(view) == nil and getmetatable(view.zones.row) == nil)",
             "assert(getmetatable(view.me) == nil and getmetatable(view.players) == nil)",
             "assert(setmetatable(view.me, { __index = { x = 1 } }).x + view.me.seat == 2)",
             "assert(setmetatable({}, { __index = view }).round == 1)",
             "assert(rawset(view.zones.row[1], 'mine', 1).name == 'Ant')",
             "assert(view.me == view.players[1] and view.zones.row[1] == view.zones.row[1])",
             "local o = decision.options[1] assert(o.value == o.value and o.value.nothing == nil)",
             "local o = decision.options[1] o.value.name = 'X' assert(o.value.name == 'X')",
             ("local o = decision.options[1] assert(o.value) o.value = nil "
              "assert(not o.value and keys(o) == 'label number pass')"),
             "assert(view.zones.row and keys(view) == 'me options players round zones')",
             "local zones = view.zones assert(view.round == 1 and view.zones == zones)",
             ("assert(view.zones) view.zones = nil assert(not view.zones and view.me and not "
              "view.zones)"),
             ("local o = decision.options assert(o:has('label', 'Bee') and o:has('label', 'pass')) "
              "assert(not o:has('label', 'Be') and not o:has('name', 'Bee'))"),
             ("local o = decision.options o[2].label = 'X' "
              "assert(o:has('label', 'X') and not o:has('label', 'Bee'))"),
             "assert(view.zones.row) view.zones.row = nil assert(keys(view.zones) == '')",
             "assert(table.remove(view.zones.row, 1).name == 'Ant' and #view.zones.row == 2)",
             "table.insert(view.me.hand, 5) assert(view.me.hand[1] == 5)",
             "view.zones.row[2] = nil assert(#view.zones.row == 3)",
             ("table.sort(view.zones.row, function(a, b) return a.value > b.value end) "
              "assert(view.zones.row[1].name == 'Cat')"),
             ("local set = { [view.zones.row[1]] = 4, [view.players[2].hand[1]] = 3, [{}] = 5, "
              "[decision.options[3].value] = 2, [decision.options[1].value] = 1 } local n = 0 "
              "for _, place in pairs(set) do n = n + 1 assert(place == n) end"),
         }) {
        INFO(std::string(body));
        CHECK(view_failure(game, keys + body) == "");
    }
}

TEST_CASE("a view that is kept shows the table as it was, however late it is read") {
    CHECK_CONTAINS(strategy_failure(taking_game(), R"(local kept = {}
      function choose(decision, view)
        kept[#kept + 1] = { decision = decision, view = view }
        if #kept < 3 then return 1 end
        for _, turn in ipairs { 2, 1, 3 } do
          local asked, seen = kept[turn].decision, kept[turn].view
          assert(seen.round == turn and seen.me.tokens.coin == turn and #seen.me.hand == turn - 1)
          assert(seen.zones.row[1].value == turn and seen.players[2].hand[1].hidden)
          assert(asked.prompt == "Take " .. 4 - turn and asked.options[1].value.value == turn)
          assert(asked.options:has("label", "Ant") == (turn == 1))
          assert(asked.options[5 - turn].label == "pass")
        end
        error("all three were right")
      end)"),
                   "all three were right");
    CHECK(strategy_failure(taking_game(), R"(local last
      function choose(_, view)
        assert(view.round == 1 or last.round == view.round - 1 and #last.zones.row == #view.zones.row + 1)
        assert(view.round > 1 or not last, "it lasts for one game")
        last = view
      end)") == "");
}

TEST_CASE("a view's lists have the calls of the rules' lists") {
    const Game game = taking_game();
    CHECK(view_failure(game, R"(local row = view.zones.row
      assert(row:count("kind", "bug") == 2 and row:sum("value") == 6 and row:max("value") == 3)
      assert(row:top().name == "Cat" and row:bottom().name == "Ant" and row:has("flies"))
      assert(row:except("kind", "bug"):map("name")[1] == "Cat" and #row:at_most("value", 2) == 2)
      assert(row:sorted(function(card) return -card.value end):where { kind = "bug" }[1] == row[2])
      assert(decision.options:find("label", "Bee").number == 2 and row:has(row[1]))
      assert(view.players:find("seat", 2).hand:count("hidden") == 4 and not row.shuffle))") == "");
    CHECK_CONTAINS(view_failure(game, "view.zones.row:sum('name')"), "sum cannot add the text");
    CHECK_CONTAINS(view_failure(game, "view.zones.row.count('name')"), "needs a colon");
}

TEST_CASE("a view has the counters, teams and tags that its seat may see, and no others") {
    const Game game = test::sketch(R"(
      game:counter("threat", { start = 4 })
      game:counter("doom", { seen_by = "nobody" })
      game:counter_each("life", { start = 20 })
      game:counter_each("plot", { start = true, seen_by = "owner" })
      local p, q = game.players[1], game.players[2]
      function play()
        q.life = 7
        game:team("guards", { p }, { seen_by = "members" })
        game:team("spies", { q }, { seen_by = "members" })
        p:tag("elf") q:tag("wolf")
        p:choose("Go", { 1, 2 })
        game:finish { winners = p }
      end)");
    CHECK(view_failure(game, R"(local me, rival = view.me, view.players[2]
      assert(view.counters.threat == 4 and view.counters.doom == nil)
      assert(me.life == 20 and rival.life == 7 and me.plot == true and rival.plot == nil)
      assert(me.team == "guards" and view.teams.guards[1] == me and #view.teams.guards == 1)
      assert(rival.team == nil and view.teams.spies == nil)
      assert(me.tags.elf and not me.tags.wolf and rival.tags == nil)
      for key in pairs(rival) do assert(key == "seat" or key == "tokens" or key == "life") end)") ==
          "");
}

TEST_CASE("a view has piles") {
    const Game game = test::sketch(R"(local supply = game:piles("supply", { by = "kind" })
      local taken = game:zone("taken")
      function play()
        supply:add(game.box.cards)
        game.tokens.coin:put(supply:pile("bug"), 2)
        supply:pile("beast"):deal(taken)
        game.players[1]:may("Buy", supply:tops())
        game:finish { winners = {} }
      end)");
    CHECK(view_failure(game, R"(local supply = view.zones.supply
      assert(#supply == 2 and supply[1].name == "Ant" and supply:empty_piles() == 1)
      assert(#supply:tops() == 1 and supply:tops()[1].name == "Bee" and #supply:pile("beast") == 0)
      assert(supply:pile(decision.options[1].value).tokens.coin == 2)
      for name in pairs(view.zones) do assert(name == "supply" or name == "taken") end)") == "");
    CHECK_CONTAINS(view_failure(game, "view.zones.supply:pile('bugs')"), "did you mean \"bug\"?");
    CHECK_CONTAINS(view_failure(game, "view.zones.supply.pile('bug')"), "needs a colon");
}

TEST_CASE("a view has boards, and the dice that its seat saw fall") {
    const Game game = test::sketch(R"(local isle = game.boards.isle
      function play()
        local p, q = game.players[1], game.players[2]
        isle:space("hill"):add(game.box.cards[1])
        game.tokens.coin:put(isle:space("bay"), 2)
        game.dice.open:roll(2)
        game.dice.screened:roll(1, { seen_by = q })
        p:choose("Go", { isle:space("hill"), { to = isle:space("peak") }, game.dice.open.faces[1] })
        game:finish { winners = {} }
      end)",
                                   R"(
      [[board]]
      id = "isle"
      spaces = [
        { id = "bay", x = 0, y = 0, links = ["hill", "wood"], worth = 3 },
        { id = "hill", x = 1, y = 0, links = ["peak"] },
        { id = "wood", x = 0, y = 1, links = ["peak"] },
        { id = "peak", x = 1, y = 1, one_way = ["pit"] },
        { id = "pit", x = 2, y = 1 },
      ]
      [[die]]
      id = "open"
      count = 2
      faces = [{ hits = 1 }, { hits = 1, wild = true }]
      [[die]]
      id = "screened"
      faces = [1, 2])");
    CHECK(view_failure(game, R"(local isle = view.boards.isle
      local bay, hill, peak = isle.spaces[1], isle:space("hill"), isle:space("peak")
      local function ids(spaces) return table.concat(spaces:map("id"), " ") end
      assert(#isle.spaces == 5 and bay.fields.worth == 3 and bay.worth == 3 and peak.y == 1)
      assert(bay.tokens.coin == 2 and #bay == 0 and bay:count() == 0 and hill[1].name == "Ant")
      assert(ids(bay:neighbours()) == "hill wood" and ids(bay:within(2)) == "hill wood peak")
      assert(bay:distance("pit") == 3 and isle:space("pit"):distance(bay) == nil)
      assert(ids(bay:path(peak)) == "hill peak" and isle:space("pit"):path(bay) == nil)
      assert(ids(bay:path(peak, { through = function(space) return #space == 0 end })) == "wood peak")
      assert(decision.options[1].value == hill and decision.options[2].value.to == peak)
      assert(decision.options[3].value.hits == 1 and view.dice.open:sum("hits") == 2)
      assert(view.dice.screened[1].hidden and view.dice.screened[1].value == nil)
      assert(next(view.zones) == nil))") == "");
    CHECK_CONTAINS(view_failure(game, "view.boards.isle:space('hil')"), "did you mean \"hill\"?");
    CHECK_CONTAINS(view_failure(game, "view.boards.isle.spaces[1]:distance(view)"), "a space of");
    CHECK_CONTAINS(view_failure(game, "view.boards.isle.spaces[1]:path('pit', { thru = 1 })"),
                   "through");
}

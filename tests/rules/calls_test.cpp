#include "rules/play_body.hpp"
#include "table/log.hpp"
#include "table/view.hpp"

#include <array>
#include <map>

using namespace playproof;
using namespace playproof::rules;
using test::fault_of_body;
using test::with_zones;

namespace {

std::vector<std::string> labels_of(const Match& match) {
    std::vector<std::string> labels;
    while (labels.size() < match.decision().count()) labels.push_back(match.label(labels.size()));
    return labels;
}

std::string story_of(const Log& log) {
    std::string story;
    for (const LogEntry& entry : log.entries()) story += entry.text + "\n";
    return story;
}

using Words = std::vector<std::string>;

} // namespace

TEST_CASE("zones and lists are read by every kind of test and key") {
    CHECK(fault_of_body(R"(a:add(cards)
      assert(#a == 3 and a[1] == ant and a:top() == cat and a[4] == nil and a[0] == nil)
      assert(names(a:where("kind", "bug")) == "Ant Bee" and names(a:where("flies")) == "Bee")
      assert(names(a:where { kind = "bug", value = 2.0 }) == "Bee")
      assert(#a:where("value", tostring(2)) == 0)
      assert(names(a:except(bee)) == "Ant Cat" and names(a:except { ant, cat }) == "Bee")
      assert(a:count("flies", nil) == 2 and a:count() == 3 and a:has(cat) and not b:has(cat))
      assert(a:sum("width") == 2 and a:max("value") == 3 and a:min("name") == "Ant")
      assert(b:max("value") == nil and b:top() == nil and ant.flies == nil)
      assert(a:sum(function(c) return c.value / 2 end) == 3 and a:find("kind", "beast") == cat)
      assert(names(a:sorted(function(c) return -c.value end)) == "Cat Bee Ant")
      assert(game.players:except(p)[1] == q and game:players_from(q)[2] == p and p.previous == q)
      p.state = { gold = 2 } q.state.gold = 5
      assert(game:best(game.players, "gold") == q and game:best({ 4, 2 }, { lowest = true }) == 2)
      assert(#game.box.spare_pawns == 4 and "a " .. ant == "a Ant" and type(ant) == "table")
      assert(game:deck_of(ant) == "cards" and game:zone_of(ant).name == "a" and p.hand.owner == p))") ==
          "");
}

TEST_CASE("a list is the script's own, and a loop may empty the zone that it goes through") {
    CHECK(fault_of_body(R"(a:add(cards)
      local list = a:where("kind", "bug")
      table.insert(list, 1, cat)
      assert(table.remove(list) == bee and names(list) == "Cat Ant" and #a == 3)
      table.sort(list, function(x, y) return x.value < y.value end)
      assert(names(list) == "Ant Cat" and list:sum("value") == 4)
      for _, card in ipairs(a) do b:add(card) end
      for _, card in pairs(b) do a:add(card, { at = "bottom" }) end
      assert(names(a) == "Cat Bee Ant" and #b == 0)
      b:add { nil, ant, nil, { bee } }
      b:add(cat, { at = 2 })
      assert(names(b) == "Ant Cat Bee")
      game:zone_on(ant):add(bee)
      a:add(ant)
      assert(game:zone_on(ant):top() == bee)
      game:to_box(a)
      assert(game:zone_of(ant) == cards))") == "");
}

TEST_CASE("when_empty, when_emptied and ties may hold decisions") {
    CHECK(
        fault_of_body(
            R"(a:add(cards)
      assert(#pile:deal(b, 2) == 2 and refills == 2 and emptied == 2)
      assert(#pile:deal_up_to(b, 5) == 1 and #a == 0)
      pile:add(b) b:add(pile) assert(emptied == 4)
      local picked = game:best(b, function() return 1 end,
        { ties = function(tied) return p:choose("Which?", tied) end })
      assert(b:has(picked))
      game:finish { score = { 1, 1 }, ties = function(tied) return q:choose("Who?", tied) end })",
            R"(local refills, emptied = 0, 0 local pile = game:zone("pile", { )"
            R"(when_empty = function(z) refills = refills + 1 z:add { game.players[1]:may("Refill", {}) or a:top() } end, )"
            R"(when_emptied = function() emptied = emptied + game.players[2]:choose("Count", { 1, 1 }) end }))") ==
        "");
}

TEST_CASE("every order of a shuffled zone is as likely, however it is read") {
    for (const char* read : {"hidden[2].value", "hidden:deal(a).value", "hidden:bottom().value",
                             "hidden:where('value')[1].value",
                             ("hidden:except(bee):shuffle() and "
                              "hidden:find(function() return true end).value")}) {
        const Game game = test::sketch(
            with_zones(std::string("hidden:add(cards) hidden:shuffle() game:record('first', ") +
                       read + ") a:add(hidden) game:record('then', a:top().value)"));
        Match match(game, 2);
        std::array<int, 4> firsts{}, thens{};
        for (std::uint64_t seed = 0; seed < 900; ++seed) {
            match.start(seed);
            REQUIRE(test::first_fault(match) == "");
            ++firsts.at(static_cast<std::size_t>(match.result().records[0].value));
            ++thens.at(static_cast<std::size_t>(match.result().records[1].value));
        }
        for (const int value : {1, 2, 3}) {
            CHECK_MESSAGE(std::abs(firsts[value] - 300) < 57, read);
            CHECK_MESSAGE(std::abs(thens[value] - 300) < 57, read);
        }
    }
}

TEST_CASE("a shuffle costs a draw only for each card that is looked at") {
    const Game game = test::sketch(with_zones(R"(hidden:add(cards) hidden:shuffle()
      assert(hidden:sum("value") == 6 and #hidden:where("name", "Cat") == 1)
      hidden:add(game.box.spare_pawns[1], { at = "bottom" }) hidden:deal(a)
      assert(hidden[1].name == "Pawn"))"));
    Match match(game, 2);
    match.start(1);
    CHECK(test::first_fault(match) == "");
    CHECK(match.tape().draws.size() == 1);
}

TEST_CASE("decisions have readable labels, and come one at a time") {
    const Game game = test::sketch(with_zones(R"(p.hand:add { ant, bee } q.hand:add(cat)
      p:may("One", { ant, q, a, 2.5, true, { card = bee, target = q }, { label = "rest", 1 }, cat })
      assert(names(p:choose_many("Many", p.hand, { min = 1 })) == "Bee")
      assert(table.concat(q:choose_order("Order", { "x", nil, "y" })) == "yx")
      local all = game:choose_all("All", function(r) return r.hand end, { players = { q } })
      assert(all[1] == nil and all[2] == cat and p:may("None", {}) == nil))"));
    Match match(game, 2);
    match.start(1);
    const auto expect = [&](const Words& labels, std::size_t choice) {
        CHECK(labels_of(match) == labels);
        match.choose(choice);
    };
    CHECK(match.place().line == 4);
    expect({"Ant", "seat 2", "a", "2.5", "yes", "card Bee, target seat 2", "rest",
            "card 1 of seat 2's hand", "pass"},
           0);
    expect({"Ant", "Bee"}, 1);
    expect({"Ant", "done"}, 1);
    expect({"x", "y"}, 1);
    CHECK_THROWS_AS(match.choose(1), std::out_of_range);
    expect({"x"}, 0);
    expect({"Cat"}, 0);
    expect({"pass"}, 0);
    CHECK(test::first_fault(match) == "");
    CHECK(match.result().decisions == 7);
    CHECK(match.result().forced == 3);
    CHECK(match.usage().cards[0].offered == 3);
    CHECK(match.usage().cards[0].chosen == 1);
}

TEST_CASE("a seat's view and log hold only what it may see") {
    const Game game = test::sketch(with_zones(
        R"(p.hand:add(ant) hidden:add { bee, cat } game:roll(6, { seen_by = p }) print("aside")
      p:choose("Plot", { "poison" }, { secret = true }) p:choose("Point", p.hand)
      game:show(cat, q) stack:add(game.box.spare_pawns) shy:add(stack[1])
      game:choose_all("Vote", { "aye", "nay" }))",
        R"(local stack = game:zone("stack", { seen_by = "top" }) local shy = game:zone("shy", { seen_by = function(viewer) return viewer.seat == 1 end }))"));
    Match match(game, 2);
    const auto second = id<Seat>(1);
    Log all, seen(second);
    match.add_listener(all);
    match.add_listener(seen);
    match.start(1);
    for (int decision = 0; decision < 3; ++decision) match.choose(0);
    for (const char* secret : {"Ant", "Bee", "d6", "aside", "Plot", "aye"}) {
        CHECK_CONTAINS(story_of(all), secret);
        CHECK_MESSAGE(!test::contains(story_of(seen), secret), secret);
    }
    CHECK(describe_table(match, second) ==
          Words{"hidden: 1 hidden card, Cat", "stack: 2 hidden cards, Pawn (blue)",
                "shy: 1 hidden card", "seat 1's hand: 1 hidden card"});
    CHECK(describe_table(match, id<Seat>(0))[2] == "shy: Pawn (red)");
    match.choose(1);
    CHECK_CONTAINS(story_of(seen), "seat 1, Vote: aye");
}

TEST_CASE("the result and the usage say what happened") {
    const Game game = test::sketch(with_zones(R"(game:round() game:rule("one") game:rule("one")
      hidden:add(cards) hidden:shuffle() hidden:deal(p.hand, 2) hidden:add(p.hand) hidden:shuffle()
      game.tokens.coin:put(p, 3) game.tokens.coin:take(p, 2) q:tag("wolf")
      game:record("last", 1) game:record("last", true) game:tally("sum", 2) game:tally("sum")
      if false then game:tally("never") end
      game:finish { score = { [p] = 4, [q] = 3 }, lowest = true, reason = "done" })"));
    Match match(game, 2);
    match.start(1);
    const Result& result = match.result();
    REQUIRE(match.status() == Status::finished);
    CHECK(result.win(id<Seat>(1)) == 1);
    CHECK(result.scores == std::vector<double>{4, 3});
    CHECK(result.reason == "done");
    CHECK(result.tags.at(0).seats == Seats(id<Seat>(1)));
    std::map<std::string_view, double> records;
    for (const Record& record : result.records) records[record.name] = record.value;
    CHECK(records == std::map<std::string_view, double>{{"last", 1}, {"never", 0}, {"sum", 3}});
    const Usage& usage = match.usage();
    const ZoneUse& pile = usage.zones.at(game.decks.size() + 2);
    CHECK(std::array{pile.least, pile.most, pile.dealt, pile.reshuffles} == std::array{1, 3, 2, 1});
    CHECK(usage.components[0].most_out == 3);
    CHECK(usage.components[0].most_in_use == 2);
    CHECK(usage.tokens[0].peak == 3);
    CHECK(usage.rules.at(0).count == 2);
    CHECK_FALSE(usage.cards[3].left_box);
}

TEST_CASE("each hole in the rules is its own finding, at its line") {
    const std::vector<std::pair<const char*, const char*>> cases = {
        {"a:deal(p.hand, 2)", R"(ran-out:3: seat 1 must draw 2 from "a", which is empty)"},
        {"game:pick(a)", "ran-out:3:"},
        {"game.tokens.coin:take(ant)", R"(ran-out:3: 1 "coin" token must be taken from the card)"},
        {"p:choose('Play', a)", R"(no-move:3: seat 1 must choose "Play")"},
        {"p:choose_many('Drop', { 1 }, { min = 2 })", "no-move:3:"},
        {"game:best(cards, 'kind')", "tie:3: Ant and Bee tie"},
        {"game:finish { score = { 1, 1 } }", "tie:3: seat 1 and seat 2 tie for the win"},
        {"game.tokens.coin:put(a, 4)", "token-shortage:3: 4"},
        {"do return end", "no-result:4:"},
        {"game:finish { reason = 'x' }", "no-result:3:"},
        {"while true do game:round() end", "endless:3: the game is still going after 1,000 rounds"},
        {"while true do p:may('x', {}) end", "endless:3: the game is still going after 20,000"},
        {"game:require(#a > 0, 'a is full')", "broken-claim:3: this claim is false: a is full"},
        {"game:undefined('two kings')", "undefined:3: the rules do not cover this: two kings"},
        {"cards:where(function() return p:choose('x', { 1 }) end)", "choice-in-callback:3:"},
        {"table.sort({ 1, 2 }, function() return p:may('x', {}) end)", "choice-in-callback:3:"},
    };
    for (const auto& [body, expected] : cases) CHECK_CONTAINS(fault_of_body(body), expected);
}

TEST_CASE("a game goes on after a tie or a shortage, and reports each once") {
    const Game game = test::sketch(
        with_zones("for _ = 1, 3 do game:best(cards, 'kind') game.tokens.coin:put(p, 2) end"));
    Match match(game, 2);
    match.start(1);
    CHECK(match.status() == Status::finished);
    CHECK(match.faults().size() == 2);
    CHECK(match.usage().tokens[0].peak == 6);
}

TEST_CASE("a slip in a call is named, with the likely fix") {
    const std::vector<std::pair<const char*, const char*>> cases = {
        {"print(ant.vaule)", R"(no card has a field named "vaule" (did you mean "value"?))"},
        {"cards:sum('vaule')", R"(did you mean "value"?)"},
        {"hiden:shuffle()", R"(nothing is named "hiden" here (did you mean "hidden"?))"},
        {"a:shufle()", R"(did you mean "shuffle"?)"},
        {"print(p.hnad)", R"(did you mean "hand"?)"},
        {"print(game.options.szie)", R"(there is no option named "szie" (did you mean "size"?))"},
        {"print(game.box.crads)", R"(did you mean "cards"?)"},
        {"game:finsh {}", R"(did you mean "finish"?)"},
        {"game:finish { winner = p }", R"(did you mean "winners"?)"},
        {"p.state.gold = 1 print(p.state.gold + p.state.glod)", R"(did you mean "gold"?)"},
        {"print(math.flor(1))", R"(did you mean "floor"?)"},
        {"a.shuffle()", "needs a colon"},
        {"game.round()", "write game:round(...)"},
        {"a:add(b:top())", "add needs a card, or a list or zone of cards, but was given nil"},
        {"cards:deal(p)", "deal needs a zone, but was given the player in seat 1"},
        {"cards:deal(a, 1.5)", "a whole number from 0 up, but was given the number 1.5"},
        {"p:choose(cards)", "needs a prompt first"},
        {"ant.value = 2", "a card is as it was printed"},
        {"p.gold = 2", "p.state.gold"},
        {"table.insert(a, ant)", "cards move only by add and deal"},
        {"cards:where('flies'):add(ant)", "only a zone can add"},
        {"game:zone('late')", "move it to the top of the script"},
        {"game:finish { score = function() end }", "the score of seat 1 is nil"},
        {"game:best(cards, 'kind', { ties = function() return 1 end })", "one of those that tie"},
        {"print(\u201Chi\u201D)", "straight quotes"},
    };
    for (const auto& [body, expected] : cases) {
        const std::string fault = fault_of_body(body);
        CHECK_CONTAINS(fault, "script-error:3: ");
        CHECK_CONTAINS(fault, expected);
    }
    CHECK(fault_of_body("if not winner then winner = p end") == "");
}

TEST_CASE("slips that would give a wrong game in silence are errors") {
    const std::pair<const char*, const char*> slips[] = {
        {"a:add(cards) a:deal(b, ant.flies)", "deal needs a whole number"},
        {"cards:where('value', '>', 2)", "one field with one value"},
        {"cards:count('kind', { 'bug', 'beast' })", "one field with one value"},
        {"game:zone_on(ant):add(ant)", "Ant would lie on itself"},
        {"a:add(ant) game:zone_on(ant):add(bee) game:zone_on(bee):add(a)", "lie on itself"},
        {"table.remove(game.players) game:choose_all('Bid', { 1 })", "game.players has been"},
        {"table.remove(game.players) game:finish { score = { 1, 2 } }", "game.players has been"},
        {"game:require('all is well', false)", "the condition first"},
        {"p.state.out = true game.players:except('uot')", "nothing named"}};
    for (const auto& [body, message] : slips) CHECK_CONTAINS(fault_of_body(body), message);
}

TEST_CASE("players who are out can be left out") {
    CHECK(fault_of_body(R"(assert(#game.players:except("out") == 2)
      p.state.out = true
      local seats = ""
      for seat, bid in ipairs(game:choose_all("Bid", { 7 }, { players = game.players:except("out", true) })) do
        seats = seats .. seat .. bid
      end
      assert(seats == "27"))") == "");
}

TEST_CASE("game:list joins zones, lists and tables alike") {
    CHECK(fault_of_body(R"(a:add(cards)
      local joined = game:list(a:where("kind", "beast"), {}, a, b)
      assert(names(joined) == "Cat Ant Bee Cat")
      table.insert(joined, bee)
      assert(#joined == 5 and #a == 3 and names(game:list({ bee }, a)) == "Bee Ant Bee Cat"))") ==
          "");
}

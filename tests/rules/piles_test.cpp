#include "rules/watched_game.hpp"

#include <array>

using namespace playproof;
using namespace playproof::rules;
using test::fault_of_body, test::fault_of_declaring, test::sketch, test::WatchedGame,
    test::with_zones;

namespace {

const std::string by_kind = "local supply = game:piles('supply', { by = 'kind' })";

/// Answers at random. Without `random_seats`, every decision is written out for it.
struct StreamPolicy : Policy {
    StreamPolicy(std::uint64_t seed, bool is_quick) : stream(seed), seats{&stream, &stream} {
        if (is_quick) random_seats = seats;
    }
    std::size_t choose(const MatchState& match) override {
        const auto count = static_cast<std::uint32_t>(match.decision().count());
        return count == 1 ? 0 : stream.below(count);
    }

    Random stream;
    std::array<Random*, 2> seats;
};

} // namespace

TEST_CASE("piles sort what comes, by whichever call, and read as one zone") {
    CHECK(fault_of_body(R"(supply:add(cat) cards:deal(supply) supply:add { ant }
        assert(names(supply) == "Bee Ant Cat" and supply[3] == cat and #supply == 3)
        assert(supply:sum("value") == 6 and supply:count("kind", "bug") == 2 and supply:has(cat))
        supply:add(ant, { at = "bottom" }) supply:add(supply) supply:add(supply:pile("bug"))
        assert(names(supply:tops()) == "Bee Cat" and supply:pile(bee) == supply:pile("bug"))
        for _, card in ipairs(supply) do b:add(card) end
        assert(#b == 3 and #supply:tops() == 0 and supply:empty_piles() == 2)
        supply:add(b) a:add(supply) assert(#a == 3 and #supply == 0)
        assert(#supply:pile("mineral") == 0 and #supply:pile(7):deal_up_to(a, 1) == 0)
        supply:add(a) assert(p:choose("Any", supply)))",
                        by_kind) == "");
    CHECK(fault_of_body("row:add(cards) assert(row:pile(2.0)[1] == bee and #row:pile(4) == 0)",
                        "local row = game:piles('row', { by = 'value' })") == "");
}

TEST_CASE("each pile has its own last card, shuffle and top") {
    const WatchedGame played(sketch(with_zones(
        "supply:add(cards) a:add(cat) assert(gone == supply:pile('beast')) supply:shuffle() "
        "game.tokens.coin:put(gone) game:record('top', supply:tops()[1].value)",
        "local gone local supply = game:piles('supply', { by = 'kind', seen_by = 'top', "
        "when_emptied = function(pile) gone = pile end })")));
    REQUIRE(test::first_fault(played.match) == "");
    const std::string top = played.match.result().records.at(0).value == 1 ? "Ant" : "Bee";
    CHECK(played.seen(1) == "a: Cat\nsupply: bug x2 (" + top + " on top), beast (empty) [1 coin]");
}

TEST_CASE("wrong piles and wrong uses of them are named") {
    CHECK_CONTAINS(fault_of_declaring("game:piles('s')"), R"(:2: nothing says how "s" is sorted)");
    CHECK_CONTAINS(fault_of_declaring("game:piles('s', { by = 'nmae' })"),
                   R"(did you mean "name"?)");
    CHECK_CONTAINS(fault_of_declaring("game:piles('s', { by = 'name', grid = {} })"),
                   R"(no setting named "grid")");
    CHECK_CONTAINS(fault_of_declaring("game:zone('s') game:piles('s', { by = 'name' })"),
                   "is taken");
    CHECK_CONTAINS(
        fault_of_declaring(
            "for n = 1, 9995 do game:zone('z' .. n) end game:piles('s', { by = 'name' })"),
        "counting each pile");
    CHECK_CONTAINS(fault_of_body("supply:add(game.box.spare_pawns)", by_kind), R"(has no "kind")");
    CHECK_CONTAINS(fault_of_body("supply:top()", by_kind), ":pile(value):top()");
    CHECK_CONTAINS(fault_of_body("supply:pile()", by_kind), "pile needs a card or its kind");
    CHECK_CONTAINS(fault_of_body("supply:add(cat) supply:pile('beast'):deal(a, 2)", by_kind),
                   R"--(ran-out:3: 1 card must be drawn from "supply (beast)")--");
}

TEST_CASE("distinct offers each design once, and hands back an item of the list") {
    const std::pair<std::string, std::string> cases[] = {
        {"p:may('Pick', pawns, once)", "Pawn (red); Pawn (blue); pass"},
        {"p:choose('Pick', { 'x', 1, 'x', 1.0, '1', true }, once)", "x; 1; 1; yes"},
        {"p:choose('Pick', { 'x', 'x', 'y' }, once)", "x; y"},
        {"p:choose('Pick', pawns:map(function(c) return { c, q } end), once)",
         "Pawn (red) seat 2; Pawn (blue) seat 2"},
        {"p:choose_order('Pick', pawns, once)", "Pawn (red); Pawn (blue)"},
        {"game:choose_all('Pick', pawns, once)", "Pawn (red); Pawn (blue)"},
        {"hidden:add(pawns:where('colour', 'red')) p:choose('Pick', hidden, once)",
         "card 1 of hidden; card 2 of hidden"},
    };
    const std::string top = "local once, pawns = { distinct = true }, game.box.spare_pawns";
    for (const auto& [body, offered] : cases) {
        CHECK(WatchedGame(sketch(with_zones(body, top))).offered() == offered);
    }
    WatchedGame played(sketch(with_zones(R"(
        assert(p:choose("Pick", { "x", "x", "y" }, once) == "y")
        assert(p:may("Pick", { "x", "x" }, once) == nil)
        local words = p:choose_many("Pick", { "x", "x", "y", "y" }, { max = 2, distinct = true })
        assert(table.concat(words) == "yy")
        local two = p:choose_many("Pick", pawns, { max = 2, distinct = true })
        assert(two[1] ~= two[2] and two:count("colour", "blue") == 2))",
                                         top)));
    while (!played.match.over()) played.match.choose(1);
    CHECK(test::first_fault(played.match) == "");
}

TEST_CASE("the short way through a random seat's decisions plays the same game") {
    const Game game = sketch(with_zones(R"(
        for round = 1, 6 do
          local how = { distinct = round % 2 == 0, secret = round > 4 }
          p.hand:add(game:list(a, q.hand, hidden, cards, pawns)) p.hand:shuffle()
          a:add(p:choose_many("Many", p.hand, { max = 4, distinct = how.distinct }))
          hidden:add(p:choose("One", p.hand, how))
          q.hand:add { q:may("Any", game:list(a, hidden, p.hand), how), q:may("None", b:where(), how) }
          b:add(p:choose_order("Order", game:list(p.hand, a), how))
          a:add(game:choose_all("All", b, how)) a:add(b)
        end)",
                                        "local pawns = game.box.spare_pawns"));
    Match match(game, 2);
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        std::array<std::string, 2> accounts;
        for (const bool is_quick : {false, true}) {
            StreamPolicy policy(seed, is_quick);
            match.start(seed, &policy);
            std::string& account = accounts.at(is_quick ? 1 : 0);
            account = test::first_fault(match) + join(describe_table(match, std::nullopt), "\n");
            for (const std::uint32_t choice : match.tape().choices)
                account += std::to_string(choice);
            for (const CardUse& use : match.usage().cards)
                account += std::to_string(use.offered * 99 + use.chosen);
        }
        REQUIRE(match.result().decisions > 6);
        REQUIRE(accounts[0] == accounts[1]);
    }
}

TEST_CASE("hands are passed all at once, and seen only by those who held them") {
    const std::string deal = "local r = game.players[3] p.hand:add(ant) q.hand:add(cards) ";
    const WatchedGame left(sketch(with_zones(deal + "game:pass('hand', 'left')")), 3);
    CHECK(left.seen(0) == "seat 2's hand: Ant\nseat 3's hand: Bee, Cat");
    CHECK_CONTAINS(left.told(1),
                   "2 cards: seat 2's hand -> seat 3's hand\nAnt: seat 1's hand -> seat 2's hand");
    CHECK(left.match.usage().zones[index(left.match.table().zone_of(CardId{0}))].most == 2);
    CHECK(WatchedGame(sketch(with_zones(deal + "game:pass('hand', 'right')")), 3).seen(0) ==
          "seat 1's hand: Bee, Cat\nseat 3's hand: Ant");
    CHECK(WatchedGame(
              sketch(with_zones(deal + "game:pass('hand', 'left', { players = { p, r } })")), 3)
              .seen(0) == "seat 2's hand: Bee, Cat\nseat 3's hand: Ant");
    CHECK(fault_of_body("p.pack:place(cat, { 1, 2 }) game:pass(packs, 'left') assert(q.pack:at(2, "
                        "2) == cat and left == p)",
                        "local left local packs = game:zone_each('pack', { grid = { 2, 2 }, "
                        "when_emptied = function(_, owner) left = owner end })") == "");
    CHECK_CONTAINS(fault_of_body("game:pass('hand')"), R"("left" passes to p.next)");
    CHECK_CONTAINS(fault_of_body("game:pass(p.hand, 'left')"), "the name of the players' zones");
}

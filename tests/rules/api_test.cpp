#include "rules/api.hpp"

#include "rules/play_body.hpp"
#include "table/log.hpp"

#include <fmt/core.h>

#include <algorithm>

using namespace playproof;
using namespace playproof::rules;

namespace {

struct CallCase {
    std::string call;
    std::string right; ///< asserts what it can of the value
    std::string slip, message;
    std::string told; ///< in `account_of`, for a call that leaves nothing for a script to read
};

const std::string api_top_level =
    "local coin, packs = game.tokens.coin, game:zone_each('pack', { "
    "grid = { 2, 2 }, turning = true }) "
    "game:running_score(function(p) return p.seat * 10 end) "
    "local run, has = game:effects('kind', { bug = function(_, n) "
    "return n end, beast = true }, { deck = 'cards' }) "
    "game:counter('threat', { start = 1, min = 0, max = 9 }) "
    "game:counter_each('ready', { start = false }) "
    "local supply = game:piles('supply', { by = 'kind', lies = 'left' }) local d2, "
    "isle = game.dice.d2, game.boards.isle "
    "local bay, hill, peak = table.unpack(isle.spaces)";

const std::string api_components = R"(
[keywords.bug]

[[die]]
id = "d2"
count = 2
faces = [1, 2]

[[board]]
id = "isle"
spaces = [
  { id = "bay", x = 0, y = 1, links = ["hill"], worth = 3 },
  { id = "hill", x = 1, y = 0, links = ["peak"] },
  { id = "peak", x = 2, y = 0 },
]
)";

const CallCase call_cases[] = {
    {"Game:zone_of",
     "a:add(ant) assert(game:zone_of(ant) == a and game:zone_of(bee) == game.box.cards)",
     "game:zone_of(a:top())", "zone_of needs a card, but was given nil"},
    {"Game:zone_on",
     "game:zone_on(ant):add(bee) a:add(ant) assert(names(game:zone_on(ant)) == 'Bee')",
     "game:zone_on(cards)", "zone_on needs a card, but was given the zone"},
    {"Game:deck_of",
     "assert(game:deck_of(game.box.spare_pawns[1]) == 'spare-pawns' and ant.id == 'ant')",
     "game:deck_of('ant')", "deck_of needs a card, but was given the text"},
    {"Game:keyword",
     "assert(game:keyword(ant, 'bug', 'kind') == true and game:keyword(ant, 'bug') == nil)",
     "game:keyword(ant, 'bugg')", "the game has no keyword \"bugg\""},
    {"Game:show", "hidden:add(cards) game:show(ant, q) game:show({ bee, cat })",
     "game:show(p, ant)", "show needs a player or a list of players",
     "Ant in hidden is shown to seat 2"},
    {"Game:to_box",
     "a:add(cards) game:to_box { cat, ant } assert(names(cards) == 'Cat Ant' and #a == 1)",
     "game:to_box(a:top())", "to_box needs a card, or a list or zone of cards"},
    {"Game:zone", "assert(game.zones.a == a and a.name == 'a' and a.owner == nil)",
     "game:zone('late')", "game:zone is called during a game"},
    {"Game:zone_each", "assert(packs[2] == q.pack and q.pack.owner == q and #packs == 2)",
     "game:zone_each('late')", "game:zone_each is called during a game"},
    {"Zone:add",
     "a:add { ant, bee } a:add(cat, { at = 'bottom' }) assert(names(a) == 'Cat Ant Bee')",
     "a:add(ant, 'bottom')", "add needs settings such as { at = ... }"},
    {"Zone:deal", "assert(cards:deal(a) == cat and names(cards:deal(b, 2)) == 'Bee Ant')",
     "cards:deal(2, a)", "deal needs a zone, but was given the number 2"},
    {"Zone:deal_up_to", "assert(names(cards:deal_up_to(a, 5)) == 'Cat Bee Ant' and #cards == 0)",
     "cards:deal_up_to(a)", "deal_up_to needs a whole number from 0 up"},
    {"List:top", "assert(cards:top() == cat and a:top() == nil)", "cards.top()",
     "write zone:top(...)"},
    {"List:bottom", "assert(cards:bottom() == ant and a:bottom() == nil)", "cards.bottom()",
     "write zone:bottom(...)"},
    {"List:where", "assert(names(cards:where('kind', 'bug')) == 'Ant Bee')",
     "cards:where('knid', 'bug')", R"(did you mean "kind"?)"},
    {"List:except", "assert(names(cards:except('flies')) == 'Ant Cat')", "cards:except()",
     "except needs a test or an item"},
    {"List:count", "assert(cards:count('kind', 'bug') == 2)", "cards:count('value', '>', 1)",
     "count compares one field with one value"},
    {"List:has", "assert(cards:has('value', 3) and not cards:has('value', 4))",
     "cards:has(a:top())", "has needs a field's name, a function or an item"},
    {"List:find", "assert(cards:find('kind', 'bug') == ant and cards:find('kind', 'fish') == nil)",
     "cards:find('Ant')", R"(no card has a field named "Ant")"},
    {"List:sum", "assert(cards:sum('value') == 6 and a:sum('value') == 0)", "cards:sum('name')",
     R"(sum cannot add the text "Ant")"},
    {"List:max", "assert(cards:max('value') == 3 and a:max('value') == nil)", "cards:max()",
     "max cannot compare the card Ant"},
    {"List:min", "assert(cards:min('value') == 1 and cards:min('width') == 2)", "cards:min(1)",
     "min needs a field's name or a function"},
    {"List:sorted", "assert(names(cards:sorted('kind')) == 'Cat Ant Bee')", "cards:sorted('width')",
     "sorted cannot compare"},
    {"List:map", "assert(table.concat(cards:map('value')) == '123' and #cards:map('flies') == 1)",
     "game:list({ 1 }):map('value')", R"(asks for the field "value" of the number 1)"},
    {"List:shuffle",
     "local seen, list = {}, game:list(1, 2, 3) for _ = 1, 99 do list:shuffle() "
     "seen[table.concat(list)] = 1 end assert(game:list(seen):sum() == 6)",
     "cards.shuffle()", "write zone:shuffle(...)"},
    {"Game:list",
     "assert(table.concat(game:list(1, { 2, 3 }, 'x')) == '123x' and #game:list(cards, a, ant) == "
     "4)",
     "game:list(a:top())", "list needs a list or zone, but was given nil"},
    {"Game:best",
     "assert(game:best(cards, 'value') == cat and game:best(cards, 'kind', { ties = 'last' }) == "
     "bee)",
     "game:best(cards, 'value', { ties = 'share' })",
     R"(ties needs "first", "last", "random" or a function)"},
    {"Game:all_best", "assert(names(game:all_best(cards, 'kind', { lowest = true })) == 'Cat')",
     "game:all_best(cards, 'value', 'lowest')", "all_best needs settings such as { lowest = ... }"},
    {"Game:players_from",
     "assert(game:players_from(q)[1].seat == 2 and game:players_from(q)[2] == q.next and "
     "p.previous == game.players[2])",
     "game:players_from(1)", "players_from needs a player, but was given the number 1"},
    {"Player:tag", "p:tag('wolf', { group = 'role' }) p.state.role = 'wolf'", "p.tag('wolf')",
     "write p:tag(...)", "wolf: seat 1"},
    {"Player:choose", "assert(p:choose('One', { bee }, { secret = true, distinct = true }) == bee)",
     "p:choose(cards)", "choose needs a prompt first"},
    {"Player:may", "assert(p:may('None', a) == nil)", "p:may('One', ant)",
     "may needs a list or zone of options"},
    {"Player:choose_many",
     "assert(#p:choose_many('Two', cards, { min = 2, max = 2, secret = true }) == 2)",
     "p:choose_many('Two', cards, { most = 2 })", R"(choose_many has no setting named "most")"},
    {"Player:choose_order",
     "assert(names(p:choose_order('All', cards):sorted('value')) == 'Ant Bee Cat')",
     "p:choose_order(cards)", "choose_order needs a prompt first"},
    {"Game:choose_all",
     "local bids = game:choose_all('Bid', function(r) return { r.seat * 10 } end, { players = { q "
     "}, secret = true }) assert(bids[2] == 20 and not bids[1])",
     "game:choose_all('Bid', function(r) end)", "choose_all needs a list or zone of options"},
    {"Game:roll",
     "local seen = {} for _ = 1, 99 do seen[game:roll(3, { seen_by = p })] = true end assert(#seen "
     "== 3 and not seen[0])",
     "game:roll(0)", "roll needs a whole number from 1 up"},
    {"Game:pick",
     "local seen = {} for _ = 1, 99 do seen[game:pick(cards).value] = true end assert(#seen == 3 "
     "and #cards == 3)",
     "game:pick(a)", "there is nothing to pick from"},
    {"Tokens:put", "game.tokens.coin:put(ant) coin:put(ant, 2) assert(coin:on(ant) == 3)",
     "coin:put(2, p)", "put needs a card, zone or player"},
    {"Tokens:take", "coin:put(a, 3) coin:take(a) coin:take(a, 1) assert(coin:on(a) == 1)",
     "coin:take(p)", "must be taken from the player in seat 1, which has 0"},
    {"Tokens:take_all", "coin:put(p, 2) assert(coin:take_all(p) == 2 and coin:take_all(p) == 0)",
     "coin:take_all()", "take_all needs a card, zone or player"},
    {"Tokens:on",
     "coin:put(p, 2) assert(coin:on(p) == 2 and coin:on(q) == 0 and coin:on(p.hand) == 0)",
     "coin.on(p)", "write game.tokens.NAME:on(...)"},
    {"Tokens:left", "coin:put(p) assert(coin:left() == 2) coin:put(q, 2) assert(coin:left() == 0)",
     "coin.left()", "write game.tokens.NAME:left(...)"},
    {"Zone:spots",
     "p.pack:place(ant, { 1, 1 }) assert(#p.pack:spots() == 3 and #p.pack:spots(cat) == 2 and "
     "#p.pack:spots(ant) == 4)",
     "a:spots(ant)", R"(spots needs a grid, and "a" is none)"},
    {"Zone:place",
     "p.pack:place(cat, { x = 1, y = 2 }) assert(p.pack:at(2, 2) == cat and #cards == 2)",
     "p.pack:place(cat, { 1, 1 }) p.pack:place(ant, { 2, 1 })", "Cat is in the way"},
    {"Zone:at",
     "p.pack:place(ant, { 2, 1 }) assert(p.pack:at(2, 1) == ant and not p.pack:at(1, 2) and not "
     "p.pack:at(0, 9))",
     "p.pack:at(1)", "at needs a whole number"},
    {"Zone:spot_of",
     "p.pack:place(cat, { x = 2, y = 1, turned = true }) local spot = p.pack:spot_of(cat) "
     "assert(spot.x == 2 and spot.y == 1 and spot.turned and not q.pack:spot_of(cat))",
     "p.pack:spot_of { x = 1, y = 1 }", "spot_of needs a card, but was given a table"},
    {"Game:round",
     "assert(game.round_number == 0 and game:round() == 1 and game.round_number == 1)",
     "game.round()", "write game:round(...)"},
    {"Game:rule", "game:rule('set-up')", "game:rule(1)", "rule needs the id of a rulebook heading",
     "set-up"},
    {"Game:require",
     "game.state.size = game.options.size game:require(game.state.size == 2, 'two')",
     "game:require('two', true)", "the condition first, then its message"},
    {"Game:undefined", "game:undefined('two kings')", "game.undefined('two kings')",
     "write game:undefined(...)", "undefined: the rules do not cover this: two kings"},
    {"Game:record", "game:record('x', 5) game:record('x', true)", "game:record('x', 'five')",
     "record needs a number, true or false", "x = 1"},
    {"Game:tally", "game:tally('y') game:tally('y', 2.5)", "game:tally(1)", "tally needs a name",
     "y = 3.5"},
    {"Game:running_score", "assert(#p.hand == 0)", "game:running_score(print)",
     "game:running_score is called during a game", "running scores 10 20"},
    {"Game:log", "game:log('to', q, ant)", "game.log('hello')", "write game:log(...)",
     "to seat 2 Ant"},
    {"Game:finish",
     "game:finish { score = { 2, 2 }, lowest = true, ties = 'last', reason = 'level' }",
     "game:finish { winner = p }", R"(did you mean "winners"?)",
     "seat 2 wins: level (scores 2, 2)"},
    {"Game:effects", "assert(run(ant, 4) == 4 and has(cat, 'beast'))", "game:effects('kind', {})",
     "game:effects is called during a game"},
    {"Game:on",
     "local n = 0 p.hand:add(cards) game:on('x', function(card) n = n + card.value end, { while_in "
     "= 'hand', "
     "cards = { kind = 'bug' }, own = true, once = true }) game:announce('x', p) assert(n == 1)",
     "game:on('x')", "on needs a function after the event's name"},
    {"Game:announce",
     "local got game:on('x', function(n) got = n end) game:announce('x', 3) assert(got == 3)",
     "game:announce()", "announce needs the name of an event"},
    {"List:at_most",
     "assert(names(cards:at_most('value', 2)) == 'Ant Bee' and names(cards:at_most('width', 5)) == "
     "'Cat')",
     "cards:at_most('name', 2)", R"(at_most cannot compare the text "Ant" with a number)"},
    {"List:at_least",
     "assert(names(cards:at_least('value', 1.5)) == 'Bee Cat' and game.players:at_least('seat', "
     "2)[1] == q)",
     "cards:at_least(2)", "at_least needs a key and then a number"},
    {"Game:pass",
     "p.hand:add(ant) q.hand:add(cards) game:pass('hand', 'left') assert(names(p.hand) == 'Bee "
     "Cat' and q.hand[1] == ant)",
     "game:pass('hands', 'left')", R"(did you mean "hand"?)"},
    {"Game:counter",
     "game.counters.threat = game.counters.threat + 2 assert(game.counters.threat == 3)",
     "game.counters.treat = 1", R"(did you mean "threat"?)", "threat: +2, now 3"},
    {"Game:counter_each", "p.ready = true assert(p.ready == true and q.ready == false)",
     "p.ready = 1", R"(the counter "ready" holds true or false)", "seat 1's ready: now yes"},
    {"Game:piles", "supply:add(cards) assert(#supply == 3 and game:zone_of(ant) == supply)",
     "supply:deal(a)", R"("supply" has several piles)", "Ant, Bee, Cat: the box -> supply"},
    {"Zone:tops", "supply:add(cards) assert(names(supply:tops()) == 'Bee Cat')", "a:tops()",
     R"(tops needs a zone of piles, and "a" is none)"},
    {"Zone:pile",
     "supply:add(cards) assert(supply:pile('bug'):deal(a) == bee and #supply:pile(ant) == 1)",
     "supply:pile('bug'):add(cat)", R"--(Cat does not belong on "supply (bug)")--"},
    {"Zone:empty_piles",
     "assert(supply:empty_piles() == 0) supply:add(cards) a:add(cat) assert(supply:empty_piles() "
     "== 1)",
     "supply.empty_piles()", "write zone:empty_piles(...)"},
    {"Game:team",
     "local red = game:team('red', { q }) assert(red[1] == q and red.name == q.team and "
     "game.teams.red == red and not p.team)",
     "game:team({ p, q })", "team needs a name first", "team red: seat 2"},
    {"Tokens:move",
     "coin:put(bay, 3) coin:move(bay, p, 2) assert(coin:on(bay) == 1 and coin:on(p) == 2)",
     "coin:move(bay, hill)", R"(must be taken from the space "bay", which has 0)"},
    {"Tokens:holders",
     "coin:put(hill) coin:put(q) local all = coin:holders() assert(#all == 2 and all[1] == hill "
     "and all[2] == q)",
     "coin.holders()", "write game.tokens.NAME:holders(...)"},
    {"Die:roll",
     "local seen = {} for _ = 1, 99 do seen[d2:roll(2):sum('value')] = true end "
     "assert(seen[2] and seen[3] and seen[4] and d2.count == 2 and #d2.faces == 2 and "
     "d2:roll().value < 3)",
     "print(d2:roll() + 1)", R"(as in face.value or faces:sum("value"))"},
    {"Board:space",
     "assert(isle:space('bay') == bay and bay.id == 'bay' and bay.fields.worth == 3 and not "
     "hill.worth and bay.y == 1)",
     "isle:space('hil')", R"(did you mean "hill"?)"},
    {"Space:neighbours", "assert(table.concat(hill:neighbours():map('id'), ' ') == 'bay peak')",
     "hill:neighbors()", R"(did you mean "neighbours"?)"},
    {"Space:distance",
     "assert(peak:distance(bay) == 2 and not bay:distance(peak, { through = function(s) return s "
     "~= hill end }))",
     "bay:distance('peak')", "board:space(id) finds one"},
    {"Space:within",
     "assert(table.concat(peak:within(2):map('id'), ' ') == 'hill bay' and #bay:within(0) == 0)",
     "bay:within()", "within needs a whole number"},
    {"Space:path",
     "assert(table.concat(bay:path(peak):map('id'), ' ') == 'hill peak' and #bay:path(bay) == 0)",
     "bay:path(a)", R"(path needs a space, but was given the zone "a")"},
};

/// What a zone's functions do, which only the top level can give it.
const std::string zone_functions =
    "local calls = '' local z = game:zone('z', { "
    "when_empty = function(z) calls = calls .. 'empty ' z:add(a) end, "
    "when_emptied = function() calls = calls .. 'emptied' end }) "
    "local g = game:zone('g', { grid = { 3, 1 }, size = function(c) return c.value, 1 end })";

/// The log, tags, records and running scores of a game of that body. Fails if it meets a slip.
std::string account_of(const std::string& body) {
    const Game game = test::sketch(test::with_zones(body, api_top_level), api_components);
    Match match(game, 2);
    Log log;
    match.add_listener(log);
    match.start(1);
    test::play_on(match, Random(1));
    for (const Fault& fault : match.faults())
        CHECK_MESSAGE(fault.code == Code::undefined, fault.message);
    std::string account;
    for (const LogEntry& entry : log.entries()) account += entry.text + "\n";
    for (const Tag& tag : match.result().tags) {
        account += fmt::format("{}: seat {}\n", tag.name, tag.seats == Seats(Seat{}) ? 1 : 2);
    }
    for (const Record& record : match.result().records) {
        account += fmt::format("{} = {}\n", record.name, record.value);
    }
    if (std::vector<double> scores; match.running_scores(scores)) {
        account += fmt::format("running scores {} {}\n", scores[0], scores[1]);
    }
    return account;
}

} // namespace

TEST_CASE("each call gives its right value, and names its commonest slip") {
    for (const CallCase& each : call_cases) {
        INFO(each.call);
        const std::string account = account_of(each.right);
        if (!each.told.empty()) CHECK_CONTAINS(account, each.told + "\n");
        CHECK_CONTAINS(test::fault_in(test::with_zones(each.slip, api_top_level), api_components),
                       each.message);
    }
    CHECK(test::fault_of_body("a:add(ant) z:deal(b) assert(calls == 'empty emptied') "
                              "assert(#g:spots(bee) == 2 and #g:spots(cat) == 1)",
                              zone_functions) == "");
}

TEST_CASE("every declared call has a case above, and every field and setting is used in one") {
    const std::string shared = test::with_zones("", api_top_level + zone_functions);
    std::string all = shared;
    for (const CallCase& each : call_cases) all += each.right + ' ';
    for (const Topic& topic : api()) {
        for (const Declaration& row : topic.rows) {
            INFO(row.text);
            if (row.function) {
                const std::string call = fmt::format("{}:{}", row.owner, row.name);
                const CallCase* found = std::ranges::find(call_cases, call, &CallCase::call);
                REQUIRE(found != std::end(call_cases));
                const std::string run = found->right + shared;
                CHECK((test::contains(run, fmt::format(":{}(", row.name)) ||
                       test::contains(run, fmt::format(":{} {{", row.name))));
                CHECK((test::contains(found->right, "assert(") || !found->told.empty() ||
                       row.name == "require"));
            } else if (!row.name.empty() && row.name[0] != '[') {
                CHECK_CONTAINS(all, fmt::format(".{}", row.name));
            }
        }
        for (const script::Declarations keys : topic.settings) {
            for (const Declaration& key : keys) CHECK_CONTAINS(all, fmt::format("{} = ", key.name));
        }
    }
}

TEST_CASE("a misspelt field is matched with the declared ones") {
    CHECK_CONTAINS(test::fault_of_body("print(a.onwer)"), R"(did you mean "owner"?)");
    CHECK_CONTAINS(test::fault_of_body("print(game.round_numbr)"), R"(mean "round_number"?)");
}

TEST_CASE("no tokens are left once more are in use than the box has") {
    const Game game = test::sketch(
        test::with_zones("coin:put(p, 5) game:record('left', coin:left())", api_top_level),
        api_components);
    Match match(game, 2);
    match.start(1);
    CHECK(match.result().records.at(0).value == 0);
}

#include "rules/card_sheet.hpp"

using namespace playproof;

namespace {

constexpr std::string_view slip_cards = "name,kind,cost,power,effect,pays\n"
                                        "Scout,unit,1,2,draw 1,wood\n"
                                        "Sage,unit,,1,draw,stoen\n"
                                        "Ogre,unit,3,X,drwa,wood\n"
                                        "Gale,spell,1.5,,,wood\n";

constexpr std::string_view slip_components = R"(
[[deck]]
id = "heroes"
cards = [{ name = "Queen", life = 9 }]
[[token]]
id = "wood"
count = 9
[[token]]
id = "stone"
count = 9
[[die]]
id = "fight"
faces = [{ name = "Sword", hits = 1 }, { name = "Blank" }]
[[board]]
id = "isle"
spaces = [
  { id = "port", x = 0, y = 0, links = ["hill"], toll = 1 },
  { id = "hill", x = 1, y = 0, toll = "two" },
]
)";

struct Slip {
    const char *top, *body; ///< lines 3 and 5; the body may go on
    const char* told;       ///< with "..." for anything
};

// clang-format off
const Slip slips_in_cells[] = {
    {"local fns = { draw = print }", "fns[ogre.effect]()",
     R"(lua:5: ...the effect of Ogre is "drwa" (cards.csv:4, cell E4), and fns has...mean "draw"?)"},
    {"local fns = { draw = print }", "local fn = fns[ogre.effect]\nfn(p)",
     R"(lua:6: ...the effect of Ogre is "drwa" (cards.csv:4, cell E4)...mean "draw"?)"},
    {"", "scout.effect(p)", R"(Scout is "draw 1" (cards.csv:2, cell E2)...with game:effects)"},
    {"", "p.coins = p.coins - sage.cost", "the cost of Sage is empty (cards.csv:3, cell C3)...cost or 0"},
    {"", "print(scout.power + ogre.power)", R"(the power of Ogre is "X" (cards.csv:4, cell D4))"},
    {"", "cards:where(function(c) return c.cost <= p.coins end)",
     "lua:5: attempt to compare nil with number: the cost of Sage is empty (cards.csv:3, cell C3)"},
    {"", "if ogre.power > 2 then end", R"(the power of Ogre is "X" (cards.csv:4, cell D4))"},
    {"", "print(cards:sum('power'))", R"(the power of Ogre is "X" (cards.csv:4, cell D4))"},
    {"", "game:best(cards, 'power')", R"(the power of Ogre is "X" (cards.csv:4, cell D4))"},
    {"", "for _ = 1, gale.power do end", "the power of Gale is empty (cards.csv:5, cell D5)"},
    {"", "cards:deal(p.hand, gale.cost)", "the cost of Gale is 1.5 (cards.csv:5, cell C5)"},
    {"", "p.coins = gale.cost", "the cost of Gale is 1.5 (cards.csv:5, cell C5)"},
    {"", "game:log('Does ' .. gale.effect)", "the effect of Gale is empty (cards.csv:5, cell E5)"},
    {"", "game.tokens[sage.pays]:put(p)", R"(Sage is "stoen" (cards.csv:3, cell F3)...mean "stone"?)"},
    {"local function pay(who, n) who.coins = who.coins - n end", "pay(p, sage.cost)",
     "lua:3: ...the cost of Sage is empty (cards.csv:3, cell C3)"},
    {"", "p.hand:add(sage) print(p.hand:top().cost * 2)", "the cost of Sage is empty"},
    {"", "local queen = game.box.heroes[1]\nprint(queen.cost + 1)",
     R"(Queen is of "heroes", where nothing has the field cost)"},
    {"local run = game:effects('effect', { draw = function(_, _, n) return n + 1 end, drwa = true })",
     "run(sage, p)", R"(the effect of Sage is "draw" (cards.csv:3, cell E3)...no value for n)"},
    {"game:effects('effect', { draw = print })", "", R"(cards.csv:E4: ...mean "draw"?)"},
    {"", "local face = game.dice.fight.faces[2]\np.coins = p.coins + face.hits",
     "the hits of Blank is empty (game.toml:"},
    {"", "local space = isle:space('hill')\np.coins = p.coins - space.fields.toll",
     R"(the toll of hill is "two" (game.toml:)"},
};

const Slip slips_in_lines[] = {
    {"", "local card = p:may('Buy', cards)\nprint(card.cost)", "lua:6: ...line 5, and may gives nil"},
    {"local function buy(card) return card.cost end", "print(buy(p:may('Buy', cards)))",
     "lua:3: ...line 5, and may gives nil"},
    {"", "print(p.hand:top().cost)", "lua:5: ...an empty zone has no top"},
    {"", "if p.hand > 3 then end", "lua:5: ...write # before a zone"},
    {"", "p.coins = p.coins + scout", "lua:5: ...name one of its fields"},
    {"", "p.cions = 1", R"(lua:5: ..."coins")"},
    {"", "print(scout.cots)", R"(lua:5: no card has a field named "cots" (did you mean "cost"?))"},
    {"", "for _, card in p.hand do end", "lua:5: ...with ipairs"},
    {"local run = game:effects('effect', { draw = function(_, who, n) who.coins = n end, drwa = true })",
     "run(scout)", "lua:3: ...rules.lua:5 with 1 value, and none for who (pass who there"},
    {"game:effects('efect', {})", "", R"(lua:3: ...mean "effect"?)"},
    {"game:on('dawn', print, { while_in = 'hnad' })", "", R"(lua:3: ...mean "hand"?)"},
    {"", "isle:space('prot')", R"(lua:5: ...mean "port"?)"},
    {"", "game.dice.fihgt:roll()", R"(lua:5: ...mean "fight"?)"},
    {"", "game:pass('hand', 'lfet')", R"(lua:5: ..."left")"},
    {"", "if p.coins == 1 then\nelse if p.coins == 2 then\nend", R"("else if", in line 6)"},
    {"", "local done = False", R"(lua:5: ...mean "false"?)"},
};

/// Each has a cell or a sign nearby that is not its cause.
const Slip slips_with_decoys[] = {
    {"", "print((sage.cost or 0) + p.state.bonus)", "(give it a starting value, or write (value or 0))"},
    {"", "if p.state.best < 2 and sage.cost then end", "nil with number (one side has no value here)"},
    {"", "local n = sage.cost\nn = p.state.n\nprint(n + 1)", "(local 'n') (give it a starting value"},
    {"", "local t\nprint(t.x)", "(local 't') (it has no value here)"},
    {"", "p.state.gold = 1 -- not bold, bold\nprint(p.state.hold.x, 'cold', 'cold')", "mean \"gold\""},
    {"", "print('it’s != 7 // 2' 1)", "(look for a missing comma or closing bracket)"},
    {"", "local half = 7 // 2 +", "(the slip is on this line or just before it)"},
};
// clang-format on

void check_slip(const Slip& slip) {
    const std::string told = test::how_it_ends(test::sheet_game(
        slip_cards,
        std::string("game:zone_each('hand') game:counter_each('coins')\n"
                    "local p, cards, isle = game.players[1], game.box.cards, game.boards.isle "
                    "local scout, sage, ogre, gale = cards[1], cards[2], cards[3], cards[4]\n") +
            slip.top + "\nfunction play()\n" + slip.body + "\nend",
        slip_components));
    INFO(std::string(slip.body), "\n", told);
    std::size_t at = 0;
    for (std::string_view rest = slip.told; !rest.empty() && at != std::string::npos;) {
        const std::size_t gap = std::min(rest.find("..."), rest.size());
        at = told.find(rest.substr(0, gap), at);
        rest.remove_prefix(std::min(gap + 3, rest.size()));
    }
    CHECK(at != std::string::npos);
}

} // namespace

TEST_CASE("a slip in a cell is told with its card, its cell and its value") {
    for (const Slip& slip : slips_in_cells) check_slip(slip);
}

TEST_CASE("a slip in the script is told with its line and a hint that fits") {
    for (const Slip& slip : slips_in_lines) check_slip(slip);
}

TEST_CASE("no cell is blamed, and no hint given, only because it is near") {
    for (const Slip& slip : slips_with_decoys) check_slip(slip);
}

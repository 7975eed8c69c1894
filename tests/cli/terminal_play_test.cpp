#include "base/text.hpp"
#include "support/support.hpp"

#include <regex>

using namespace playproof;

namespace {

/// Each seat holds two of four distinct cards and bids one.
struct OneBid {
    test::Folder folder;

    OneBid() {
        folder.write("game.toml", R"([game]
players = 2
rules = "rules.lua"
[[deck]]
id = "gems"
cards = [{ name = "Amber", value = 1 }, { name = "Basil", value = 2 },
         { name = "Coral", value = 3 }, { name = "Dunes", value = 4 }]
)");
        folder.write("rules.lua", R"(game:zone_each("hand", { seen_by = "owner" })
game:zone_each("bid")
function play()
  for _, p in ipairs(game.players) do
    p.hand:add(game.box.gems:where(function(gem) return gem.value % 2 == p.seat % 2 end))
  end
  for _, p in ipairs(game.players) do p.bid:add(p:choose("Bid", p.hand)) end
  game:finish { score = function(p) return p.bid:sum("value") end }
end
)");
    }

    test::Run play(std::string_view typed, std::vector<std::string> flags = {}) const {
        flags.insert(flags.begin(), {"play", ".", "-o", "out"});
        return test::run_playproof(flags, folder.path(), typed);
    }
};

/// The last table of a game that has finished shows every player's cards.
std::string before_the_end(const std::string& out) { return out.substr(0, out.rfind("The table")); }

} // namespace

TEST_CASE("a wrong entry asks again, and the game is played to its end") {
    const OneBid game;
    const auto run = game.play("7\nbanana\n\nundo\ncards\n2\n");
    CHECK(run.exit_code == 0);
    for (const char* part :
         {"1.  Amber", "2.  Coral", "“7” is not a choice here; type 1-2", "“banana” is not",
          "no move to take back", "Coral  value 3", "Bot 2 wins\nBot 2 had the highest score, 4.",
          "1.  Bot 2     4\n  2.  Player 1  3"}) {
        CHECK_CONTAINS(run.out, part);
    }
    CHECK_FALSE(test::contains(before_the_end(run.out), "Basil"));
    CHECK_CONTAINS(run.out, "hand: Basil");
}

TEST_CASE("a person may take any seat, and ask for a hint") {
    const auto run = OneBid().play("hint\n2\n", {"--seat", "2", "--json"});
    CHECK_CONTAINS(run.err, "would choose 2: Dunes");
    CHECK(run.json()["winners"] == Value::List{2});
}

TEST_CASE("a move can be taken back, and a game that is left is saved") {
    const OneBid game;
    const auto run = game.play("1\n\nundo\n\n2\n", {"--seat", "1,2"});
    CHECK_CONTAINS(run.out, "Hand over to Player 2");
    CHECK_CONTAINS(run.out, "Saved as out/saved/game-1.json");
    const auto told =
        test::run_playproof({"replay", ".", "out/saved/game-1.json"}, game.folder.path());
    CHECK_CONTAINS(told.out, "Bid: Coral");
    CHECK_FALSE(test::contains(told.out, "Bid: Amber"));
}

TEST_CASE("a seat or bot that does not exist is refused before play") {
    const OneBid game;
    CHECK(game.play("", {"--seat", "3"}).exit_code == 2);
    CHECK(game.play("", {"--bots", "clever"}).exit_code == 2);
}

TEST_CASE("counters and the running score are shown, as far as the seat may know them") {
    const OneBid game;
    const auto table_with = [&](const std::string& options, const std::string& score) {
        game.folder.write("rules.lua", "game:counter_each('life', { start = 20, " + options + R"( })
game:zone_each("hand", { seen_by = "owner" })
game:running_score(function(p) return )" + score +
                                           R"( end)
function play()
  game.box.gems:shuffle()
  for _, p in ipairs(game.players) do
    game.box.gems:deal(p.hand)
    p.life = p.life - p.seat
    p.state.luck = game:roll(6, { seen_by = p })
  end
  game.players[1]:choose("Go on?", { "yes", "no" })
  game:finish { winners = {} }
end)");
        return game.play("", {"--seed", "1"}).out;
    };
    const std::string open = table_with("", "p.life");
    CHECK_CONTAINS(open, "Player 1: score 19, life 19\n");
    CHECK_CONTAINS(open, "Bot 2: score 18, life 18\n");
    const std::string secret = table_with("seen_by = 'owner'", "p.life");
    CHECK_CONTAINS(secret, "Bot 2: life hidden\n");
    CHECK_CONTAINS(secret, "Player 1: score 19");
    CHECK_FALSE(test::contains(secret, "18"));
    for (const char* score : {"p.hand:sum('value')", "p.state.luck"}) {
        const std::string told = table_with("", score);
        CHECK_CONTAINS(told, "Player 1: score");
        CHECK_FALSE(test::contains(told, "Bot 2: score"));
    }
    CHECK_FALSE(test::contains(table_with("", "game.box.gems:sum('value')"), ": score"));
}

TEST_CASE("copies, the map and a winning team are told") {
    const OneBid game;
    game.folder.write("game.toml", game.folder.read("game.toml") + R"([[deck]]
id = "coins"
cards = [{ name = "Copper", count = 3 }, { name = "Gold" }]
[[board]]
id = "isle"
spaces = [{ id = "bay", links = ["hill"], worth = 3 }, { id = "hill" }]
)");
    game.folder.write("rules.lua", R"(game:zone_each("hand", { seen_by = "owner" })
function play()
  local p = game.players[1]
  p.hand:add(game.box.coins)
  p:choose("Spend", p.hand, { distinct = true })
  game:finish { winners = game:team("crew", { p }) }
end)");
    const auto run = game.play("map\n1\n");
    for (const char* part : {"1.  Copper ×3\n", "2.  Gold\n", "bay   leads to hill  worth 3",
                             "Team crew wins: Player 1"}) {
        CHECK_CONTAINS(run.out, part);
    }
}

TEST_CASE("an option comes with its fields in plain words, unless its card is face down") {
    const OneBid game;
    game.folder.write("game.toml", game.folder.read("game.toml") + R"([[deck]]
id = "spells"
cards = [{ name = "Zap", hits = 3, text = "**Deal** {hits}.<br>Draw.", flavour = "Ow", art = "zap" },
         { name = "Hex", hits = 4242 }]
[[die]]
id = "wind"
faces = [{ name = "Gale", sail = 3, colour = "#8fbfd0" }, 5]
[[board]]
id = "isle"
spaces = [{ id = "bay", worth = 3 }]
)");
    game.folder.write("rules.lua", R"(game:zone_each("hand", { seen_by = "owner" })
function play()
  local me, rival = table.unpack(game.players)
  local zap, hex = game.box.spells:find("name", "Zap"), game.box.spells:find("name", "Hex")
  me.hand:add(zap)
  rival.hand:add(hex)
  local faces = game.dice.wind.faces
  me:choose("Take", { zap, hex, faces[1], faces[2], game.boards.isle:space("bay") })
  game:finish { winners = {} }
end)");
    const auto run = game.play("cards\n1\n");
    CHECK_CONTAINS(run.out, R"(
  1.  Zap                     hits 3; text Deal 3. / Draw.
  2.  card 1 of Bot 2’s hand
  3.  Gale                    sail 3
  4.  5
  5.  bay                     worth 3
)");
    for (const char* secret : {"Hex", "4242"})
        CHECK_FALSE(test::contains(before_the_end(run.out), secret));
}

TEST_CASE("copies are counted, and those that differ are told apart") {
    const OneBid game;
    game.folder.write("game.toml", game.folder.read("game.toml") + R"([[deck]]
id = "wolves"
cards = [{ name = "Wolf", count = 12 }]
[[token]]
id = "wound"
count = 2
[[board]]
id = "isle"
spaces = [{ id = "bay" }]
)");
    game.folder.write("rules.lua", R"(game:zone_each("field")
local trap = game:zone("trap", { seen_by = "nobody" })
function play()
  local me, rival = table.unpack(game.players)
  local wolves, bay = game.box.wolves, game.boards.isle:space("bay")
  wolves:deal(bay, 2)
  bay:add(game.box.gems:find("name", "Amber"))
  wolves:deal(bay, 2)
  wolves:deal(me.field)
  wolves:deal(rival.field, 5)
  game.tokens.wound:put(rival.field[1], 2)
  game:zone_on(rival.field[2]):add(game.box.gems:find("name", "Basil"))
  trap:add(game.box.gems:find("name", "Dunes"))
  wolves:deal(game:zone_on(trap:top()))
  me:choose("Strike", { me.field[1], rival.field[1], rival.field[2] })
  game:finish { winners = {} }
end)");
    const std::string out = game.play("").out;
    const std::string table = out.substr(out.find("The table"));
    for (const char* part :
         {"  bay: Wolf ×4, Amber\n", "    field: Wolf [wound ×2], Wolf (with Basil), Wolf ×3\n",
          "  trap: a face-down card (with Wolf)\n", "1.  Wolf, Player 1’s field\n",
          "2.  Wolf, Bot 2’s field [wound ×2]\n", "3.  Wolf, Bot 2’s field (with Basil)\n"}) {
        CHECK_CONTAINS(table, part);
    }
    CHECK_FALSE(test::contains(table, "Dunes"));
}

TEST_CASE("the examples can be played to their end, with the rival's hand hidden throughout") {
    const test::Folder folder;
    std::string firsts;
    for (int move = 0; move < 2'000; ++move) firsts += "1\n";
    for (const auto& [game, shown] : std::vector<std::pair<std::string, std::string>>{
             {"examples/deck-builder", "kind money; cost 0; coins 1\n"},
             {"examples/area-majority", "supply: Red keeper ×18\n"},
             {"examples/duel", ", life 15"},
             {"cards/adventure-caddie", " (with Seat 1's marker)"}}) {
        CAPTURE(game);
        const auto run = test::run_playproof({"play", (test::repository() / game).string(),
                                              "--seed", "3", "--bots", "random", "-o", "out"},
                                             folder.path(), firsts);
        CHECK(run.exit_code == 0);
        CHECK_CONTAINS(run.out, shown);
        CHECK(
            std::regex_search(run.out.substr(run.out.rfind("The table")), std::regex(" wins?\\b")));
        const std::regex hand("    hand: \\d+ face down");
        bool is_rivals = false;
        for (const std::string& line : split(before_the_end(run.out), '\n')) {
            if (!line.starts_with("    ")) is_rivals = line.starts_with("  Bot 2");
            if (is_rivals && line.starts_with("    hand:"))
                CHECK_MESSAGE(std::regex_match(line, hand), line);
        }
    }
}

TEST_CASE("people are named, copies are one choice, and a choice of several says how many") {
    const OneBid game;
    game.folder.write("game.toml", game.folder.read("game.toml") + R"([[deck]]
id = "coins"
cards = [{ name = "Copper", count = 3 }, { name = "Gold" }]
[words]
"Pay: {who} {what}" = "{who} paid {what}."
"{1} pays {2} in all" = "{2} coins left {1}"
)");
    game.folder.write("rules.lua", R"(game:zone_each("hand", { seen_by = "owner" })
function play()
  local p = game.players[1]
  p.hand:add(game.box.coins)
  game.box.coins:add(p:choose_many("Pay", p.hand, { min = 2, max = 2 }))
  game:log(p, "pays", 2, "in all")
  game:log(p.next, "looks on")
  game:finish { score = function() return 1 end, ties = function(tied) return { tied[1] } end }
end)");
    const auto run = game.play("1\n2\n", {"--name", "{what}"});
    for (const char* part :
         {"{what}: Pay\nChoose 2: 0 so far.\n  1.  Copper ×3\n  2.  Gold\n",
          "Choose 2: 1 so far.\nChosen: Copper\n  1.  Copper ×2\n  2.  Gold\n",
          "    {what} paid Copper and Gold.\n    2 coins left {what}.\n    Bot 2 looks on.\n",
          "{what} wins\n{what} and Bot 2 tied on 1, and the rules broke the tie.\n"}) {
        CHECK_CONTAINS(run.out, part);
    }
    CHECK(game.play("", {"--name", "Ana", "--name", "Ben"}).exit_code == 2);
}

TEST_CASE("a game is told in any of its languages, and a wrong blank is refused at its line") {
    const OneBid game;
    game.folder.write("game.toml",
                      replace_all(game.folder.read("game.toml"), "players = 2",
                                  "players = 2\nlanguages = ['en', 'de-AT', 'zh-TW']"));
    game.folder.write("lang/de-AT.toml", "[values.name]\nCoral = 'Koralle'\n");
    game.folder.write("lang/zh-TW.toml", "");
    CHECK_CONTAINS(game.play("2\n", {"--lang", "de-AT"}).out, "Spieler 1 bietet Koralle.");
    CHECK_CONTAINS(game.play("2\n", {"--lang", "zh-TW"}).out, "電腦2獲勝");
    CHECK_CONTAINS(game.play("", {"--lang", "fr"}).err, "no language \"fr\"");

    game.folder.write("lang/zh-TW.toml", "[words]\n'{who} wins' = '{whom} wins'\n");
    const auto run = game.play("");
    CHECK(run.exit_code == 2);
    CHECK_CONTAINS(run.err, "zh-TW.toml:2");
    CHECK_CONTAINS(run.err, "has no blank {whom}");
}

TEST_CASE("a zone that lies nowhere known is a mistake in the rules") {
    const OneBid game;
    game.folder.write("rules.lua", "game:zone('row', { lies = 'under' })\nfunction play() end");
    CHECK_CONTAINS(game.play("").err, R"("top", "left", "centre", "right", "bottom" or "aside")");
}

TEST_CASE("a strategy forgets the moves that were taken back, and nothing else") {
    const OneBid game;
    game.folder.write("rules.lua", R"(function play()
  for _ = 1, 3 do
    game.players[1]:choose("Go", { "on", "off" })
    game.players[2]:choose("Count", { "one", "two", "three", "four" })
  end
  game:finish { winners = {} }
end)");
    game.folder.write("count.lua", "local asked = 0\n"
                                   "function choose() asked = asked + 1 return asked end");
    const std::string out = game.play("1\n1\nundo\n1\n1\n", {"--bots", "count.lua"}).out;
    const std::string after = out.substr(out.find("Taken back: on"));
    CHECK_CONTAINS(after, "chose two");
    CHECK_CONTAINS(after, "chose three");
    for (const char* wrong : {"chose one", "chose four"}) CHECK_FALSE(test::contains(after, wrong));
}

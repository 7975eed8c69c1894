#include "exported.hpp"

#include <algorithm>
#include <set>

using namespace playproof;
using namespace playproof::test;

namespace {

Value saved_objects(const Numbered& game, std::vector<std::string> flags = {}) {
    flags.insert(flags.end(), {"--dpi", "40", "--base-url", "tts"});
    game.cards("tts", flags);
    return parse_json(game.folder.read("tts/saved-object.json"))["ObjectStates"];
}

void collect_guids(const Value& object, std::vector<std::string>& all) {
    all.push_back(object["GUID"].to_text());
    if (const Value* inner = object.find("ContainedObjects")) {
        for (const Value& each : inner->list()) collect_guids(each, all);
    }
    if (const Value* states = object.find("States")) collect_guids((*states)["2"], all);
}

/// Its side N has the colour of card N's front.
std::string tinted_die(int sides, int count = 1) {
    std::string die = fmt::format(
        "[[die]]\nid = 'd{}'\ncount = {}\nlayout = 'back.toml'\nfaces = [", sides, count);
    for (int n = 1; n <= sides; ++n)
        die += fmt::format("{{ name = 'S{}', behind = '#{:02x}c8dc' }},", n, 100 + n);
    return die + "]\n";
}

struct OpenedRoom {
    Folder folder;
    Value widgets;

    explicit OpenedRoom(const Numbered& game) {
        game.cards("pcio");
        REQUIRE(run({"unzip", "-q", game.folder / "pcio/room.pcio"}, folder.path()).exit_code == 0);
        widgets = parse_json(folder.read("widgets.json"));
    }

    Value::List with(const char* key, const Value& value) const {
        Value::List found;
        for (const Value& widget : widgets.list()) {
            if (widget[key] == value) found.push_back(widget);
        }
        return found;
    }

    Image picture(const Value& address) const {
        return Image(folder / replace_all(address.text(), "package://", ""));
    }
};

bool is_close(const std::vector<int>& a, const std::vector<int>& b) {
    return std::ranges::equal(a, b, [](int x, int y) { return std::abs(x - y) <= 2; });
}

} // namespace

TEST_CASE("a card has its printed text in the export's language, and none of its notes") {
    const Numbered game(1);
    game.folder.write("game.toml", R"([game]
languages = ["en", "fr"]
[[deck]]
id = "d"
cards = [{ name = "Baker", cost = 2, text = "Gain **two** :coin:, then [rest] for as long as the oven is hot.", idea = "secret" }]
layout = "words.toml"
)");
    game.folder.write("words.toml", R"(element = [
  { type = "text", text = "{name}", box = { left = "5mm", right = "5mm", top = "5mm", height = "9mm" } },
  { type = "text", text = "{cost}", box = { left = "5mm", right = "5mm", top = "15mm", height = "9mm" } },
  { type = "text", text = "{text}", box = { left = "5mm", right = "5mm", top = "30mm", height = "30mm" } }])");
    game.folder.write("lang/fr.toml",
                      "[cards.'d/baker']\nname = 'Boulanger'\ntext = 'Gagnez :coin:.'\n");
    const Value card = saved_objects(game)[0];
    CHECK(card["Nickname"] == "Baker");
    CHECK(card["Description"] ==
          "cost: 2\nGain two (coin), then ［rest］ for as long as the oven is hot.");
    CHECK(card["Hands"] == true);
    const Value french = saved_objects(game, {"--lang", "fr"})[0];
    CHECK(french["Nickname"] == "Boulanger");
    CHECK(french["Description"] == "2\nGagnez (coin).");
}

TEST_CASE("round and hex decks are decks, standees figurines, and the rulebook is on the table") {
    const std::string two = "\ncards = [{ id = 'a' }, { id = 'b' }]";
    const Numbered game(
        2, "poker",
        tinted("deck", "rounds", "3.5in", "shape = 'round'" + two) +
            tinted("deck", "hexes", "78x90mm", "shape = 'hex'" + two) +
            tinted("token", "hero", "25x40mm", "standee = true") +
            tinted("token", "star", "30mm", "outline = 'star'\nback = 'back.toml'\ncount = 2") +
            "[game]\nrulebook = 'rules.md'\n");
    game.folder.write("rules.md", "Draw a card.\n");
    const Value objects = saved_objects(game);
    REQUIRE(objects.list().size() == 6);
    for (const std::size_t at : {1U, 2U}) {
        CHECK(objects[at]["Name"] == "DeckCustom");
        const Value& sheet = objects[at]["CustomDeck"].map().front().value;
        CHECK(sheet["Type"] == (at == 1 ? 4 : 3));
        const Image fronts(game.folder / sheet["FaceURL"].text());
        CHECK(fronts.at(0.005, 0.005) == front_of(1));
        CHECK(fronts.width / sheet["NumWidth"].whole() >=
              fronts.height / sheet["NumHeight"].whole());
    }
    CHECK(objects[3]["Name"] == "Figurine_Custom");
    CHECK(Image(game.folder / objects[3]["CustomImage"]["ImageURL"].text()).at(0.5, 0.5) ==
          front_of(1));
    const Value& star = objects[4]["ContainedObjects"][1];
    CHECK(star["Name"] == "Custom_Token");
    CHECK(Image(game.folder / star["States"]["2"]["CustomImage"]["ImageURL"].text()).at(0, 0)[3] ==
          0);
    CHECK_CONTAINS(Pdf(game.folder / objects[5]["CustomPDF"]["PDFUrl"].text()).text(),
                   "Draw a card.");

    std::vector<std::string> guids;
    for (const Value& object : objects.list()) collect_guids(object, guids);
    CHECK(std::set(guids.begin(), guids.end()).size() == guids.size());
    for (const std::string& guid : guids) {
        CHECK(guid.size() == 6);
        CHECK(guid.find_first_not_of("0123456789abcdef") == std::string::npos);
    }
    const Value alone = saved_objects(game, {"--deck", "hexes"});
    REQUIRE(alone.list().size() == 1);
    CHECK(alone[0]["ContainedObjects"][1]["GUID"] == objects[2]["ContainedObjects"][1]["GUID"]);
}

TEST_CASE("a die shows every face equally, and names the one that is rolled") {
    struct Case {
        int sides, solid, type;
        double x, y; ///< where the game's template has its 2
    };
    const Case cases[] = {{3, 6, 1, 0.16, 0.5},   {4, 4, 0, 0.25, 0.45},   {6, 6, 1, 0.16, 0.5},
                          {8, 8, 2, 0.57, 0.53},  {10, 10, 3, 0.58, 0.22}, {12, 12, 4, 0.28, 0.42},
                          {20, 20, 5, 0.88, 0.08}};
    std::string dice;
    for (const Case& each : cases) dice += tinted_die(each.sides);
    const Numbered game(1, "poker", dice + tinted_die(7, 2));
    const Value objects = saved_objects(game);
    for (const Case& each : cases) {
        CAPTURE(each.sides);
        const Value& die = objects[static_cast<std::size_t>(&each - cases) + 1];
        CHECK(die["CustomImage"]["CustomDice"]["Type"] == each.type);
        CHECK(std::ssize(die["RotationValues"].list()) == each.solid);
        CHECK(die["RotationValues"][1]["Value"] == "S2");
        const Image texture(game.folder / die["CustomImage"]["ImageURL"].text());
        CHECK(texture.at(each.x, each.y) == front_of(2));
        std::map<int, double> area;
        for (int y = 0; y < 300; ++y) {
            for (int x = 0; x < 300; ++x) ++area[texture.at(x / 300.0, y / 300.0)[0] - 100];
        }
        // The first is also the background.
        for (int side = 3; side <= each.sides; ++side)
            CHECK(area[side] / area[2] == doctest::Approx(1).epsilon(0.1));
    }
    CHECK(objects[8]["ContainedObjects"].list().size() == 7);
}

TEST_CASE("a room has every piece in its pile, with its pictures, and nothing overlaps") {
    const Numbered game(3, "poker",
                        coins + tinted("board", "map", "18in") + tinted_die(4) +
                            "[[die]]\nid = 'plain'\ncount = 2\nfaces = [0, 0, 1]\n");
    const OpenedRoom room(game);
    const Value deck = room.with("type", "cardDeck").front();
    const Value::List cards = room.with("deck", deck["id"]);
    REQUIRE(cards.size() == 5);
    for (const Value& card : cards) {
        const Value& type = deck["cardTypes"][card["cardType"].text()];
        const int number = std::stoi(type["label"].text().substr(1));
        CHECK(is_close(room.picture(type["image"]).at(0.5, 0.5), front_of(number)));
        CHECK(is_close(room.picture(type["back"]).at(0.5, 0.5), back_of(number)));
        CHECK(card["faceup"] == false);
        CHECK(room.with("id", card["parent"]).at(0)["hasShuffleButton"] == true);
    }
    const Value coin = room.with("collectionName", "1").at(0);
    CHECK(room.with("deck", coin["id"]).size() == 4);
    CHECK(room.picture(coin["cardTypes"]["type-1"]["image"]).at(0, 0)[3] == 0);
    CHECK(room.with("deck", room.with("collectionName", "d4").at(0)["id"]).size() == 4);
    CHECK(room.with("options", Value::List{"0", "0", "1"}).size() == 2);
    CHECK(is_close(room.picture(room.with("type", "board").at(0)["boardImage"]).at(0.5, 0.5),
                   front_of(1)));

    std::set<std::string> ids;
    std::vector<Rect> taken;
    for (const Value& widget : room.widgets.list()) {
        CHECK(ids.insert(widget["id"].text()).second);
        if (!widget.find("width")) continue;
        const auto at = [&](const char* key) { return 1_pt * widget[key].number(); };
        const Rect box{at("x"), at("y"), at("width"), at("height")};
        CHECK(
            (box.x >= 0_pt && box.y >= 0_pt && box.right() <= 1600_pt && box.bottom() <= 1000_pt));
        for (const Rect& other : taken) {
            CHECK((box.right() <= other.x || other.right() <= box.x || box.bottom() <= other.y ||
                   other.bottom() <= box.y));
        }
        taken.push_back(box);
    }
    CHECK(taken.size() == 10);
    const std::string first = game.folder.read("pcio/room.pcio");
    game.cards("pcio", {"-j", "1"});
    CHECK(game.folder.read("pcio/room.pcio") == first);
}

TEST_CASE("a game too large for a room is refused, and nothing is written") {
    const Numbered game(1, "poker", "[[die]]\nid = 'many'\ncount = 200\nfaces = [1, 2]\n");
    const Run refused = game.run("pcio");
    CHECK(refused.exit_code == 2);
    CHECK(findings(refused.json(), "too-large").size() == 1);
    CHECK_FALSE(fs::exists(game.folder / "pcio/room.pcio"));
}

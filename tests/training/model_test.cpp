#include "base/json.hpp"
#include "base/text.hpp"
#include "bots/learned/model_file.hpp"
#include "training/trained.hpp"

using namespace playproof;

TEST_CASE("every listed bot can be asked for by name, and plays a game") {
    CHECK(bots::bots_usage() ==
          "random, greedy, search[:N], learned, expert[:N] or FILE.lua[:TEXT]");
    const Game game = test::sketch("function play() local p = game.players[1] "
                                   "game:finish { winners = p:choose('Who', game.players) } end");
    const bots::ModelPtr model = test::trained(game, 60'000);
    for (const std::string& name : bots::built_in_bots()) {
        const double win = test::series(game, name, 20, 1, model).win;
        CHECK_MESSAGE((win > 0.99) == (name != "random"), name);
    }
}

TEST_CASE("one seed trains one model, at any number of jobs") {
    const Game game = test::example("area-majority");
    const std::string alone = test::trained(game, 400, 1, 1)->fingerprint();
    CHECK(test::trained(game, 400, 1, 3)->fingerprint() == alone);
    CHECK(test::trained(game, 400, 2, 1)->fingerprint() != alone);
}

// Kept models hold what the rows stand for. A change of this needs a new format of model, or else
// only changes how training goes.
TEST_CASE("a seeded model has its signature, in every build") {
    CHECK(test::trained(test::example("duel"), 400)->fingerprint() == "c001461a9b5dd409");
}

TEST_CASE("a model comes back from its file as it was, and a damaged file is refused") {
    const test::Folder folder;
    const bots::ModelPtr model = test::trained(test::example("pig"), 300);
    const std::string text = to_text(bots::ModelFile{*model, "Pig", "abc"});
    const bots::ModelFile read = bots::read_model(folder.write("model.json", text));
    CHECK(read.model.fingerprint() == model->fingerprint());
    CHECK(read.model.games == model->games);
    CHECK(read.hash == "abc");

    const auto refusal = [&](const std::string& bytes) -> std::string {
        try {
            bots::read_model(folder.write("model.json", bytes));
        } catch (const Failure& failure) {
            CHECK(failure.diagnostic().code == Code::bad_model);
            return failure.what();
        }
        return "";
    };
    const auto with = [&](const char* key, const Value& value) {
        return to_json(parse_json(text).set(key, value));
    };
    CHECK_CONTAINS(refusal(""), "cut short");
    CHECK_CONTAINS(refusal(text.substr(0, text.size() / 2)), "cut short");
    CHECK_CONTAINS(refusal("[1, 2]"), "not a model");
    CHECK_CONTAINS(refusal(with("format", 2)), "later version");
    CHECK_CONTAINS(refusal(with("hash", "abd")), "checksum");
    CHECK_CONTAINS(refusal(with("lead_spread", 0)), "lead_spread");
    CHECK_CONTAINS(refusal(with("rows", "AAAA")), "whole rows");
    Random random(1);
    const std::size_t rows = text.find("\"rows\"") + 10;
    for (int trial = 0; trial < 20; ++trial) {
        std::string changed = text;
        char& letter =
            changed[rows + random.below(static_cast<std::uint32_t>(text.size() - rows - 20))];
        letter = letter == 'B' ? 'C' : 'B';
        CHECK_CONTAINS(refusal(changed), "damaged");
    }
}

TEST_CASE("a model knows an edited game, and not another one") {
    const Game game = test::example("deck-builder");
    const bots::ModelPtr model = test::trained(game, 300);
    const auto known = [&](const Game& other) {
        return training::known_share(*model, training::courses_of(other, 1).front());
    };
    CHECK(known(test::load_or_fail(test::repository() / "examples/deck-builder",
                                   {.variants = {"planted"}})) > 0.8);
    CHECK(known(test::example("duel")) < 0.3);
}

TEST_CASE("training ends where games stall, fail, or offer very many options") {
    for (const std::string rules :
         {"while p:choose('End?', { 'no', 'yes' }) == 'no' do end game:finish { winners = p.next }",
          "if p:choose('Go', { 1, 2 }) == 1 then error('broken') end game:finish { winners = p }",
          "local all = {} for i = 1, 3000 do all[i] = i end game:finish { score = { "
          "p:choose('Bid', all), 0 } }",
          "p:choose('At ' .. game:roll(1000000), { 0 / 0, 1e308, -1e308 }) game:finish { score = { "
          "1e308, -1e308 } }"}) {
        INFO(rules);
        const Game game =
            test::sketch("function play() local p = game.players[1] " + rules + " end");
        const bots::Model model =
            training::train({.courses = training::courses_of(game, 1), .budget = {0.1e6}});
        CHECK(model.games > 0);
        const test::Folder folder;
        CHECK_NOTHROW(
            bots::read_model(folder.write("model.json", to_text(bots::ModelFile{model}))));
    }
    CHECK(training::courses_of(test::sketch("function play() game:finish { winners = {} } end"), 1)
              .empty());
}

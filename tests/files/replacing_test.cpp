#include "base/files/output_files.hpp"
#include "base/json.hpp"
#include "base/platform.hpp"
#include "files/desk.hpp"

#include <fmt/core.h>

#include <thread>

using namespace playproof;
using namespace playproof::test;

namespace {

struct Writing {
    std::string command;
    int exit_code;
    std::vector<std::string> files;
};

const std::vector<Writing> writings{
    {small_print, 0, {"cards.pdf", "manifest.json"}},
    {"build game --games 10 --force", 1, {"kit.pdf", "cover.pdf", "balance-quick.html"}},
    {small_check, 1, {"replays/ran-out-2p.json"}},
    {small_balance, 1, {"balance.html", "balance.json", "balance.csv", "balance-cards.csv"}},
    {small_export, 0, {"png/d/one-front.png", "png/index.csv", "png/index.json"}},
};

} // namespace

TEST_CASE("no command replaces a file of the user's, or one that was changed") {
    for (const Writing& each : writings) {
        const Desk desk;
        desk.add_game("game");
        for (const std::string& file : each.files) desk.write("out/game/" + file, "mine");
        desk.refuses(each.command, each.files);
        fs::remove_all(desk / "out");
        desk.works(each.command, each.exit_code);
        for (const std::string& file : each.files)
            desk.write("out/game/" + file, desk.read("out/game/" + file) + '\n');
        desk.refuses(each.command, each.files);
        for (const std::string& file : each.files) fs::remove(desk / "out/game" / file);
        desk.works(each.command, each.exit_code);
    }
}

TEST_CASE("output is replaced after edits, a new name, a move and the loss of the record") {
    const Desk desk;
    desk.add_game("game");
    const auto write_all = [&](const fs::path& in) {
        for (const Writing& each : writings) desk.works(each.command, each.exit_code, in);
    };
    write_all({});
    desk.edit("game/game.toml", "Trial", "Final");
    desk.edit("game/game.toml", "Two", "Three");
    write_all({});
    CHECK_FALSE(desk.has("out/game/png/d/two-front.png"));
    fs::remove(desk / written_record);
    write_all({});

    fs::create_directory(desk / "shelf");
    fs::rename(desk / "game", desk / "shelf/game");
    desk.works("print shelf/game --only cards");
    desk.edit("shelf/game/game.toml", "Final", "Last");
    desk.works("print shelf/game");
}

TEST_CASE("another game's output stays, even if both have the same name") {
    for (const char* name : {"Trial", "Rival"}) {
        const Desk desk;
        desk.add_game("game");
        desk.add_game("other/game", name);
        for (const Writing& each : writings) {
            desk.works(each.command, each.exit_code);
            desk.refuses(replace_all(each.command, " game", " other/game"),
                         {each.files.front(), "another game", "game/game.toml", "-o"});
        }
        desk.works("check other/game --games 10 --set take=2");
        CHECK(desk.has(pile_replay));
    }
}

TEST_CASE("a spreadsheet that becomes a game keeps its output folder") {
    const Desk desk;
    desk.write("loot.csv", "name\nKey\n");
    desk.works("print loot.csv");
    desk.works("new loot --from loot.csv");
    desk.works("print loot --only cards");
}

TEST_CASE("merge and play leave the user's files too") {
    const Desk desk;
    desk.add_game("game");
    desk.write("shard.json", desk.works(small_check + " --shard 1/1").out);
    desk.write(pile_replay, "mine");
    desk.refuses("merge shard.json", {"ran-out-2p.json"});
    desk.write("out/game/saved/game-1.json", "mine");
    desk.link("out/game/saved/game-2.json", "nowhere");
    desk.works("play game --bots random --set take=2");
    CHECK(desk.read("out/game/saved/game-1.json") == "mine");
    CHECK(desk.has("out/game/saved/game-3.json"));
    CHECK_FALSE(desk.has("nowhere"));
}

TEST_CASE("a file in the way is refused before any game is played") {
    const Desk desk;
    desk.add_game("game");
    desk.write("out/game/kit.pdf", "mine");
    desk.write("out/game/balance.csv", "mine");
    for (const char* line : {"build game --json", "balance game --json"})
        CHECK(findings(desk.works(line, 2).json(), "ran-out").empty());
}

TEST_CASE("a stale file that was changed is left, with a note") {
    const Desk desk;
    desk.add_game("game");
    desk.works("print game");
    desk.works(small_check, 1);
    desk.write("out/game/cover.pdf", "signed");
    desk.write(pile_replay, desk.read(pile_replay) + '\n');
    desk.edit("game/game.toml", "take = 3", "take = 2");
    for (const auto& [line, file] :
         {std::pair(small_print, "cover.pdf"), std::pair(small_check, "replays/ran-out-2p.json")}) {
        const Value::List notes = findings(desk.works(line + " --json").json(), "kept-file");
        REQUIRE(notes.size() == 1);
        CHECK(notes[0]["files"].to_text() == file);
        CHECK(desk.has(fs::path("out/game") / file));
    }
    CHECK_FALSE(desk.has("out/game/kit.pdf"));
}

TEST_CASE("a link in the place of a file or a subfolder is not followed") {
    const Desk desk;
    desk.add_game("game");
    desk.write("home/letter", "mine");
    desk.link("out/game/cards.pdf", "home/letter");
    desk.link("out/game/manifest.json", "home/missing");
    desk.refuses(small_print, {"cards.pdf", "manifest.json", "a link"});
    for (const char* folder : {"replays", "png/d", "saved"})
        desk.link(fs::path("out/game") / folder, "home");
    desk.refuses(small_check, {"\"replays\""});
    desk.refuses(small_export, {"\"png/d\""});
    desk.refuses("play game", {"\"saved\""});
    desk.link("fresh/.playproof", "home");
    desk.refuses("new fresh", {"\".playproof\""});
}

TEST_CASE("the default folder is not reached through a link in the game, but -o is") {
    for (const char* link : {"game/out", "game/out/game"}) {
        const Desk desk;
        desk.add_game("game");
        desk.write("home/letter", "mine");
        desk.link(link, "home");
        desk.write("game/shard.json", desk.works("check . --games 10 --shard 1/1", 0, "game").out);
        for (const Writing& each : writings)
            desk.refuses(replace_all(each.command, " game", " ."), {"is a link"}, "game");
        desk.refuses("merge shard.json", {"is a link"}, "game");
        desk.works("cards .", 0, "game");
        desk.works("print . --only cards -o out/game", 0, "game");
    }
    const Desk desk;
    desk.add_game("game");
    desk.write("disk/letter", "mine");
    desk.link("out", "disk");
    desk.refuses(small_print + " --confine", {"is a link"});
    desk.works(small_print);
    CHECK(desk.has("disk/game/cards.pdf"));
}

TEST_CASE("a crafted record or index deletes nothing, and a damaged or later one is refused") {
    const Desk desk;
    desk.add_game("game");
    desk.works(small_export);
    const std::string name = "d/two-front.png";
    const fs::path kept = desk.write("kept.png", desk.read("out/game/png/" + name));
    desk.link("out/game/png/way", ".");
    const std::string index = desk.read("out/game/png/index.json");
    const std::string record = desk.read(written_record);
    desk.edit("game/game.toml", ", { name = 'Two' }", "");
    for (const std::string& path :
         {std::string("../../../kept.png"), kept.string(), std::string("way/kept.png")}) {
        desk.write("out/game/png/index.json", replace_all(index, name, path));
        desk.write(written_record, replace_all(record, name, path));
        desk.attempt(small_export);
        fs::remove(desk / written_record);
        desk.attempt(small_export);
        CHECK(desk.has("kept.png"));
    }
    desk.write(written_record, R"({"format": 1, "games": [{"files": 3}]})");
    desk.refuses(small_print, {".playproof-written.json"});
    desk.write(written_record, R"({"format": 2})");
    desk.refuses(small_print, {"newer-format"});
}

TEST_CASE("leftovers of a killed run are cleared, and those of a live one stay") {
    const Desk desk;
    desk.add_game("game");
    const std::string dead(trim(run({"sh", "-c", "echo $$"}).out));
    const std::vector<std::string> cleared{"out/game/.playproof-" + dead + "-0.part",
                                           "out/game/png/d/.playproof-" + dead + "-7.part"};
    const std::vector<std::string> kept{
        fmt::format("out/game/.playproof-{}-0.part", platform::process_id()),
        "out/game/.playproof-notes.part", "out/game/.playproof-2000000000-0.part"};
    for (const std::string& file : cleared) desk.write(file, "half");
    for (const std::string& file : kept) desk.write(file, "half");
    const platform::FileLock of_a_run_in_a_container(desk / kept.back());
    desk.works(small_print);
    for (const std::string& file : cleared) CHECK_FALSE(desk.has(file));
    for (const std::string& file : kept) CHECK(desk.has(file));
}

TEST_CASE("runs at once keep each other's entries") {
    const Desk desk;
    desk.add_game("game");
    const OutputFolder folder{desk / "out/game", OutputOwner{"Trial", desk / "game/game.toml"}};
    {
        std::vector<std::jthread> runs;
        for (int run = 0; run < 4; ++run) {
            runs.emplace_back([&, run] {
                for (int file = 0; file < 10; ++file) {
                    OutputFiles files(folder);
                    files.write(folder.path / fmt::format("{}-{}", run, file), "ours");
                    Diagnostics notes;
                    files.commit(notes);
                }
            });
        }
    }
    CHECK(parse_json(desk.read(written_record))["games"][0]["files"].list().size() == 40);
}

TEST_CASE("the replays and the kit of 0.1.0 are replaced for their own game only") {
    const Desk desk;
    for (const char* part : {"given", "written"})
        fs::copy(repository() / "tests/release/0.1.0" / part, desk.path(),
                 fs::copy_options::recursive);
    desk.add_game("game");
    desk.refuses(small_print + " -o printed", {"cards.pdf", "another game"});
    desk.works("check caravan --variant holes --games 40 --seed 3 -o holes", 1);
    desk.write("printed/cards.pdf", "signed");
    desk.refuses("print caravan --only cards -o printed", {"cards.pdf", "changed"});
}

// What a game made on Windows brings with it, and what a Windows drive does to its files.

#include "base/files/typed_path.hpp"
#include "base/text.hpp"
#include "support/support.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

namespace playproof::test {
namespace {

const std::string square_svg =
    R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>)";

/// Runs with `drives` in place of /mnt.
Run run_under_wsl(const Folder& drives, const std::vector<std::string>& words,
                  const fs::path& in_folder) {
    std::vector<std::string> command{"env", "PLAYPROOF_DRIVES=" + drives.path().string(),
                                     program()};
    command.insert(command.end(), words.begin(), words.end());
    return run(command, in_folder);
}

std::string game_with_deck(const std::string& keys) {
    return "[game]\nname = 'Foxes'\n[[deck]]\nid = 'foxes'\nsize = 'poker'\n" + keys + '\n';
}

/// Holds a file as a file server does for Excel: others may read it, but not write it.
class HeldFile {
public:
    explicit HeldFile(const fs::path& file)
        : descriptor_(open(file.c_str(), O_RDONLY | O_CLOEXEC)) {
        std::signal(SIGIO, SIG_IGN);
        REQUIRE(fcntl(descriptor_, F_SETLEASE, F_RDLCK) == 0);
    }
    HeldFile(const HeldFile&) = delete;
    HeldFile& operator=(const HeldFile&) = delete;
    ~HeldFile() { close(descriptor_); }

private:
    int descriptor_;
};

} // namespace

TEST_CASE("drive letters and backslashes work in a game file, a cell and a command") {
    const Folder drives, elsewhere;
    drives.write("c/Users/Me/Art/fox.svg", square_svg);
    drives.write("c/Users/Me/Game/art/cub.svg", square_svg);
    const fs::path own = elsewhere.write("den.svg", square_svg);
    drives.write("d/Lists/cards.csv", "name,art\r\nFox,C:\\Users\\Me\\Art\\fox.svg\r\n"
                                      "Cub,c:\\users\\me\\game\\ART\\Cub.SVG\r\n"
                                      "Den,\\\\wsl.localhost\\Debian" +
                                          own.string() + "\r\n");
    drives.write("c/Users/Me/Game/game.toml", game_with_deck(R"(source = 'D:\Lists\cards.csv')"));
    const Run printed = run_under_wsl(
        drives, {"export", R"(C:\Users\Me\Game)", "--to", "svg", "-o", R"(D:\Print)", "--json"},
        elsewhere.path());
    REQUIRE_MESSAGE(printed.exit_code == 0, printed.out);
    CHECK(findings(printed.json(), "missing-image").empty());
    CHECK(fs::exists(drives / "d/Print/svg/foxes/den-front.svg"));
    CHECK(elsewhere.files() == std::vector<std::string>{"den.svg"});
}

TEST_CASE("a drive that this computer lacks is named as the cause") {
    const Folder drives, game;
    game.write("game.toml",
               game_with_deck(R"(cards = [{ name = 'Fox', art = 'E:\Art\fox.png' }])"));
    const Run printed = run_under_wsl(drives, {"print", "."}, game.path());
    CHECK(printed.exit_code != 0);
    CHECK_CONTAINS(printed.err, "this computer has no drive E:");
    CHECK_CONTAINS(printed.err, "game.toml:6");

    const Run typed = run_under_wsl(drives, {"print", ".", "-o", R"(E:\Print)"}, game.path());
    CHECK(typed.exit_code == 2);
    CHECK_CONTAINS(typed.err, "this computer has no drive E:");
    CHECK(game.files() == std::vector<std::string>{"game.toml"});
}

TEST_CASE("a backslash that TOML took for an escape is named as the cause") {
    const Folder game;
    game.write("art/fox.svg", square_svg);
    game.write("game.toml", game_with_deck(R"(cards = [{ name = "Fox", art = "art\fox.svg" }])"));
    CHECK_CONTAINS(run_playproof({"print", "."}, game.path()).err, "is an escape");
    game.write("game.toml", game_with_deck("cards = [{ name = 'Fox' }]\nback = \"art\\fox.svg\""));
    CHECK_CONTAINS(run_playproof({"print", "."}, game.path()).err, "--> game.toml:7");
    game.write("game.toml", game_with_deck(R"(source = "C:\Users\Me\cards.csv")"));
    CHECK_CONTAINS(run_playproof({"print", "."}, game.path()).err, "a backslash starts an escape");
}

TEST_CASE("paths in a command follow the disk's case, and never make a folder with a backslash") {
    const Folder drives, here;
    drives.write("c/Users/Me/fox.svg", square_svg);
    here.write("games/fox/game.toml",
               game_with_deck(R"(cards = [{ name = 'Fox', art = '"C:\Users\Me\fox.svg"' }])"
                              "\nlayout = 'basic'"));
    for (const char* output : {R"(C:\users\me\Out)", R"(out\fox)"}) {
        const Run printed = run_under_wsl(
            drives, {"print", R"(.\games\fox)", "--strict", "-o", output}, here.path());
        CHECK_MESSAGE(printed.exit_code == 0, printed.err);
    }
    CHECK(fs::exists(drives / "c/Users/Me/Out/cards.pdf"));
    CHECK(fs::exists(here / "out/fox/cards.pdf"));
}

TEST_CASE("the slips of Windows programs are named as the cause") {
    const Folder folder;
    folder.write("fox/game.toml.txt", game_with_deck("cards = [{ name = 'Fox' }]"));
    folder.write("~$cards.xlsx", "\x03Own");
    const auto said = [&](const char* game) {
        return run_playproof({"cards", game}, folder.path()).err;
    };
    CHECK_CONTAINS(said("fox"), "take .txt off that name");
    CHECK_CONTAINS(said("~$cards.xlsx"), "name \"cards.xlsx\" instead");
    CHECK_CONTAINS(said("C:UsersMeFox"), "'single quotes'");
}

TEST_CASE("the files that Playproof looks for by itself are found in any case") {
    const Folder folder;
    folder.write(
        "Game.toml",
        "[game]\nname = 'Foxes'\nplayers = 2\nrules = 'rules.lua'\n[[deck]]\nid = 'foxes'\n"
        "layout = 'basic'\ncards = [{ name = 'Fox', text = ':zap:', art = 'den.svg' }]\n");
    folder.write("Icons/zap.svg", square_svg);
    folder.write("Fonts/broken.ttf", "no font");
    folder.write("Art/Red Fox.svg", replace_all(square_svg, "<rect", "<rect fill='#ff0000'"));
    folder.write("den.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">)"
                            R"(<image width="9" height="9" href="art/red%20FOX.svg"/></svg>)");
    folder.write("rules.lua", "require 'ending'\n");
    folder.write("Ending.lua", "function play(game) game:finish() end\n");
    folder.write("Scenarios.lua", "error('it was read')\n");
    const Run checked = run_playproof({"check", ".", "--games", "1"}, folder.path());
    CHECK_CONTAINS(checked.err, "it was read");
    CHECK_CONTAINS(checked.err, "Fonts/broken.ttf\" cannot be read as a font");
    CHECK_FALSE(contains(checked.err, "unknown-icon"));

    fs::remove_all(folder / "Fonts");
    REQUIRE(run_playproof({"export", ".", "--to", "png", "-o", "o"}, folder.path()).exit_code == 0);
    CHECK_CONTAINS(run({"convert", "o/png/foxes/fox-front.png", "-format", "%c", "histogram:info:"},
                       folder.path())
                       .out,
                   "#FF0000");
    CHECK_CONTAINS(run_playproof({"new", "."}, folder.path()).err, "already has game.toml");
}

TEST_CASE("every file that a game names is found in whatever case it was typed") {
    const Folder game;
    game.write("Art/Fox.svg", square_svg);
    game.write("Art/e\u0301te\u0301.svg", square_svg);
    game.write("Cards.csv", "name,art\nFox,art\\fox.SVG\nSummer,ART/\u00C9t\u00E9.svg\n");
    game.write("Layouts/Card.toml", "extends = 'base.toml'\n");
    game.write("Layouts/Base.toml", "extends = 'basic'\n");
    game.write("Rules.md", "# Rules\n\n![A fox](art/fox.svg) :paw:\n");
    game.write("Lang/FR.toml", "[game]\nname = 'Renards'\n");
    game.write("game.toml", R"([game]
name = 'Foxes'
rulebook = 'RULES.MD'
languages = ['en', 'fr']
[icons]
paw = 'art\FOX.svg'
[[deck]]
id = 'foxes'
size = 'poker'
source = 'cards.CSV'
layout = 'layouts\card.toml'
)");
    const Run printed = run_playproof({"print", ".", "--confine"}, game.path());
    CHECK_MESSAGE(printed.exit_code == 0, printed.err);
}

TEST_CASE("of two files that differ only in case, an exact name picks one and no other does") {
    const Folder game;
    game.write("fox.svg", square_svg);
    game.write("Fox.svg", square_svg);
    CHECK(typed_path("Fox.svg", game.path()) == game / "Fox.svg");
    CHECK(typed_path("fox.svg", game.path()) == game / "fox.svg");
    game.write("game.toml", game_with_deck("cards = [{ name = 'Fox', art = 'FOX.svg' }]"));
    CHECK_CONTAINS(run_playproof({"print", "."}, game.path()).err,
                   R"("Fox.svg" and "fox.svg" differ only in case)");
    game.write("art/cub.svg", square_svg);
    game.write("Art/cub.svg", square_svg);
    game.write("game.toml", game_with_deck("cards = [{ name = 'Cub', art = 'ART/cub.svg' }]"));
    CHECK_CONTAINS(run_playproof({"print", "."}, game.path()).err, R"("Art" and "art" differ)");
}

TEST_CASE("a table that Excel has open is read, and an open result stops the print whole") {
    const Folder game;
    game.write("game.toml", game_with_deck("source = 'cards.csv'"));
    game.write("cards.csv", "name\nFox\n");
    game.write("~$cards.csv", "\x03Own");
    REQUIRE(run_playproof({"print", ".", "-o", "kit"}, game.path()).exit_code == 0);
    const std::string cards = game.read("kit/cards.pdf");
    const HeldFile table(game.write("cards.csv", "name\nFox\nCub\n"));
    {
        const HeldFile open_result(game / "kit/kit.pdf");
        const Run refused = run_playproof({"print", ".", "-o", "kit"}, game.path());
        CHECK(refused.exit_code == 2);
        CHECK_CONTAINS(refused.err, "kit.pdf\" is open in another program");
        CHECK(game.read("kit/cards.pdf") == cards);
    }
    CHECK(run_playproof({"print", ".", "-o", "kit"}, game.path()).exit_code == 0);
    CHECK(game.read("kit/cards.pdf") != cards);
}

TEST_CASE("under WSL, serve has Windows open the page") {
    const Folder game, programs;
    game.write("game.toml", game_with_deck("cards = [{ name = 'Fox' }]"));
    for (const std::string opener : {"rundll32.exe", "xdg-open"}) {
        fs::permissions(
            programs.write(opener, "#!/bin/sh\necho " + opener + " \"$@\" > opened; kill $PPID\n"),
            fs::perms::owner_all);
    }
    const auto opened_with = [&](const std::string& variable) {
        run({"timeout", "60", "env", "-i", variable, "PATH=" + programs.path().string(), program(),
             "serve", ".", "--port", "0"},
            game.path());
        return game.read("opened");
    };
    CHECK(opened_with("WSL_DISTRO_NAME=Debian")
              .starts_with("rundll32.exe url.dll,FileProtocolHandler http://127.0.0.1:"));
    CHECK(opened_with("DISPLAY=:0").starts_with("xdg-open http://127.0.0.1:"));
}

} // namespace playproof::test

#include "base/text.hpp"
#include "support/pdf.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::test {
namespace {

std::vector<std::string> built_in(const fs::path& folder, std::string_view ending) {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(repository() / folder)) {
        if (entry.path().extension() == ending) names.push_back(entry.path().stem().string());
    }
    return names;
}

void check_prints_clean(const fs::path& game, const Folder& out, const std::string& part) {
    const Run run = run_playproof(
        {"print", game.string(), "--strict", "--only", part, "-o", out.path().string()});
    CHECK_MESSAGE(run.exit_code == 0, run.err);
}

/// Cards with no field, with each field alone, with all but each, and with all.
std::string cards_of_every_gap(const std::vector<std::string>& fields) {
    std::string cards = "{ id = 'none' },\n";
    for (std::size_t left_out = 0; left_out <= fields.size(); ++left_out) {
        std::string card = fmt::format("id = 'most-{}'", left_out);
        for (std::size_t at = 0; at < fields.size(); ++at) {
            if (at != left_out) card += ", " + fields[at];
        }
        cards += "{ " + card + " },\n";
        if (left_out < fields.size()) cards += "{ " + fields[left_out] + " },\n";
    }
    return "cards = [\n" + cards + "]\n";
}

constexpr std::string_view gallery_picture =
    R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 2"><path d="M0 0h3v2H0z"/></svg>)";

TEST_CASE("the gallery prints clean, and shows every built-in layout and icon") {
    const Folder out;
    const fs::path gallery = repository() / "docs/gallery";
    for (const char* part : {"cards", "tokens", "boards"}) check_prints_clean(gallery, out, part);

    const std::string page = run({"cat", (repository() / "docs/gallery.md").string()}).out;
    const std::string samples = run({"cat", (gallery / "game.toml").string()}).out;
    for (const std::string& layout : built_in("layouts", ".toml")) {
        CHECK_CONTAINS(page, "`" + layout + "`");
        CHECK_CONTAINS(samples, '"' + layout + '"');
    }
    const std::string printed = run({"pdftotext", (out / "boards.pdf").string(), "-"}).out;
    for (const std::string& icon : built_in("layouts/icons", ".svg")) {
        CHECK_CONTAINS(page, "`" + icon + "`");
        CHECK_CONTAINS(printed, icon);
    }
    // A heading line and a rule, and no picture: the icons stay vector.
    const std::string images = run({"pdfimages", "-list", (out / "boards.pdf").string()}).out;
    CHECK(std::ranges::count(images, '\n') == 2);
}

TEST_CASE("the card layouts are clean at any size, whichever fields are absent") {
    const std::string cards = cards_of_every_gap(
        {"name = 'Night Owl of the North'", "cost = 12", "type = 'Beast'", "art = 'art.svg'",
         "icon = 'key'", "value = 10", "attack = 10", "health = 12", "flavour = 'It knows.'",
         "text = 'Look at the top **2** :card: of any deck, then put them back.'"});
    std::string game = "format = 1\n";
    for (const char* layout : {"trading-card", "full-art", "text-only", "mini"}) {
        int number = 0;
        for (const char* size : {"poker", "mini-us", "tarot landscape"}) {
            game += fmt::format("[[deck]]\nid = '{0}-{1}'\nlayout = '{0}'\nsize = '{2}'\n{3}",
                                layout, ++number, size, cards);
        }
    }
    const Folder folder;
    folder.write("art.svg", gallery_picture);
    check_prints_clean(folder.write("game.toml", game), Folder(), "cards");
}

TEST_CASE("the playing-card layout is clean for any rank and suit, and has the right pips") {
    std::string game = "format = 1\n";
    int number = 0;
    for (const char* size : {"poker", "mini-us", "tarot"}) {
        game += fmt::format(
            "[[deck]]\nid = 'd{}'\nlayout = 'playing-card'\nsize = '{}'\n"
            "each = {{ suit = ['Spades', '♥', 'Clouds'] }}\ncards = [{{ id = 'none' }},",
            ++number, size);
        for (const char* rank : {"'Ace'", "2", "9", "10", "13", "100", "'Q'", "'king'", "'Joker'",
                                 "'Page'", "'Grandmaster'", "'Grand Inquisitor'"})
            game += fmt::format("{{ rank = {} }},", rank);
        game += "]\n";
    }
    game +=
        "[[deck]]\nid = 'gaps'\nlayout = 'playing-card'\n" +
        cards_of_every_gap({"rank = 7", "suit = 'clubs'", "art = 'art.svg'", "colour = 'teal'"});
    const Folder folder;
    folder.write("art.svg", gallery_picture);
    check_prints_clean(folder.write("game.toml", game), Folder(), "cards");
}

TEST_CASE("playing cards of any suit and rank say which they are") {
    const Folder folder;
    folder.write(
        "game.toml",
        "[game]\nname = 'Pips'\n[[deck]]\nid = 'd'\nlayout = 'playing-card'\ncards = ["
        "{ id = 'x1', rank = 9, suit = 'clouds' }, { id = 'x2', rank = 9, suit = 'crows' },"
        "{ rank = 'Knight', suit = 'swords' }, { rank = 'Knave', suit = 'swords' },"
        "{ rank = 'Admiral', suit = 'cups' }]");
    const Run printed = run_playproof(
        {"print", ".", "--only", "cards", "--paper", "card", "-o", "out", "--json"}, folder.path());
    CHECK(printed.json()["findings"] == Value(Value::List{}));
    const Pdf pdf(folder / "out/cards.pdf");
    const auto letters = [&](int page) { return replace_all(pdf.text(page), " ", ""); };
    CHECK(occurrences(letters(1), "Cl") == 9 + 2);
    CHECK(occurrences(letters(2), "Cr") == 9 + 2);
    CHECK(occurrences(letters(1), "CLOUDS") == 2);
    CHECK(occurrences(letters(3), "Knight") == 2);
    CHECK(occurrences(letters(4), "Knave") == 2);
    CHECK(occurrences(letters(5), "Admiral") == 2);
    std::string corner;
    for (const Word& word : pdf.words(3)) corner += word.box.right() < 13_mm ? word.text : "";
    CHECK(corner == "KNIGHT");
}

TEST_CASE("the token layout is clean in any shape from 10 mm, whichever fields are absent") {
    const std::string cards = cards_of_every_gap(
        {"name = 'Victory point'", "value = 10", "icon = 'star'", "art = 'art.svg'"});
    std::string game = "format = 1\n";
    for (const char* shape : {"round", "hex", "square", "oblong"}) {
        for (const char* size : {"10mm", "13mm", "16mm", "20mm", "40x15mm"}) {
            game += fmt::format("[[token]]\nid = '{0}-{1}'\nname = 'Gold'\nshape = '{0}'\n"
                                "size = '{1}'\n{2}",
                                shape, size, cards);
        }
    }
    const Folder folder;
    folder.write("art.svg", gallery_picture);
    check_prints_clean(folder.write("game.toml", game), Folder(), "tokens");
}

} // namespace
} // namespace playproof::test

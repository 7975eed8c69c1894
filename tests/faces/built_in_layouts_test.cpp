#include "base/text.hpp"
#include "faces/table_top.hpp"
#include "game/built_in.hpp"
#include "layout/layouts.hpp"

#include <fmt/core.h>

namespace playproof::test {
namespace {

/// The text of each line that an element of the first card drew.
std::string shown_by(TableTop& game, std::string_view id) {
    Strings lines;
    for (const face::Leaf& leaf : game.drawn(id)) {
        if (const auto* text = std::get_if<face::TextItem>(&leaf.item->what))
            lines.emplace_back(trim(text->text()));
    }
    return join(lines, "|");
}

TEST_CASE("basic is clean with any of its fields absent, at every size") {
    const Strings fields{"name = 'Fire Imp'",
                         "cost = 3",
                         "kind = 'Creature'",
                         "art = 'art.svg'",
                         "icon = 'flame'",
                         "value = -2",
                         "text = 'Deal 2 :sword: to a rival.'",
                         "flavour = 'Hot.'"};
    std::string cards;
    for (unsigned present = 0; present < 1U << fields.size(); present += present < 250 ? 5 : 1) {
        cards += fmt::format("{{ id = 'c{}'", present);
        for (unsigned index = 0; index < fields.size(); ++index)
            cards += (present >> index & 1U) != 0 ? ", " + fields[index] : "";
        cards += " },\n";
    }
    Strings sizes{"poker landscape", "mini-us landscape", "150x200mm"};
    for (const SizePreset& preset : size_presets()) sizes.emplace_back(preset.name);
    for (const std::string& size : sizes) {
        TableTop game("extends = 'basic'", cards, fmt::format("size = '{}'\nback = 'plain'", size));
        game.folder().write("art.svg",
                            R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"/>)");
        CHECK_MESSAGE(game.report() == "", size);
    }
}

TEST_CASE("basic, aid and plain are legible in any colour") {
    for (const char* layout : {"basic", "aid", "plain"}) {
        TableTop game(fmt::format("extends = '{}'", layout),
                      "{ name = 'Imp', cost = 1, kind = 'Foe', value = 2, text = 'Run.' }",
                      "each = { colour = ['white', 'yellow', 'black', 'grey', '#00ffff', "
                      "'anything'], back_colour = ['white', 'grey', 'navy'] }");
        CHECK_MESSAGE(game.report() == "", std::string(layout));
    }
}

TEST_CASE("a layout's own names hide no field of the designer's") {
    TableTop automatic("extends = 'auto'",
                       "{ name = 'Imp', notes = 'weak', tone = 'angry', edge = 7, u = 'you' }");
    CHECK(automatic.report() == "");
    CHECK(shown_by(automatic, "label") == "notes weak|tone angry|edge 7|u you");
    TableTop own("extends = 'basic'\n[[element]]\nid = 'text'\ntext = '{tone}'",
                 "{ name = 'Imp', tone = 'angry' }");
    CHECK(shown_by(own, "text") == "angry");
}

TEST_CASE("a token prints whatever its name") {
    std::string names = "{ name = 'Damage' }, { name = 'WWWWW' }, { name = 'Mammoth Womb' }";
    for (int size = 10; size <= 30; ++size) {
        TableTop game("extends = 'token'", names,
                      fmt::format("size = '{}mm'\nshape = 'round'\nfields.icon = 'heart'", size));
        CHECK_MESSAGE(game.report() == "", size);
    }
}

TEST_CASE("an icon or QR code that runs past the cut is a finding") {
    for (const char* element : {"type = 'icon', icon = 'coin'", "type = 'qr', text = 'a'"}) {
        const auto codes_at = [&](const char* left) {
            return TableTop(fmt::format("element = [{{ {}, box = {{ left = '{}', width = '20mm', "
                                        "height = '20mm' }} }}]",
                                        element, left),
                            "{ name = 'A' }")
                .codes();
        };
        CHECK(codes_at("5mm").empty());
        CHECK(codes_at("55mm") == Strings{"outside-safe-zone"});
        CHECK(codes_at("90mm") == Strings{"outside-safe-zone"});
    }
}

TEST_CASE("basic finds fields whose keys have capitals") {
    TableTop game("extends = 'basic'", "{ Name = 'Imp', Cost = 3, Type = 'Foe' }");
    CHECK(game.lines() == Strings{"3", "Imp", "FOE"});
}

TEST_CASE("plain suits small and round pieces") {
    for (const char* piece : {"size = '12mm'\nshape = 'round'", "size = '40mm'\nshape = 'round'",
                              "size = '50x44mm'\nshape = 'hex'", "size = '20x60mm'"}) {
        CHECK(TableTop("extends = 'plain'", "{ id = 'a' }",
                       std::string(piece) + "\n[game]\nname = 'The Great Auction'")
                  .report() == "");
    }
}

TEST_CASE("auto finds the parts of a card by heading, and labels the rest") {
    TableTop game(
        "extends = 'auto'",
        R"({ "Attack {x}" = 0, "Rules Text" = "Bite.", "Card Name" = "Wolf", "Mana Cost" = 3, Typ = "Beast", "🔥" = "yes", end = false })");
    CHECK(shown_by(game, "title") == "Wolf");
    CHECK(shown_by(game, "cost") == "3");
    CHECK(shown_by(game, "type") == "BEAST");
    CHECK(shown_by(game, "text") == "Bite.");
    CHECK(shown_by(game, "label") == "Attack {x} 0|🔥 yes|end false");
    CHECK(game.report() == "");
}

TEST_CASE("auto finds them by their values where headings say nothing") {
    TableTop game(
        "extends = 'auto'",
        R"({ a = 1920, b = "Radio", c = "Voices now cross the ocean.", d = "radio.png" })");
    CHECK(shown_by(game, "title") == "Radio");
    CHECK(shown_by(game, "text") == "Voices now cross the ocean.");
    CHECK(shown_by(game, "label") == "a 1920");
    CHECK(game.codes() == Strings{"missing-image"});
    CHECK(game.findings().count(Severity::error) == 0);
}

TEST_CASE("auto written out for editing prints the same card") {
    constexpr std::string_view card =
        R"({ name = "Wolf", type = "Beast \"x\"", speed = 4, text = "Bite.", "Hero's note" = "A long remark that makes a paragraph of its own." })";
    TableTop built_in("extends = 'auto'", card);
    TableTop written(layout::auto_layout_toml(built_in.composer().game().decks.front()), card);
    CHECK(written.report() == "");
    CHECK(fingerprint(*written.face()) == fingerprint(*built_in.face()));
    CHECK(shown_by(written, "notes").starts_with("Hero's note: A long"));
}

} // namespace
} // namespace playproof::test

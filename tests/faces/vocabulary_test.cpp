#include "base/text.hpp"
#include "face/shaped_line.hpp"
#include "faces/table_top.hpp"

#include <fmt/core.h>

namespace playproof::test {
namespace {

constexpr std::string_view some_words = R"(
[keywords]
armour = { reminder = "Takes {n} less." }
swift = { also = ["swiftly"], reminder = "Attacks at once.", style = "hot" }
first_strike = {}
[symbols]
"{T}" = "turn"
"{R}" = { icon = "flame", fill = "#f0a080" }
"{#}" = { fill = "#cccccc" }
"❤️" = "heart"
"AP" = "bolt"
[styles]
hot = { colour = "#c00000", italic = true }
big = { size = 2 }
)";

/// Bold as [b], a colour as [c], and so on; icons in brackets, with any number that they hold.
std::string looks_of(const typeset::RichText& text) {
    std::string result;
    for (const typeset::Span& span : text) {
        std::string look;
        for (const auto& [has, letter] : {std::pair{span.bold, 'b'},
                                          {span.italic, 'i'},
                                          {span.colour.has_value(), 'c'},
                                          {span.lettering.underline, 'u'},
                                          {span.lettering.strike, 's'},
                                          {span.lettering.rise > 0, '^'},
                                          {span.lettering.rise < 0, '_'},
                                          {span.lettering.scale > 1, '+'}})
            look += has ? std::string(1, letter) : "";
        if (span.icon)
            result +=
                '(' + span.icon->path.stem().string() + (span.pip ? span.pip->text : "") + ')';
        if (!span.icon)
            result += look.empty() ? span.text : fmt::format("[{}]{}[/]", look, span.text);
    }
    return replace_all(result, "\u00A0", "~");
}

std::string words_on(TableTop& game, std::size_t card = 0, const std::string& language = {}) {
    return replace_all(join(game.lines(card, language), " "), "\u00A0", " ");
}

TEST_CASE("tags, symbols and keywords are read, and what is none prints as typed") {
    TableTop game(text_layout, "{ text = 'x' }", some_words);
    const std::pair<const char*, const char*> cases[] = {
        {"<u>a <S>b</S></u> x<sup>2</sup><sub>i</sub>", "[u]a [/][us]b[/] x[^]2[/][_]i[/]"},
        {"<hot>a <big>**b**</big></hot>", "[ic]a [/][bic+]b[/]"},
        {"<cold>a</cold> <hot>open </u> <ruby>x", "<cold>a</cold> <hot>open </u> <ruby>x"},
        {"{2}{R}{T} {12} {a b} {anything}", "(2)(flame)(turn) (12) {a b} {anything}"},
        {"❤ ❤️ 2 AP, MAP APT", "(heart) (heart) 2 (bolt), MAP APT"},
        {"Gain ARMOUR 2 or armoury", "Gain [b]ARMOUR[/][b]~2[/] or armoury"},
        {"Move swiftly, with first strike", "Move [ic]swiftly[/], with [b]first strike[/]"},
    };
    for (const auto& [typed, expected] : cases) {
        Diagnostics diagnostics;
        CHECK(looks_of(game.composer().card_text(typed, {}, diagnostics)) == expected);
        const bool closes_nothing = std::string_view(typed).starts_with("<cold>");
        CHECK(codes(diagnostics) == Strings(closes_nothing ? 2 : 0, "unknown-name"));
    }
}

TEST_CASE("a keyword is explained only where the card has it") {
    TableTop game(
        text_layout,
        "{ text = 'swift, armour {n}', n = 3 }, { text = 'Your swift pets gain Armour 1.' },"
        "{ text = 'Swift. Draw.' }, { text = 'Swift (My words.)' }",
        some_words);
    CHECK(words_on(game, 0) == "Swift (Attacks at once.) Armour 3 (Takes 3 less.)");
    CHECK(words_on(game, 1) == "Your swift pets gain Armour 1.");
    CHECK(words_on(game, 2) == "Swift. (Attacks at once.) Draw.");
    CHECK(words_on(game, 3) == "Swift (My words.)");
    const std::vector<Keyword>& all = game.composer().game().vocabulary.keywords;
    const std::vector<Card>& cards = game.composer().game().decks[0].cards;
    CHECK(keyword_in(cards[0], "text", all, all[0]) == Value(3));
    CHECK(keyword_in(cards[0], "text", all, all[1]) == Value(true));
    CHECK(keyword_in(cards[1], "text", all, all[0]).is_nothing());
    CHECK(keyword_in(cards[1], "text", all, all[1]).is_nothing());

    TableTop brief(
        R"(element = [{ type = "text", text = "{name}" }, { type = "text", text = "{text}", reminders = false }])",
        "{ name = 'swift', text = 'swift' }", some_words);
    CHECK(brief.lines() == Strings{"swift", "Swift"});
}

TEST_CASE("reminders keep the punctuation of a list or a sentence right") {
    const std::pair<const char*, const char*> cases[] = {
        {"Swift, Armour 2.", "Swift. (Attacks at once.)|Armour 2. (Takes 2 less.)"},
        {"swift; armour 2", "Swift (Attacks at once.)|Armour 2 (Takes 2 less.)"},
        {"First strike, swift, armour 1",
         "First strike, Swift (Attacks at once.)|Armour 1 (Takes 1 less.)"},
        {"Swift, first strike. Draw.", "Swift. (Attacks at once.)|First strike. Draw."},
        {"Go. Swift, Armour 2.", "Go. Swift. (Attacks at once.) Armour 2. (Takes 2 less.)"},
        {"Swift, then draw.", "Swift (Attacks at once), then draw."},
        {"Swift: draw.", "Swift (Attacks at once): draw."},
        {"Swift! Draw.", "Swift! (Attacks at once.) Draw."},
    };
    for (const auto& [typed, expected] : cases) {
        TableTop game(R"(element = [{ type = "text", text = "{text}", size = "6pt" }])",
                      fmt::format("{{ text = '{}' }}", typed), some_words);
        CHECK(replace_all(join(game.lines(), "|"), "\u00A0", " ") == expected);
    }
    TableTop brief(R"(element = [{ type = "text", text = "{text}", reminders = false }])",
                   "{ text = 'swift, armour 2.' }", some_words);
    CHECK(words_on(brief) == "Swift, Armour 2.");
}

TEST_CASE("a symbol that the game does not define is reported where it is typed") {
    constexpr std::string_view layout =
        R"(element = [{ type = "text", text = "{card.cost or card.text}" }])";
    const std::pair<const char*, const char*> cases[] = {
        {"text = '{T}, {Q}: draw'", "error[unknown-icon]: \"a\": there is no symbol {Q}"},
        {"text = '{r}'", "did you mean {R}?"},
        {"text = '{R/G}'", "add \"{R/G}\" under [symbols]"},
        {"text = '{12345}'", "up to four digits"},
        {"text = 'Pay {{price}}', price = 'X'", "there is no symbol {X}"},
        {"cost = '{2}{Q}'", "there is no symbol {Q}"},
        {"cost = '2RQ'", "error[unknown-icon]: \"a\": there is no symbol {Q}, so \"2RQ\""},
        {"cost = 'RQZ'", "warning[unknown-icon]: \"a\": there is no symbol {Q} or {Z}"},
        {"cost = 'X'", "warning[unknown-icon]"},
    };
    for (const auto& [field, message] : cases) {
        TableTop game(layout, fmt::format("{{ id = 'a', {} }}", field), some_words);
        CHECK(game.codes() == Strings{"unknown-icon"});
        CHECK_CONTAINS(game.report(), message);
        CHECK_CONTAINS(game.report(), "game.toml:");
        // Braces and capitals are plain text in a game with no such symbols.
        for (const char* symbols : {"", "[symbols]\nAP = 'bolt'"})
            CHECK(TableTop(layout, fmt::format("{{ id = 'a', {} }}", field), symbols).codes() ==
                  Strings{});
    }
    for (const char* plain : {"'Free'", "'2 gold'", "'2 VP'", "'N/A'", "'2+X'", "'NONE'"})
        CHECK(TableTop(layout, fmt::format("{{ cost = {} }}", plain), some_words).codes() ==
              Strings{});
    CHECK(TableTop(layout, "{ cost = 3 }", "[symbols]\n'{T}' = 'turn'").codes() == Strings{});
    CHECK(TableTop(layout, "{ text = '{txet}' }", some_words).codes() == Strings{"unknown-name"});
    CHECK_CONTAINS(TableTop(layout, "{ text = 'Odd' }",
                            "[symbols]\n'{T}' = 'turn'\n[keywords.odd]\nreminder = 'Pay {Q}.'")
                       .report(),
                   "game.toml:8");
}

TEST_CASE("with low ink, a pip's sign is dark on white") {
    TableTop game(text_layout, "{ text = '{R}{2}' }", some_words);
    const Raster raster = game.raster({.low_ink = true});
    int discs = 0;
    for (const face::Leaf& leaf : game.drawn("text")) {
        if (!std::holds_alternative<face::ShapeItem>(leaf.item->what)) continue;
        ++discs;
        CHECK(raster.at({leaf.bounds.x + leaf.bounds.width * 0.17, leaf.bounds.centre().y}).red >
              200);
    }
    CHECK(discs == 2);
}

TEST_CASE("keywords are translated, and one that is not is reported") {
    TableTop game(text_layout, "{ id = 'a', text = 'armour 2' }, { id = 'b', text = 'Swift.' }",
                  std::string(some_words) + "[game]\nlanguages = ['en', 'fr']");
    game.folder().write("lang/fr.toml",
                        "[keywords.armour]\nword = 'Armure'\nreminder = 'Subit {n} de moins.'");
    CHECK(words_on(game, 0, "fr") == "Armure 2 (Subit 2 de moins.)");
    CHECK(game.codes() == Strings{"missing-translation"});
    CHECK_CONTAINS(game.report(), "under [keywords.swift] in lang/fr.toml");
}

TEST_CASE("a keyword's number is read whole, agrees with its reminder, and is missed") {
    const std::string words = "[keywords.loot]\nreminder = 'Take {n} {coin|coins}.'\nicon = 'coin'";
    const std::pair<const char*, const char*> cases[] = {
        {"Loot 1.", "Loot 1. (Take 1 coin.)"},
        {"Loot 1,000.", "Loot 1,000. (Take 1,000 coins.)"},
        {"Loot 2.5.", "Loot 2.5. (Take 2.5 coins.)"},
        {"Loot X.", "Loot X. (Take X coins.)"},
        {"Prenez l'loot.", "Prenez l'loot."}};
    for (const auto& [typed, expected] : cases) {
        TableTop game(text_layout, fmt::format("{{ text = \"{}\" }}", typed), words);
        CHECK_CONTAINS(words_on(game), expected);
        CHECK(game.codes() == Strings{});
    }
    CHECK(TableTop(text_layout, "{ text = 'Loot.' }", words).codes() == Strings{"empty-value"});

    const std::vector<Keyword> loot{{.name = "loot", .word = "Loot", .takes_number = true}};
    for (const auto& [typed, number] : {std::pair{"Loot 1,000", 1000.0}, {"Loot 2,5", 2.5}}) {
        const Card card{.fields = {{.name = "text", .value = typed}}};
        CHECK(keyword_in(card, "text", loot, loot[0]).number() == number);
    }
}

TEST_CASE("a misspelt style is reported, and a blank in angle brackets is not") {
    TableTop slip(text_layout, "{ text = '<hto>Heal</hto>' }", some_words);
    CHECK(slip.codes() == Strings{"unknown-name"});
    CHECK_CONTAINS(slip.report(), "did you mean \"hot\"");
    CHECK(TableTop(text_layout, "{ text = 'Say <name>.' }", some_words).codes() == Strings{});
    CHECK(TableTop(text_layout, "{ text = '<hto>Heal</hto>' }").codes() == Strings{});
}

TEST_CASE("a cost in pips needs no translation") {
    TableTop game(R"(element = [{ type = "text", text = "{cost}" }])", "{ cost = '2RR' }",
                  std::string(some_words) + "[game]\nlanguages = ['en', 'fr']");
    game.folder().write("lang/fr.toml", "");
    CHECK(game.codes() == Strings{});
}

TEST_CASE("a cost is pips if all of it is, and symbols stay on one line") {
    TableTop game(R"(element = [{ type = "text", text = "{cost}" }])",
                  "{ cost = '10RR' }, { cost = '2 RQ' }", some_words);
    CHECK(game.lines(0) == Strings{"10", ":flame:", ":flame:"});
    CHECK(game.lines(1) == Strings{"2 RQ"});
    CHECK(game.codes() == Strings{"unknown-icon"});

    TableTop row(
        R"(element = [{ id = "t", type = "text", text = "Pay the {T}{T}{T}{T}", box = { width = "22mm" } }])",
        "{ id = 'a' }", some_words);
    const auto drawn = row.drawn("t");
    REQUIRE(drawn.size() == 5);
    CHECK(drawn[1].bounds.y > drawn[0].bounds.centre().y);
    CHECK(is_near(drawn[1].bounds.y, drawn[4].bounds.y));
}

TEST_CASE("a wrong style, symbol or keyword is an error at its line") {
    const std::pair<const char*, const char*> cases[] = {
        {"[styles.a]\ncolour = 'redd'", "\"redd\" is not a colour"},
        {"[styles.a]\nfont = 'No Such Face'", "there is no font"},
        {"[styles.a]\nsize = 9", "from 0.25 to 4"},
        {"\n[styles.b]", "<b> is a tag already"},
        {"[symbols]\n'{T}' = 'tunr'", "did you mean \"turn\"?"},
        {"[symbols]\n'{T}' = { text = 'T' }", "neither an icon nor a fill"},
        {"[symbols]\n'' = 'turn'", "this symbol is empty"},
        {"[keywords.a]\nstyle = 'hot'", "add [styles.hot]"},
        {"[keywords.a]\nremindr = 'x'", "did you mean \"reminder\"?"},
    };
    for (const auto& [typed, message] : cases) {
        const std::string report = TableTop(text_layout, "{ text = 'x' }", typed).report();
        CHECK_CONTAINS(report, message);
        CHECK_CONTAINS(report, "game.toml:6");
    }
}

TEST_CASE("an expression prints a field's translation, or a note says that it does not") {
    const auto in_french = [](std::string_view expression) {
        TableTop game(
            fmt::format(
                "[define]\nloud = '{{text:upper()}}'\n[[element]]\ntype = 'text'\ntext = \"{}\"",
                expression),
            "{ id = 'a', value = 3, kind = 'coin', text = 'Flying. Gain {value} gold.' }",
            "[game]\nlanguages = ['en', 'fr']");
        game.folder().write("lang/fr.toml",
                            "[cards.'deck/a']\ntext = 'Vol. Gagnez {value} or.'\nkind = 'pièce'");
        return words_on(game, 0, "fr") + " | " + join(game.codes(), " ");
    };
    CHECK(in_french("{text:gsub('Flying', '**Flying**')}") == "Vol. Gagnez 3 or. | ");
    CHECK(in_french("{card.text .. '!'}") == "Vol. Gagnez 3 or.! | ");
    CHECK(in_french("{kind:upper()} {('ÉPAVE'):lower()}") == "PIÈCE épave | ");
    CHECK(in_french("{':' .. kind .. ':'}") == ":coin: | ");
    CHECK(in_french("{kind == 'coin' and 1 or 2}") == "1 | ");
    CHECK(in_french("{kind == 'coin' and text .. '!'}") ==
          "Flying. Gain 3 gold.! | missing-translation");
    CHECK_CONTAINS(in_french("{loud}"), "missing-translation");
}

} // namespace
} // namespace playproof::test

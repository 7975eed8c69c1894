#include "base/random.hpp"
#include "base/text.hpp"
#include "faces/table_top.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::test {
namespace {

/// Spans as "[b]bold[/]" and icons as "(coin)".
std::string marked_up(const typeset::RichText& text) {
    std::string result;
    for (const typeset::Span& span : text) {
        const std::string style = std::string(span.bold ? "b" : "") + (span.italic ? "i" : "");
        if (span.icon) result += '(' + span.icon->path.stem().string() + ')';
        if (!span.icon)
            result += style.empty() ? span.text : fmt::format("[{}]{}[/]", style, span.text);
    }
    return result;
}

TEST_CASE("card text formats what is marked and prints the rest as typed") {
    TableTop game(text_layout, "{ text = 'x' }",
                  "[options]\nhand = 5\nfar = { default = 100, by_players = { 5 = 80 } "
                  "}\n[game]\nplayers = '2-6'");
    const std::pair<const char*, const char*> cases[] = {
        {"**a** *b* ***c***", "[b]a[/] [i]b[/] [bi]c[/]"},
        {"<b>a <i>b</i></b><BR>c<br/>d", "[b]a [/][bi]b[/]\nc\nd"},
        {"**a *b***", "[b]a [/][bi]b[/]"},
        {"**攻撃**する", "[b]攻撃[/]する"},
        {"R&D <3 a<b && <span>x</span> &amp;", "R&D <3 a<b && <span>x</span> &amp;"},
        {"2 * 3 * 4, 2*3*4, 1* and 2*", "2 * 3 * 4, 2*3*4, 1* and 2*"},
        {"*/*, 1+*/2+*, *+1/*+1", "*/*, 1+*/2+*, *+1/*+1"},
        {"**open <b>never closed", "**open <b>never closed"},
        {"\\*a\\* ****", "*a* ****"},
        {"3:coin::sword: at 12:30:45, http://a.b/c", "3(coin)(sword) at 12:30:45, http://a.b/c"},
        {"{hand}, {far}, {far.5}", "5, 100, 80"},
        {"{hand + 1} {os.exit()} {} { {{x}}", "{hand + 1} {os.exit()} {} { {{x}}"},
        {"a\r\nb\tc\x01\x07", "a\nb c"},
    };
    for (const auto& [typed, expected] : cases) {
        Diagnostics diagnostics;
        CHECK(marked_up(game.composer().card_text(typed, {}, diagnostics)) == expected);
        CHECK(codes(diagnostics) == Strings{});
    }
}

TEST_CASE("any mix of marks is read and set without losing a letter") {
    TableTop game(text_layout, "{ text = 'x' }");
    const Strings pieces{"*",  "**", "<b>", "</b>", "<i>", "<br>", ":",  ":coin:", "{", "}", " ",
                         "\n", "\\", "<",   "&",    "Q",   "Q",    "語", "ש",      "😃", "3", "−"};
    Random random(7);
    for (int round = 0; round < 300; ++round) {
        std::string typed;
        for (auto count = random.below(25); count > 0; --count)
            typed += pieces[random.below(static_cast<std::uint32_t>(pieces.size()))];
        Diagnostics diagnostics;
        const auto block =
            game.composer().set(game.composer().card_text(typed, {}, diagnostics), {}, 8_mm);
        std::string printed;
        const face::Face page{.items = {block.placed({})}};
        for (const face::Leaf& leaf : leaves(page)) {
            if (const auto* text = std::get_if<face::TextItem>(&leaf.item->what))
                printed += text->text();
        }
        CHECK_MESSAGE(occurrences(printed, "Q") == occurrences(typed, "Q"), typed);
    }
}

TEST_CASE("names bring in fields, whose marks stay their own") {
    TableTop game(
        R"(element = [{ type = "text", text = "{a} {b}\n{Card Name}\n{text}" }])",
        R"({ a = "*x", b = "y*", "Card Name" = "Imp", risk = { 3 = 7 }, text = "{card_name} {risk.3} {count}" })");
    CHECK(game.lines() == Strings{"*x y*", "Imp", "Imp 7 1"});
    CHECK(game.codes() == Strings{});
}

TEST_CASE("a near miss, an unknown icon and a field inside itself warn and print as typed") {
    TableTop game(text_layout, R"({ value = 2, text = "{vaule} :coim: {text}" })");
    CHECK(game.lines() == Strings{"{vaule} :coim: {vaule} :coim: {text}"});
    CHECK_CONTAINS(game.report(), "did you mean {value}?");
    CHECK_CONTAINS(game.report(), "did you mean \"coin\"?");
    CHECK_CONTAINS(game.report(), "is part of its own text");
}

TEST_CASE("an icon is never parted from its number, and sits alike alone") {
    TableTop game(text_layout, "{ text = 'x' }");
    Diagnostics diagnostics;
    const auto text = game.composer().card_text("Then you gain 3 :coin:, or else :sword: +4 more",
                                                {}, diagnostics);
    for (Length width = 12_mm; width < 70_mm; width += 0.5_mm) {
        for (const auto& line : game.composer().set(text, {}, width).lines) {
            const std::string words = std::get<face::TextItem>(line.items.front().what).text();
            CHECK(std::ssize(line.items) - 1 == occurrences(words, "3") + occurrences(words, "4"));
            CHECK_FALSE(words.starts_with(','));
        }
    }
    const auto icon_of = [&](const char* typed) {
        return game.composer()
            .set(game.composer().card_text(typed, {}, diagnostics), {}, 50_mm)
            .lines.at(0)
            .items.back()
            .bounds();
    };
    CHECK(is_near(icon_of(":coin:"), icon_of(":coin: Hg語")));
}

TEST_CASE("conditions see source values, and what is printed is translated") {
    TableTop game(R"(element = [
        { type = "group", id = "all", direction = "column" },
        { type = "text", parent = "all", when = "kind == 'coin'", text = "{title or name} {kind} :{kind}:" },
        { type = "text", parent = "all", repeat = "tags", text = "{item}" },
        { type = "text", parent = "all", text = "{strings.cost} {printed.kind:upper()} {text}" }])",
                  R"({ name = "Purse", kind = "coin", tags = ["rare"], text = "Spend it." })",
                  "[game]\nlanguages = ['en', 'fr']\n[strings]\ncost = 'Cost'");
    game.folder().write("lang/fr.toml",
                        "cards.'deck/purse'.name = 'Bourse'\nvalues.kind.coin = "
                        "'pièce'\nvalues.tags.rare = 'précieux'\nstrings.cost = 'Coût'");
    CHECK(game.lines(0, "fr").at(0) == "Bourse pièce");
    CHECK(game.lines(0, "fr").at(1) == ":coin:");
    CHECK(game.lines(0, "fr").at(2) == "précieux");
    CHECK(game.lines(0, "fr").at(3).starts_with("Coût PI"));
    REQUIRE(game.codes() == Strings{"missing-translation"});
    CHECK(game.findings().all()[0].details["field"] == "text");
}

TEST_CASE("a card pinned to a language is translated, unless it is typed in it") {
    TableTop game(
        text_layout,
        R"({ id = "a", text = "Draw", lang = "en" }, { id = "b", text = "Draw", lang = "ja" }, { id = "c", text = "引く", lang = "ja" })",
        "[[deck]]\nid = 'other'\ncards = [{ name = 'Untouched' }]\n[game]\nlanguages = ['en', "
        "'ja']");
    game.folder().write("lang/ja.toml", "");
    REQUIRE(game.codes() == Strings{"missing-translation"});
    CHECK(game.findings().all()[0].details["card"] == "b");
}

TEST_CASE("Han characters take the forms of their language") {
    for (const auto& [code, font] :
         {std::pair("ja", "CJKjp"), {"zh-Hant", "CJKtc"}, {"zh-Hans", "CJKsc"}}) {
        const TableTop game(text_layout, "{ text = '骨直' }",
                            fmt::format("[game]\nlanguages = ['{}']", code));
        CHECK_CONTAINS(join(game.printed().fonts(), " "), font);
    }
}

TEST_CASE("right-to-left text starts at the right") {
    TableTop game(text_layout, "{ text = 'שלום' }");
    CHECK(game.drawn("text").at(0).bounds.right() > 60_mm);
}

TEST_CASE("a PDF has the lines of the face, as real text") {
    TableTop game(
        text_layout,
        R"({ text = "The first officer shuffles and deals five cards to each of the other players." })");
    const Strings lines = game.lines();
    REQUIRE(lines.size() > 1);
    Strings in_pdf;
    Length top = -1_mm;
    const Pdf pdf = game.printed();
    for (const Word& word : pdf.words(1)) {
        if (!is_near(word.box.y, top)) in_pdf.emplace_back();
        in_pdf.back() += (in_pdf.back().empty() ? "" : " ") + word.text;
        top = word.box.y;
    }
    for (const std::string& line : lines)
        CHECK_MESSAGE(std::ranges::count(in_pdf, line) == 1, line);
}

TEST_CASE("a font in the game's folder is found by its family") {
    const Run found = run({"fc-match", "-f", "%{file}", "Noto Sans Ogham"});
    // The same number of letters in each encoding of the name keeps the file valid.
    const auto wide = [](std::string_view text) {
        std::string bytes;
        for (const char c : text) bytes += {'\0', c};
        return bytes;
    };
    const std::string renamed = replace_all(
        replace_all(Folder().read(found.out), wide("Ogham"), wide("Quest")), "Ogham", "Quest");
    TableTop game(R"(element = [{ type = "text", text = "ᚁᚂᚃ", font = "Noto Sans Quest" }])",
                  "{ name = 'a' }");
    CHECK(game.codes() == Strings{"missing-font"});
    game.folder().write("fonts/quest.ttf", renamed);
    CHECK(game.codes() == Strings{});
    CHECK_CONTAINS(join(game.printed().fonts(), " "), "Quest");
    game.folder().write("fonts/broken.ttf", "not a font");
    CHECK(game.codes() == Strings{"missing-font"});
}

} // namespace
} // namespace playproof::test

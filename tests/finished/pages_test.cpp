#include "base/deflate.hpp"
#include "base/text.hpp"
#include "face/pdf/pdf_part.hpp"
#include "finished/finished.hpp"
#include "support/support.hpp"

#include <fmt/core.h>

using namespace playproof;
using namespace playproof::test;

namespace {

/// A4 pages with these operators, in millimetres from the top left.
std::string pdf_of(const std::vector<std::string>& pages, const std::string& page_keys = "",
                   const std::string& resources = "", const std::string& catalogue = "",
                   const std::vector<std::string>& further = {}) {
    std::string kids;
    std::vector<std::string> objects{"<< /Type /Catalog /Pages 2 0 R " + catalogue + " >>", ""};
    objects.insert(objects.end(), further.begin(), further.end());
    for (const std::string& page : pages) {
        const std::string content = "2.834646 0 0 -2.834646 0 841.89 cm 0.2 w " + page;
        objects.push_back(
            fmt::format("<< /Length {} >>\nstream\n{}\nendstream", content.size(), content));
        objects.push_back(
            fmt::format("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595.28 841.89] /Contents {} 0 "
                        "R {} /Resources << /Font << /F "
                        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> {} >> >>",
                        objects.size(), page_keys, resources));
        kids += fmt::format("{} 0 R ", objects.size());
    }
    objects[1] = fmt::format("<< /Type /Pages /Count {} /Kids [{}] >>", pages.size(), kids);
    std::string file = "%PDF-1.5\n",
                table = fmt::format("xref\n0 {}\n0000000000 65535 f \n", objects.size() + 1);
    for (std::size_t at = 0; at < objects.size(); ++at) {
        table += fmt::format("{:010} 00000 n \n", file.size());
        file += fmt::format("{} 0 obj\n{}\nendobj\n", at + 1, objects[at]);
    }
    return fmt::format("{}{}trailer << /Root 1 0 R /Size {} >>\nstartxref\n{}\n%%EOF\n", file,
                       table, objects.size() + 1, file.size());
}

/// Cards of 63 x 88 mm, three to a row. A space leaves a place empty; any other letter is a design.
std::string sheet_of(std::string_view letters, double inset = 0) {
    std::string content;
    for (std::size_t at = 0; at < letters.size(); ++at) {
        const std::size_t row = at / 3;
        if (letters[at] == ' ') continue;
        content += fmt::format("q 1 0 0 1 {0} {1} cm 0.9 0.8 0.5 rg {2} {2} {3} {4} re f 0 g BT /F "
                               "5 Tf 1 0 0 -1 20 20 Tm ({5}) Tj ET Q\n",
                               10.5 + 63.0 * static_cast<double>(at % 3),
                               16.5 + 88.0 * static_cast<double>(row), inset, 63 - inset * 2,
                               88 - inset * 2, letters[at]);
    }
    return content;
}

std::string cut_marks() {
    std::string ticks;
    for (int at = 0; at < 4; ++at) {
        ticks += fmt::format(
            "{0} 8 m {0} 14 l {0} 283 m {0} 289 l 3 {1} m 8 {1} l 202 {1} m 207 {1} l S ",
            10.5 + 63 * at, 16.5 + 88 * at);
    }
    return ticks;
}

struct Reprint {
    Folder folder;
    Diagnostics diagnostics;
    finished::Found found;

    explicit Reprint(const std::string& bytes, const Value::Map& flags = {}) {
        Node table;
        for (const Value::Entry& flag : flags)
            table.children.push_back({.value = flag.value, .key = flag.key});
        try {
            found = finished::find_cards(folder.write("cards.pdf", bytes),
                                         finished::read_settings(table, {}, true), diagnostics);
        } catch (const Failure& failure) {
            diagnostics.add(failure.diagnostic());
        }
    }

    static std::string operators_of(const LayoutRef& side) {
        const FinishedFace& face = *side.finished;
        return face::selected_content(
                   {face.pdf, face.page, face.trim, *face.bleed, face.drops_cut_marks})
            .operators;
    }

    /// Each card as the letters on its front and its back, and then the codes of the findings.
    std::string summary() const {
        const auto letter = [](const LayoutRef& side) {
            const FinishedFace& face = *side.finished;
            for (const face::Mark& mark : face.pdf->page(face.page)->marks) {
                if (mark.kind != face::Mark::Kind::text || !face::lies_inside(mark.box, face.trim))
                    continue;
                const auto page = face.pdf->page(face.page);
                return page->operators.substr(
                    page->operators.find('(', page->steps[mark.step].begin) + 1, 1);
            }
            return std::string("?");
        };
        std::vector<std::string> words;
        for (const finished::FoundDeck& deck : found.decks) {
            for (const finished::FoundCard& card : deck.cards) {
                words.push_back(letter(card.front) + (card.back ? letter(*card.back) : "") +
                                (card.count > 1 ? std::to_string(card.count) : ""));
            }
        }
        for (const std::string& code : codes(diagnostics)) words.push_back(code);
        return join(words, " ");
    }
};

/// A sheet that ends in "+" has cut marks.
std::string read_as(const std::vector<std::string>& sheets, const Value::Map& flags = {}) {
    std::vector<std::string> pages;
    for (const std::string& letters : sheets) {
        pages.push_back(sheet_of(letters.substr(0, letters.find('+'))) +
                        (letters.ends_with('+') ? cut_marks() : ""));
    }
    return Reprint(pdf_of(pages), flags).summary();
}

} // namespace

TEST_CASE("backs are taken only where the pages show that they are backs") {
    CHECK(read_as({"abcd", "ZZZ  Z"}) == "aZ bZ cZ dZ");
    CHECK(read_as({"abcd", "CBA  D"}) == "aA bB cC dD");
    CHECK(read_as({"abcd", "   D  ABC"}) == "aA bB cC dD");
    CHECK(read_as({"abc", "ZZZ", "def", "ZZZ"}) == "aZ bZ cZ dZ eZ fZ");
    CHECK(read_as({"ZZZ", "abc", "ZZZ", "def"}) == "aZ bZ cZ dZ eZ fZ");
    CHECK(read_as({"abc", "def"}) == "a b c d e f");
    CHECK(read_as({"abcdefghi", "jjjkkklll"}) == "a b c d e f g h i j3 k3 l3");
    CHECK(read_as({"abcdef", "gg"}) == "a b c d e f g2");
}

TEST_CASE("a page of one design may be backs or copies, and that is said") {
    CHECK(read_as({"abc", "ZZZ"}) == "aZ bZ cZ doubtful-cards");
    CHECK(read_as({"abc", "ZZZ"}, {{"source_backs", "duplex"}}) == "aZ bZ cZ");
    CHECK(read_as({"abc", "ZZZ"}, {{"source_backs", "none"}}) == "a b c Z3");
    CHECK(read_as({"abcd", "efgh", "ZZZZ"}) == "a b c d e f g h Z4 doubtful-cards");
    CHECK(read_as({"ab", "cd", "ZZZZ"}, {{"source_backs", "last"}}) == "aZ bZ cZ dZ");
    CHECK(read_as({"Z", "ab", "cd"}, {{"source_backs", "first"}}) == "aZ bZ cZ dZ");
}

TEST_CASE("backs are paired as they are told") {
    CHECK(read_as({"abc", "CBA"}, {{"source_backs", "long-edge"}}) == "aA bB cC");
    CHECK(read_as({"abcdefghi", "GHIDEFABC"}, {{"source_backs", "short-edge"}}) ==
          "aA bB cC dD eE fF gG hH iI");
    CHECK(read_as({"abc   ABC"}, {{"source_backs", "fold"}}) == "aA bB cC");
    CHECK(read_as({"abc"}, {{"source_backs", "duplex"}}) == "doubtful-cards");
}

TEST_CASE("a page without cut marks is not surely of backs") {
    CHECK(read_as({"abc+", "ZZZ"}) == "aZ bZ cZ");
    CHECK(read_as({"abcd+", "CBA  D"}) == "aA bB cC dD");
    CHECK(read_as({"abc+", "CBA"}) == "aA bB cC doubtful-cards");
    CHECK(read_as({"abcdef+", "ghi"}) == "a b c d e f g h i doubtful-cards");
    CHECK(read_as({"abc+", "   de"}) == "a b c d e");
}

TEST_CASE("backs that do not follow every page are not cards in silence") {
    CHECK(read_as({"abc", "ZZZ", "def", "ZZZ", "g"}) == "aZ bZ cZ dZ eZ fZ g doubtful-cards");
    CHECK(read_as({"ab", "cd", "ZZZZ", "ef", "gh", "ZZZZ", "i"}) ==
          "a b c d Z4 e f g h Z4 i doubtful-cards");
    CHECK(read_as({"abc+", "def+", "CBA", "FED"}) == "a b c d e f C B A F E D doubtful-cards");
    CHECK(read_as({"abc", "def", "CBA", "FED"}, {{"source_backs", "last"}}) == "aA bB cC dD eE fF");
    CHECK(read_as({"CBA", "FED", "abc", "def"}, {{"source_backs", "first"}}) ==
          "aA bB cC dD eE fF");
    CHECK(read_as({"abc", "def", "ZZZ", "ZZZ"}, {{"source_backs", "last"}}) == "aZ bZ cZ dZ eZ fZ");
    CHECK(read_as({"abc", "def", "ghi", "ZZZ"}, {{"source_backs", "last"}}) ==
          "aZ bZ cZ dZ eZ fZ gZ hZ iZ");
}

TEST_CASE("a fold need not be dashed") {
    const std::string line = "3 148.5 m 207 148.5 l S ";
    const std::string turned = sheet_of("abc") + "q -1 0 0 -1 210 297 cm " + sheet_of("CBA") + "Q ";
    CHECK(Reprint(pdf_of({turned + line})).summary() == "aA bB cC");
    CHECK(Reprint(pdf_of({turned})).summary() == "aA bB cC doubtful-cards");
    CHECK(Reprint(pdf_of({sheet_of("abc   ABC") + line})).summary() == "aA bB cC doubtful-cards");
    CHECK(read_as({"abc   def"}) == "a b c d e f");
}

TEST_CASE("a grid that gives cards of no usual size is doubted") {
    const std::string file = pdf_of({sheet_of("abcdef", 4)});
    CHECK(Reprint(file, {{"source_grid", "3x2"}}).summary() == "a b c d e f doubtful-cards");
}

TEST_CASE("cards that differ only in where something lies are not copies") {
    const auto dots = [](double second) {
        return Reprint(pdf_of({sheet_of("aa") +
                               fmt::format("30 50 m 35 50 l 30 55 l f {0} 50 m 98 50 l {0} 55 l f",
                                           second)}))
            .summary();
    };
    CHECK(dots(93) == "a2");
    CHECK(dots(93.5) == "a a");
}

TEST_CASE("frames inside white cards are not taken for the cards") {
    const std::string framed = sheet_of("abcdef", 4);
    CHECK(Reprint(pdf_of({framed})).summary() == "no-grid");
    const Reprint told(pdf_of({framed}), {{"source_grid", "3x3"}, {"size", "63x88mm"}});
    CHECK(told.summary() == "a b c d e f");
    const Reprint marked(pdf_of({framed + cut_marks()}));
    REQUIRE(marked.summary() == "a b c d e f");
    CHECK(marked.found.decks.front().size == Size{63_mm, 88_mm});
}

TEST_CASE("cards with an unusual bleed are offered their preset") {
    const std::string file = pdf_of({"0.5 g 20 20 67.5 92.9 re f 100 20 67.5 92.9 re f "
                                     "20 130 67.5 92.9 re f 100 130 67.5 92.9 re f"});
    const Reprint unsaid(file);
    REQUIRE(unsaid.summary() == "?4 doubtful-cards");
    CHECK_CONTAINS(unsaid.diagnostics.all().front().hint, "--size poker --source-bleed 2mm");
    CHECK(Reprint(file, {{"size", "poker"}, {"source_bleed", "2mm"}}).summary() == "?4");
}

TEST_CASE("a page of rules is left out, and named") {
    std::string prose;
    for (int line = 0; line < 30; ++line)
        prose += fmt::format("BT /F 4 Tf 1 0 0 -1 20 {} Tm (Each player draws five cards and plays "
                             "one of them.) Tj ET ",
                             20 + line * 6);
    const std::string file = pdf_of({prose, sheet_of("abc")});
    const Reprint all(file);
    REQUIRE(all.summary() == "a b c skipped-file");
    CHECK_CONTAINS(all.diagnostics.all().front().message, "page 1");
    CHECK(Reprint(file, {{"source_pages", "2-"}}).summary() == "a b c");
    CHECK(Reprint(file, {{"source_pages", "3"}}).summary() == "bad-value");
    CHECK(Reprint(pdf_of({prose})).summary() == "no-grid");
}

TEST_CASE("a page that is painted all over is a cover, or else perhaps backs") {
    const std::string painted =
        "0 0 1 rg 0 0 m 210 0 l 210 297 l 100 290 l 0 297 l f 30 40 4 4 re f";
    CHECK(Reprint(pdf_of({painted, sheet_of("abc")})).summary() == "a b c skipped-file");
    CHECK(Reprint(pdf_of({sheet_of("abc"), painted})).summary() == "a b c ? doubtful-cards");
}

TEST_CASE("a page that is shown turned gives upright cards") {
    const Reprint turned(pdf_of({sheet_of("abc")}, "/Rotate 90"));
    REQUIRE(turned.summary() == "a b c");
    CHECK(turned.found.decks.front().size == Size{63_mm, 88_mm});
    CHECK(turned.found.decks.front().cards.front().front.finished->turn == 1);
}

TEST_CASE("a card takes neither its neighbours, nor cut lines, nor hidden layers") {
    const Reprint sheet(pdf_of(
        {sheet_of("ab") + "73.5 10 m 73.5 110 l S /OC /L BDC 20 30 9 9 re f EMC 21 31 7 7 re f"},
        "", "/Properties << /L 3 0 R >>", "/OCProperties << /OCGs [3 0 R] /D << /OFF [3 0 R] >> >>",
        {"<< /Type /OCG /Name (Draft) >>"}));
    REQUIRE(sheet.summary() == "a b");
    const std::string first = Reprint::operators_of(sheet.found.decks.front().cards.front().front);
    CHECK_CONTAINS(first, "21 31 7 7 re");
    for (const char* other : {"0.9 0.8 0.5 rg 0 0 63 88 re f 0 g BT /F 5 Tf 1 0 0 -1 20 20 Tm (b)",
                              "73.5 110 l", "20 30 9 9"})
        CHECK_MESSAGE(!contains(first, other), first);
}

TEST_CASE("a file that would take without end is refused") {
    const auto form = [](const std::string& content, int next) {
        return fmt::format("<< /Subtype /Form /BBox [0 0 99 99] /Resources << /XObject << /X {} 0 "
                           "R >> >> /Length {} >>\nstream\n{}\nendstream",
                           next, content.size(), content);
    };
    const std::string first = "/XObject << /X 3 0 R >>";
    CHECK(Reprint(pdf_of({"/X Do"}, "", first, "", {form("/X Do", 3)})).summary() == "bad-pdf");
    std::vector<std::string> tree;
    std::string blanks;
    for (int count = 0; count < 5'000; ++count) blanks += "1 w ";
    for (int level = 0; level < 25; ++level)
        tree.push_back(form(level < 24 ? "/X Do /X Do" : blanks, level + 4));
    CHECK(Reprint(pdf_of({"/X Do"}, "", first, "", tree)).summary() == "too-large");
    const std::string packed = deflated(std::string(std::size_t{33} << 20U, ' '));
    const std::string bomb = fmt::format(
        "<< /Filter /FlateDecode /Length {} >>\nstream\n{}\nendstream", packed.size(), packed);
    CHECK(Reprint(pdf_of({sheet_of("ab")}, "", "", "", {bomb})).summary() == "too-large");
}

TEST_CASE("whatever is done to a file, it gives cards or a finding") {
    const std::string whole = pdf_of({sheet_of("abcd"), sheet_of("ZZZ  Z")});
    constexpr std::string_view odd = "0123456789-. /()<>[]qQfWnBTe";
    std::uint64_t state = 18;
    const auto below = [&](std::size_t limit) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::size_t>(state >> 33U) % limit;
    };
    int with_cards = 0;
    for (int trial = 0; trial < 400; ++trial) {
        std::string bytes = whole;
        for (int change = 0; change <= trial % 6; ++change)
            bytes[below(bytes.size())] = odd[below(odd.size())];
        const Reprint changed(bytes);
        CHECK(changed.found.decks.empty() == changed.diagnostics.refused());
        for (const finished::FoundDeck& deck : changed.found.decks)
            Reprint::operators_of(deck.cards.front().front);
        with_cards += changed.found.decks.empty() ? 0 : 1;
    }
    CHECK(with_cards > 100);
}

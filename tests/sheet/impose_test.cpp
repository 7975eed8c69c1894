#include "sheet/geometry.hpp"
#include "sheet/marks.hpp"

#include <algorithm>

using namespace playproof;
using namespace playproof::sheet;
using namespace playproof::test;

namespace {

constexpr Size poker{2.5_in, 3.5_in};

std::vector<Piece> copies(std::size_t count, Size size = poker) {
    return std::vector<Piece>(count, {size, Shape::card, true});
}

std::vector<Piece> any_pieces(Random& random, const PageSetup& settings) {
    std::vector<Piece> pieces;
    for (auto sizes = 1 + random.below(3); sizes > 0; --sizes) {
        Size size{any_length(random, 15_mm, 150_mm), any_length(random, 15_mm, 150_mm)};
        if (random.below(2) == 0) size = size_presets()[random.below(9)].size;
        if (!fits_on_paper(size, settings)) continue;
        for (auto count = random.below(30); count > 0; --count) {
            pieces.push_back({size, Shape::card, random.below(5) > 0});
        }
    }
    return pieces;
}

/// Where a printed point ends up, as seen from the front of the finished, upright sheet. This
/// models the paper, and shares no code with the imposition.
Point on_paper(Point point, const SheetSide& page, const Placement& slot,
               const PageSetup& settings) {
    if (page.fold && slot.is_back) {
        const Segment fold = *page.fold;
        if (fold.from.x == fold.to.x) return {fold.from.x * 2 - point.x, point.y};
        return {point.x, fold.from.y * 2 - point.y};
    }
    if (page.fold) return point;
    if (page.size.width > page.size.height) point = {page.size.height - point.y, point.x};
    if (!page.is_reverse) return point;
    // The offset was measured to cancel this printer's drift.
    point = {point.x + page.shift.x - settings.offset.x,
             point.y + page.shift.y - settings.offset.y};
    const Size paper = settings.paper.size;
    if (settings.flip == Flip::long_edge) return {paper.width - point.x, point.y};
    return {point.x, paper.height - point.y};
}

/// A corner of the picture itself, whichever way up it is printed.
Point corner(const Placement& slot, bool right, bool bottom) {
    return {right != slot.upside_down ? slot.trim.right() : slot.trim.x,
            bottom != slot.upside_down ? slot.trim.bottom() : slot.trim.y};
}

bool is_behind(const SheetSide& reverse, const Placement& back, const SheetSide& page,
               const PageSetup& settings) {
    const auto front = std::ranges::find_if(page.slots, [&](const Placement& slot) {
        return slot.piece == back.piece && !slot.is_back;
    });
    if (front == page.slots.end()) return false;
    const auto meets = [&](bool right, bool bottom) {
        return near(on_paper(corner(*front, right, bottom), page, *front, settings),
                    on_paper(corner(back, !right, bottom), reverse, back, settings));
    };
    return meets(false, false) && meets(true, true);
}

bool touches_a_neighbour(const Placement& slot, const SheetSide& page) {
    return std::ranges::any_of(page.slots, [&](const Placement& other) {
        return &other != &slot && overlap(slot.ink, other.trim);
    });
}

void check_properties(const std::vector<SheetSide>& pages, const std::vector<Piece>& pieces,
                      const PageSetup& settings) {
    std::vector<int> fronts(pieces.size()), backs(pieces.size());
    for (std::size_t number = 0; number < pages.size(); ++number) {
        const SheetSide& page = pages[number];
        REQUIRE(page.is_reverse == (settings.sides == Sides::duplex && number % 2 == 1));
        REQUIRE((page.is_reverse || !page.slots.empty()));
        REQUIRE((page.size == settings.paper.size || page.size == settings.paper.size.turned()));
        const SheetSide& front_page = page.is_reverse ? pages[number - 1] : page;
        const auto footer = footer_strip(page);
        for (const Placement& slot : page.slots) {
            ++(slot.is_back ? backs : fronts)[slot.piece];
            REQUIRE(slot.trim.size() == pieces[slot.piece].size);
            REQUIRE(within(slot.trim, whole(page.size).grown(-settings.margin)));
            REQUIRE(within(slot.trim, slot.ink));
            REQUIRE_FALSE(touches_a_neighbour(slot, page));
            REQUIRE_FALSE((footer && overlap(footer->area, slot.ink)));
            REQUIRE((!slot.is_back || is_behind(page, slot, front_page, settings)));
        }
    }
    if (settings.sides == Sides::duplex) REQUIRE(pages.size() % 2 == 0);
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        REQUIRE(fronts[index] == 1);
        REQUIRE(backs[index] == (pieces[index].has_back && settings.sides != Sides::fronts));
    }
}

} // namespace

TEST_CASE("each piece is there once, inside the margins, with its back behind it and upright") {
    std::size_t pieces_seen = 0;
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const PageSetup settings = any_settings(random);
        const auto pieces = any_pieces(random, settings);
        check_properties(impose_cards(pieces, settings), pieces, settings);
        check_properties(impose_tiles(pieces, settings), pieces, settings);
        pieces_seen += pieces.size();
    }
    CHECK(pieces_seen > 10'000);
}

TEST_CASE("no page is blank or lost round a full sheet") {
    for (const char* paper : {"a4", "letter", "both"}) {
        for (const auto& [cards, sheets] : {std::pair{8U, 1U}, {9U, 1U}, {10U, 2U}, {18U, 2U}}) {
            PageSetup settings{.paper = *parse_paper(paper)};
            CHECK(impose_cards(copies(cards), settings).size() == sheets);
            settings.sides = Sides::duplex;
            CHECK(impose_cards(copies(cards), settings).size() == sheets * 2);
        }
    }
    CHECK(impose_cards({}, {}).empty());
}

TEST_CASE("an exact fit keeps its column, and a hair less loses it") {
    for (int columns = 2; columns < 12; ++columns) {
        const Size card{63.1_mm, 900_mm};
        PageSetup settings{.orientation = Orientation::portrait, .gap = 0.3_mm};
        settings.paper.size = {Length::from_mm(63.4 * columns - 0.3 + 10), 910_mm};
        CHECK(impose_cards(copies(12, card), settings)[0].slots.size() == columns);
        settings.paper.size.width -= 0.01_mm;
        CHECK(impose_cards(copies(12, card), settings)[0].slots.size() == columns - 1);
    }
}

TEST_CASE("the page turns when that fits more") {
    const SheetSide page = impose_cards(copies(20), {.paper = *parse_paper("a3")})[0];
    CHECK(page.slots.size() == 18);
    CHECK(page.size.width > page.size.height);
    CHECK(impose_cards(copies(20), {.sides = Sides::fold})[0].slots.size() == 8);
}

TEST_CASE("with an offset, a wide sheet is turned onto upright paper") {
    PageSetup settings{.paper = *parse_paper("a3"), .sides = Sides::duplex};
    CHECK_FALSE(impose_cards(copies(1), settings)[0].turned_upright);
    settings.offset = {1_mm, -2_mm};
    const auto pages = impose_cards(copies(1), settings);
    CHECK((pages[0].turned_upright && pages[1].turned_upright));
    CHECK(pages[0].shift == Point{});
    CHECK(pages[1].shift == settings.offset);
}

TEST_CASE("a page that is one card has its trim box") {
    const auto pages = impose_cards(
        copies(2), {.paper = *parse_paper("card"), .sides = Sides::duplex, .bleed = 3_mm});
    REQUIRE(pages.size() == 4);
    for (const SheetSide& page : pages) {
        CHECK(near(page.size.width, 69.5_mm));
        CHECK(near(page.trim_box->x, 3_mm));
        CHECK_FALSE(page.slots[0].upside_down);
    }
    CHECK_FALSE(impose_cards(copies(1), {})[0].trim_box);
}

TEST_CASE("marks never cross a card, and every corner keeps one after the first cut") {
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const PageSetup settings = any_settings(random);
        const auto pages = impose_cards(any_pieces(random, settings), settings);
        if (pages.empty()) continue;
        const SheetSide& page = pages.front();
        const auto box = [](Segment line) {
            return Rect{line.from.x, line.from.y, line.to.x - line.from.x, line.to.y - line.from.y};
        };
        const CutMarks marks = cut_marks(page, seed % 2 ? MarkStyle::crosses : MarkStyle::lines);
        for (const Placement& slot : page.slots) {
            const auto crosses = [&](Segment line) { return overlap(slot.trim, box(line)); };
            REQUIRE(std::ranges::none_of(marks.outside, crosses));
            REQUIRE(std::ranges::none_of(marks.inside, crosses));
            const auto runs_along_the_top = [&](Segment line) {
                return within({slot.trim.x, slot.trim.y, 1_mm, {}}, box(line));
            };
            REQUIRE((slot.is_back || std::ranges::any_of(marks.inside, runs_along_the_top)));
        }
    }
}

TEST_CASE("the footer stays where printers reach, even beside nine poker cards on Letter") {
    for (const char* paper : {"a4", "letter", "both"}) {
        const SheetSide page = impose_cards(copies(9), {.paper = *parse_paper(paper)})[0];
        CHECK(within(footer_strip(page)->area, whole(page.size).grown(-4.2_mm)));
    }
}

TEST_CASE("papers go by name or by size") {
    CHECK(parse_paper(" Letter")->size == Size{8.5_in, 11_in});
    CHECK(parse_paper("300x200mm")->size == Size{200_mm, 300_mm});
    CHECK_FALSE(parse_paper("a44"));
}

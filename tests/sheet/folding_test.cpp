#include "sheet/booklet.hpp"
#include "sheet/geometry.hpp"
#include "sheet/poster.hpp"
#include "sheet/tuck_box.hpp"

#include <algorithm>

using namespace playproof;
using namespace playproof::sheet;
using namespace playproof::test;

TEST_CASE("a board's panels cover it once, fit their pages and share their alignment marks") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const PageSetup settings = any_settings(random);
        const Size board{any_length(random, 50_mm, 700_mm), any_length(random, 50_mm, 700_mm)};
        const Poster poster = *tile_board({board}, settings);
        double share = 0;
        for (const PosterPage& panel : poster.panels) {
            share += (panel.part.width / board.width) * (panel.part.height / board.height);
            Rect on_page = panel.shown;
            on_page.x += panel.origin.x;
            on_page.y += panel.origin.y;
            REQUIRE(within(on_page, whole(poster.page).grown(-settings.margin)));
            REQUIRE(within(panel.shown, whole(board)));
            REQUIRE(std::ranges::count_if(poster.panels, [&](const PosterPage& other) {
                        return overlap(panel.part, other.part);
                    }) == 1);
        }
        REQUIRE(share == doctest::Approx(1));
        REQUIRE(poster.targets.empty() == (poster.panels.size() == 1));
        for (const Point target : poster.targets) {
            REQUIRE(std::ranges::count_if(poster.panels, [&](const PosterPage& panel) {
                        return within({target.x, target.y}, panel.part);
                    }) == 2);
        }
    }
    CHECK(tile_board({{280_mm, 190_mm}}, {})->panels.size() == 1);
    CHECK_FALSE(tile_board({{280_mm, 190_mm}}, {.paper = *parse_paper("20mm")}));
}

TEST_CASE("a folded booklet reads in order") {
    for (std::size_t count = 1; count < 30; ++count) {
        const auto spreads = booklet_spreads(count, Flip::short_edge);
        REQUIRE(spreads.size() == (count + 3) / 4 * 2);
        // Leafing in to the staple, then out again.
        std::vector<std::optional<std::size_t>> read;
        for (std::size_t side = 0; side < spreads.size(); ++side) {
            read.push_back(side % 2 == 0 ? spreads[side].right : spreads[side].left);
        }
        for (std::size_t side = spreads.size(); side-- > 0;) {
            read.push_back(side % 2 == 0 ? spreads[side].left : spreads[side].right);
        }
        for (std::size_t index = 0; index < read.size(); ++index) {
            CHECK(read[index] == (index < count ? std::optional(index) : std::nullopt));
        }
    }
    CHECK(booklet_spreads(4, Flip::long_edge)[1].upside_down);
    CHECK_FALSE(booklet_spreads(4, Flip::short_edge)[1].upside_down);
}

TEST_CASE("a tuck box holds its stack, and its lids close it") {
    const TuckBox box = tuck_box({63_mm, 88_mm}, 30_mm);
    CHECK(near(box.front.width, 64.5_mm));
    CHECK(near(box.front.height, 89.5_mm));
    CHECK(near(box.left.width, 31.5_mm));
    CHECK(box.top.size() == Size{box.front.width, box.left.width});
    for (const Point point : box.outline) CHECK(within({point.x, point.y}, whole(box.bounds)));
}

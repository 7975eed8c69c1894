#include "game/outline.hpp"
#include "sheet/geometry.hpp"
#include "sheet/honeycomb.hpp"
#include "sheet/label_sheet.hpp"
#include "sheet/marks.hpp"
#include "sheet/poster.hpp"

#include <algorithm>
#include <numbers>

using namespace playproof;
using namespace playproof::sheet;
using namespace playproof::test;

namespace {

using Corners = std::vector<Point>;

/// A boot, which no mirror or turn maps onto itself.
const Shape& boot() {
    static const Shape shape(CutPath{*parse_svg_path("M0 0H0.4V0.7H1V1H0Z")});
    return shape;
}

std::vector<Piece> any_parts(Random& random, const PageSetup& settings) {
    const std::array<Shape, 5> shapes{Shape::hex, Shape::hex, Shape::oblong, Shape::round, boot()};
    std::vector<Piece> pieces;
    for (auto kinds = 1 + random.below(4); kinds > 0; --kinds) {
        Size size{any_length(random, 12_mm, 110_mm), any_length(random, 12_mm, 110_mm)};
        if (random.below(2) == 0) size.width = 40_mm;
        const Shape& shape = shapes[random.below(5)];
        if (!fits_on_paper(size, settings)) continue;
        for (auto count = random.below(16); count > 0; --count)
            pieces.push_back({size, shape, random.below(5) > 0});
    }
    return pieces;
}

PageSetup any_tile_settings(Random& random) {
    PageSetup settings = any_settings(random);
    if (random.below(3) == 0) settings.hex_gap = any_length(random, {}, 6_mm);
    return settings;
}

/// Where the corners of a face's cut are printed.
Corners printed_cut(const Placement& slot, const Piece& piece) {
    const Shape shape = slot.is_back ? piece.shape.mirrored() : piece.shape;
    const Rect trim = centred(piece.size, {});
    Path cut = Path::rectangle(trim);
    if (shape.outline()) cut = shape.outline()->path.transformed(unit_box_onto(trim));
    if (shape == Shape::hex) {
        const auto corners = hex_corners(trim);
        cut = Path::polygon({corners.begin(), corners.end()});
    }
    return cut
        .transformed(Transform::turn(slot.degrees()).then(Transform::move(slot.trim.centre())))
        .points;
}

Corners printed_ink(const Placement& slot) {
    return slot.ink_corners.empty() ? Path::rectangle(slot.ink).points : slot.ink_corners;
}

/// Models the paper, as seen from the front once it is printed and folded.
Corners through_paper(Corners corners, const SheetSide& page, bool is_back, Flip flip) {
    if (!is_back) return corners;
    const bool is_upright = page.size.width <= page.size.height;
    const bool sideways =
        page.fold ? page.fold->from.x == page.fold->to.x : is_upright == (flip == Flip::long_edge);
    for (Point& corner : corners) {
        corner = sideways ? Point{page.size.width - corner.x, corner.y}
                          : Point{corner.x, page.size.height - corner.y};
    }
    return corners;
}

bool same_corners(const Corners& a, const Corners& b) {
    return a.size() == b.size() && std::ranges::all_of(a, [&](Point corner) {
               return std::ranges::any_of(b, [&](Point other) { return near(corner, other); });
           });
}

/// How far apart two convex outlines are at least; below zero if they overlap.
double mm_between(const Corners& a, const Corners& b) {
    double most = -1e9;
    for (const Corners* edges : {&a, &b}) {
        for (std::size_t at = 0; at < edges->size(); ++at) {
            const Point from = (*edges)[at];
            const Point to = (*edges)[(at + 1) % edges->size()];
            const double length = std::hypot((to.x - from.x).mm(), (to.y - from.y).mm());
            const auto along = [&](Point point) {
                return (point.x.mm() * (to.y - from.y).mm() - point.y.mm() * (to.x - from.x).mm()) /
                       length;
            };
            const auto [a_least, a_most] = std::ranges::minmax(a, {}, along);
            const auto [b_least, b_most] = std::ranges::minmax(b, {}, along);
            most = std::max({most, along(b_least) - along(a_most), along(a_least) - along(b_most)});
        }
    }
    return most;
}

void check_backs_are_behind(const std::vector<SheetSide>& pages, const std::vector<Piece>& pieces,
                            const PageSetup& settings) {
    std::vector<int> fronts(pieces.size()), backs(pieces.size());
    for (std::size_t number = 0; number < pages.size(); ++number) {
        const SheetSide& page = pages[number];
        REQUIRE(page.is_reverse == (settings.sides == Sides::duplex && number % 2 == 1));
        REQUIRE(page.shift == (page.is_reverse ? settings.offset : Point()));
        const SheetSide& first = pages[number - (page.is_reverse ? 1 : 0)];
        for (const Placement& slot : page.slots) {
            ++(slot.is_back ? backs : fronts)[slot.piece];
            if (!slot.is_back) continue;
            const auto front = std::ranges::find(first.slots, slot.piece, &Placement::piece);
            REQUIRE((front != first.slots.end() && !front->is_back));
            const Piece& piece = pieces[slot.piece];
            REQUIRE(same_corners(through_paper(printed_cut(slot, piece), page, true, settings.flip),
                                 printed_cut(*front, piece)));
            REQUIRE(same_corners(through_paper(printed_ink(slot), page, true, settings.flip),
                                 printed_ink(*front)));
        }
    }
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        REQUIRE(fronts[index] == 1);
        REQUIRE(backs[index] == (pieces[index].has_back && settings.sides != Sides::fronts));
    }
}

Rect box_of(Segment line) {
    return {line.from.x, line.from.y, line.to.x - line.from.x, line.to.y - line.from.y};
}

LabelSheet any_labels(Random& random) {
    LabelSheet labels{.paper = *parse_paper(random.below(2) == 0 ? "a4" : "letter"),
                      .label = {any_length(random, 15_mm, 90_mm), any_length(random, 15_mm, 90_mm)},
                      .corner = {any_length(random, {}, 20_mm), any_length(random, {}, 20_mm)},
                      .gap = {any_length(random, {}, 4_mm), 2_mm * random.below(2)}};
    labels.columns = static_cast<int>(185_mm / (labels.label.width + labels.gap.width));
    labels.rows = static_cast<int>(255_mm / (labels.label.height + labels.gap.height));
    labels.skip = static_cast<int>(random.below(2));
    return labels;
}

} // namespace

TEST_CASE("tiles of any shape have their backs behind them, and no ink on a neighbour") {
    std::size_t seen = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const PageSetup settings = any_tile_settings(random);
        const auto pieces = any_parts(random, settings);
        const auto pages = impose_blocks(pieces, settings);
        check_backs_are_behind(pages, pieces, settings);
        seen += pieces.size();
        for (const SheetSide& page : pages) {
            for (const Placement& slot : page.slots) {
                REQUIRE(within(slot.trim, whole(page.size).grown(-settings.margin)));
                REQUIRE(within(slot.trim, slot.ink));
                for (const Placement& other : page.slots) {
                    if (&other == &slot || !overlap(slot.ink, other.trim)) continue;
                    REQUIRE(pieces[other.piece].shape == Shape::hex);
                    REQUIRE(mm_between(printed_ink(slot), printed_cut(other, pieces[other.piece])) >
                            -0.003);
                }
            }
        }
    }
    CHECK(seen > 3'000);
}

TEST_CASE("each hex is a gap away from one before it, and a shared cut is drawn once") {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const PageSetup settings{.hex_gap =
                                     seed % 2 == 0 ? Length() : any_length(random, 1_mm, 6_mm)};
        const Piece hex{{any_length(random, 20_mm, 70_mm), any_length(random, 20_mm, 70_mm)},
                        Shape::hex};
        const SheetSide page = impose_blocks(std::vector(2 + random.below(20), hex), settings)[0];
        std::size_t shared = 0;
        for (std::size_t at = 1; at < page.slots.size(); ++at) {
            const auto is_next = [&](const Placement& other) {
                return std::abs(
                           mm_between(printed_cut(page.slots[at], hex), printed_cut(other, hex)) -
                           settings.hex_gap.mm()) < 0.003;
            };
            const auto neighbours = std::ranges::count_if(std::span(page.slots).first(at), is_next);
            REQUIRE(neighbours > 0);
            if (settings.hex_gap == Length()) shared += static_cast<std::size_t>(neighbours);
        }
        REQUIRE(block_marks(page, MarkStyle::crosses).cuts.size() ==
                page.slots.size() * 6 - shared);
    }
}

TEST_CASE("nesting puts 28 hexes of 50 mm on A4, where rows hold 20") {
    const std::vector hexes(40, Piece{{50_mm, 25_mm * std::numbers::sqrt3}, Shape::hex});
    const PageSetup settings{.orientation = Orientation::landscape, .gap = 3_mm};
    CHECK(impose_blocks(hexes, settings)[0].slots.size() == 28);
    CHECK(impose_tiles(hexes, settings)[0].slots.size() == 20);
}

TEST_CASE("every cut of a grid runs through its band, and no mark touches a piece") {
    std::size_t cuts = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const PageSetup settings = any_tile_settings(random);
        const auto pages = impose_blocks(any_parts(random, settings), settings);
        if (pages.empty()) continue;
        const SheetSide& page = pages.front();
        const BlockMarks marks = block_marks(page, MarkStyle::crosses);
        const auto is_clear = [&](Rect line, Length by) {
            return std::ranges::none_of(page.slots, [&](const Placement& slot) {
                return !slot.is_back && overlap(slot.trim.grown(by), line);
            });
        };
        for (const Segment tick : marks.ticks) REQUIRE(is_clear(box_of(tick), 0.2_mm));
        for (const Segment line : marks.partings)
            REQUIRE(is_clear({{}, line.from.y, page.size.width, {}}, 4_mm));
        for (const Block& block : page.blocks) {
            if (block.kind != Block::Kind::grid) continue;
            for (const Placement& slot : std::span(page.slots).subspan(block.first, block.count)) {
                for (const Length x : {slot.trim.x, slot.trim.right()}) {
                    REQUIRE(
                        is_clear({x, block.bounds.y - 5_mm, {}, block.bounds.height + 10_mm}, {}));
                    REQUIRE(std::ranges::any_of(marks.ticks, [&](Segment tick) {
                        return near(tick.to, {x, block.bounds.y - tick_clearance});
                    }));
                }
                for (const Length y : {slot.trim.y, slot.trim.bottom()})
                    REQUIRE(is_clear({{}, y, page.size.width, {}}, {}));
                ++cuts;
            }
        }
    }
    CHECK(cuts > 200);
}

TEST_CASE("rectangles of one width share a grid") {
    const std::vector<Piece> pieces{{{180_mm, 90_mm}, Shape::oblong},
                                    {{180_mm, 40_mm}, Shape::oblong}};
    const SheetSide page = impose_blocks(pieces, {.gap = 3_mm})[0];
    REQUIRE(page.blocks.size() == 1);
    CHECK(near(page.blocks[0].bounds.height, 133_mm));
}

TEST_CASE("folded tiles meet their backs at the head") {
    const std::vector figure(1, Piece{{25_mm, 40_mm}, Shape::oblong, true});
    const SheetSide page = impose_blocks(figure, {.sides = Sides::fold})[0];
    CHECK(near(page.slots[0].trim.y, page.fold->from.y + 3_mm));
    CHECK(near(page.slots[1].trim.bottom(), page.fold->from.y - 3_mm));
    CHECK(page.slots[1].upside_down);
}

TEST_CASE("each piece is in the middle of its label, and its back is behind it") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        PageSetup settings = any_settings(random);
        settings.sides = seed % 4 == 0 ? Sides::fronts : Sides::duplex;
        const LabelSheet labels = any_labels(random);
        const Size size = whole(labels.label).grown(-any_length(random, -0.4_mm, 3_mm)).size();
        const std::vector pieces(1 + random.below(25),
                                 Piece{seed % 3 == 0 ? size.turned() : size, boot(), true});
        const auto pages = impose_labels(pieces, labels, settings);
        check_backs_are_behind(pages, pieces, settings);
        const int per_sheet = labels.columns * labels.rows;
        for (const SheetSide& page : pages) {
            for (const Placement& slot : page.is_reverse ? std::vector<Placement>() : page.slots) {
                const int own = (static_cast<int>(slot.piece) + labels.skip) % per_sheet;
                REQUIRE(near(slot.trim.centre(), labels.cell(own).centre()));
                REQUIRE(within(slot.trim, labels.cell(own).grown(label_slack / 2)));
                for (int other = 0; other < per_sheet; ++other)
                    REQUIRE((other == own || !overlap(slot.ink, labels.cell(other))));
            }
        }
    }
}

TEST_CASE("no page of a folding board lies across a fold, and the pages cover it") {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const PageSetup settings = any_settings(random);
        const FoldingBoard board{
            {any_length(random, 100_mm, 900_mm), any_length(random, 100_mm, 900_mm)},
            1 + static_cast<int>(random.below(3)),
            1 + static_cast<int>(random.below(3))};
        const Size panel{board.size.width / board.across, board.size.height / board.down};
        const Poster poster = *tile_board(board, settings);
        double share = 0;
        for (const PosterPage& page : poster.panels) {
            const Point middle = page.part.centre();
            REQUIRE(within(page.shown, {panel.width * std::floor(middle.x / panel.width),
                                        panel.height * std::floor(middle.y / panel.height),
                                        panel.width, panel.height}));
            REQUIRE(within(Transform::move(page.origin).apply(page.shown),
                           whole(poster.page).grown(-settings.margin)));
            share += (page.part.width / board.size.width) * (page.part.height / board.size.height);
        }
        REQUIRE(share == doctest::Approx(1));
        REQUIRE(poster_page_count(board, settings) == std::ssize(poster.panels));
    }
}

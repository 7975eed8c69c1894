#include "sheet/marks.hpp"

#include "sheet/honeycomb.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace playproof::sheet {
namespace {

constexpr Length cross_arm = 1.5_mm;
constexpr Length longest_tick = 6_mm;
/// Most printers reach this close to the paper's edge.
constexpr Length printable_from = 4.3_mm;

/// What the slots cover, by `trim` or by `ink`. A page without any covers its middle.
Rect extent(const SheetSide& page, Rect Placement::*part) {
    Point from = whole(page.size).centre();
    Point to = from;
    if (!page.slots.empty()) from = to = (page.slots.front().*part).centre();
    for (const Placement& slot : page.slots) {
        const Rect rect = slot.*part;
        from = {std::min(from.x, rect.x), std::min(from.y, rect.y)};
        to = {std::max(to.x, rect.right()), std::max(to.y, rect.bottom())};
    }
    return {from.x, from.y, to.x - from.x, to.y - from.y};
}

void add_once(std::vector<Length>& cuts, Length cut) {
    const auto same = [&](Length other) { return std::max(cut - other, other - cut) < tolerance; };
    if (std::ranges::none_of(cuts, same)) cuts.push_back(cut);
}

/// As far as ticks may run: to the paper's edge, the footer or the fold.
Rect tick_limits(const SheetSide& page, Rect block) {
    const Rect wanted = block.grown(longest_tick);
    Point to{std::min(wanted.right(), page.size.width),
             std::min(wanted.bottom(), page.size.height)};
    if (const auto footer = footer_strip(page); footer && footer->sideways) {
        to.x = std::min(to.x, footer->area.x);
    } else if (footer) {
        to.y = std::min(to.y, footer->area.y);
    }
    if (page.fold) to = {std::min(to.x, page.fold->to.x), std::min(to.y, page.fold->to.y)};
    const Point from{std::max(wanted.x, Length()), std::max(wanted.y, Length())};
    return {from.x, from.y, to.x - from.x, to.y - from.y};
}

void add_crosses(std::vector<Segment>& lines, const SheetSide& page) {
    for (const Placement& slot : page.slots) {
        if (slot.is_back) continue;
        const Rect trim = slot.trim;
        for (const Length x : {trim.x, trim.right()}) {
            for (const Length y : {trim.y, trim.bottom()}) {
                lines.push_back({{x - cross_arm, y}, {x + cross_arm, y}});
                lines.push_back({{x, y - cross_arm}, {x, y + cross_arm}});
            }
        }
    }
}

/// Where the slots' upright cuts are, and their level ones.
std::pair<std::vector<Length>, std::vector<Length>> cuts_of(std::span<const Placement> slots) {
    std::vector<Length> columns, rows;
    for (const Placement& slot : slots) {
        for (const Length x : {slot.trim.x, slot.trim.right()}) add_once(columns, x);
        for (const Length y : {slot.trim.y, slot.trim.bottom()}) add_once(rows, y);
    }
    return {std::move(columns), std::move(rows)};
}

/// In line with each cut, across each gap that it crosses.
void add_gap_ticks(std::vector<Segment>& ticks, std::span<const Length> cuts,
                   std::span<const Length> crossed, bool upright) {
    for (std::size_t at = 1; at + 1 < crossed.size(); at += 2) {
        const Length from = crossed[at] + tick_clearance;
        const Length to = crossed[at + 1] - tick_clearance;
        for (const Length cut : cuts)
            ticks.push_back(upright ? Segment{{cut, from}, {cut, to}}
                                    : Segment{{from, cut}, {to, cut}});
    }
}

void add_grid_marks(BlockMarks& marks, const SheetSide& page, const Block& block, MarkStyle style) {
    const auto slots = std::span(page.slots).subspan(block.first, block.count);
    const auto [columns, rows] = cuts_of(slots);
    const Rect all = block.bounds;
    std::ranges::copy(ticks_round(all, columns, rows, page), std::back_inserter(marks.ticks));
    if (style == MarkStyle::lines) {
        for (const Length x : columns) marks.cuts.push_back({{x, all.y}, {x, all.bottom()}});
        for (const Length y : rows) marks.cuts.push_back({{all.x, y}, {all.right(), y}});
        return;
    }
    if (slots.size() < 2) return;
    const Length gap =
        std::max(slots[1].trim.x - slots[0].trim.right(), slots[1].trim.y - slots[0].trim.bottom());
    if (gap < tick_clearance * 3) return;
    add_gap_ticks(marks.ticks, columns, rows, true);
    add_gap_ticks(marks.ticks, rows, columns, false);
}

void add_hex_cuts(std::vector<Segment>& cuts, std::span<const Placement> slots) {
    const Rect first = slots.front().trim;
    // Hexes that touch have their corners at quarters of a hex's size.
    const auto quarters = [&](Point point) {
        return std::pair(std::lround((point.x - first.x) / first.width * 4),
                         std::lround((point.y - first.y) / first.height * 4));
    };
    std::multimap<std::pair<long, long>, Segment> by_end;
    for (const Placement& slot : slots) {
        const std::array<Point, 6> corners = hex_corners(slot.trim);
        for (std::size_t at = 0; at < corners.size(); ++at) {
            const Segment cut{corners[at], corners[(at + 1) % corners.size()]};
            // A neighbour runs along a shared cut the other way.
            const auto [from, to] = by_end.equal_range(quarters(cut.from));
            const auto is_shared = [&](const auto& other) {
                const Point start = other.second.from;
                return std::hypot((start.x - cut.to.x).pt(), (start.y - cut.to.y).pt()) <
                       tolerance.pt();
            };
            if (std::any_of(from, to, is_shared)) continue;
            by_end.emplace(quarters(cut.to), cut);
            cuts.push_back(cut);
        }
    }
}

} // namespace

std::optional<FooterStrip> footer_strip(const SheetSide& page) {
    const Rect ink = extent(page, &Placement::ink);
    const Length below = page.size.height - ink.bottom();
    const Length beside = page.size.width - ink.right();
    const Length enough = printable_from + footer_height + 1_mm;
    const bool sideways = below < enough && beside > below;
    const Length spare = (sideways ? beside : below) - footer_height - 0.5_mm;
    if (spare < Length()) return std::nullopt;
    const Length inset = std::min(spare, std::clamp(spare - 5_mm, printable_from, 6_mm));
    const Length ends = 10_mm;
    if (sideways) {
        return FooterStrip{{page.size.width - inset - footer_height, ends, footer_height,
                            page.size.height - ends * 2},
                           true};
    }
    return FooterStrip{{ends, page.size.height - inset - footer_height, page.size.width - ends * 2,
                        footer_height}};
}

CutMarks cut_marks(const SheetSide& page, MarkStyle style) {
    if (style == MarkStyle::none || page.is_reverse) return {};
    SheetSide fronts = page;
    std::erase_if(fronts.slots, [](const Placement& slot) { return slot.is_back; });
    const auto [columns, rows] = cuts_of(fronts.slots);
    const Rect block = extent(fronts, &Placement::trim);
    const Rect limits = tick_limits(page, block);
    CutMarks marks;
    const auto add_tick = [&](Segment tick) {
        if (tick.to.x > tick.from.x || tick.to.y > tick.from.y) marks.outside.push_back(tick);
    };
    for (const Length x : columns) {
        add_tick({{x, limits.y}, {x, block.y}});
        add_tick({{x, block.bottom()}, {x, limits.bottom()}});
        if (style == MarkStyle::lines) marks.inside.push_back({{x, block.y}, {x, block.bottom()}});
    }
    for (const Length y : rows) {
        add_tick({{limits.x, y}, {block.x, y}});
        add_tick({{block.right(), y}, {limits.right(), y}});
        if (style == MarkStyle::lines) marks.inside.push_back({{block.x, y}, {block.right(), y}});
    }
    if (style == MarkStyle::crosses) add_crosses(marks.inside, page);
    return marks;
}

std::vector<Segment> ticks_round(Rect block, std::span<const Length> columns,
                                 std::span<const Length> rows, const SheetSide& page) {
    constexpr Length reach = 4.2_mm;
    const Rect near = block.grown(tick_clearance);
    const Rect far = block.grown(reach);
    Point end{far.right(), far.bottom()};
    if (const auto footer = footer_strip(page); footer && footer->sideways) {
        end.x = std::min(end.x, footer->area.x);
    } else if (footer) {
        end.y = std::min(end.y, footer->area.y);
    }
    std::vector<Segment> ticks;
    const auto add = [&](Point from, Point to) {
        if (to.x > from.x || to.y > from.y) ticks.push_back({from, to});
    };
    for (const Length x : columns) {
        add({x, far.y}, {x, near.y});
        add({x, near.bottom()}, {x, end.y});
    }
    for (const Length y : rows) {
        add({far.x, y}, {near.x, y});
        add({near.right(), y}, {end.x, y});
    }
    const Rect edge = block.grown(0.25_mm);
    const Length least = printable_from + tick_clearance + 1_mm;
    if (block.y < least) {
        for (const Length x : {edge.x, edge.right()}) add({x, edge.y}, {x, edge.bottom()});
    }
    if (block.x < least) {
        for (const Length y : {edge.y, edge.bottom()}) add({edge.x, y}, {edge.right(), y});
    }
    return ticks;
}

BlockMarks block_marks(const SheetSide& page, MarkStyle style) {
    BlockMarks marks;
    if (style == MarkStyle::none) return marks;
    Length left = page.size.width;
    Length right;
    for (const Block& block : page.blocks) {
        left = std::min(left, block.bounds.x);
        right = std::max(right, block.bounds.right());
    }
    const Block* above = nullptr;
    for (const Block& block : page.blocks) {
        if (block.kind == Block::Kind::grid) add_grid_marks(marks, page, block, style);
        if (block.kind == Block::Kind::honeycomb)
            add_hex_cuts(marks.cuts, std::span(page.slots).subspan(block.first, block.count));
        if (above && (above->kind == Block::Kind::grid || block.kind == Block::Kind::grid)) {
            const Length y = (above->bounds.bottom() + block.bounds.y) / 2;
            marks.partings.push_back({{left - 3_mm, y}, {right + 3_mm, y}});
        }
        above = &block;
    }
    return marks;
}

} // namespace playproof::sheet

#include "sheet/marks.hpp"

#include <algorithm>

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
    std::vector<Length> columns, rows;
    for (const Placement& slot : fronts.slots) {
        for (const Length x : {slot.trim.x, slot.trim.right()}) add_once(columns, x);
        for (const Length y : {slot.trim.y, slot.trim.bottom()}) add_once(rows, y);
    }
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

} // namespace playproof::sheet

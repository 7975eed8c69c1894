#include "sheet/frame.hpp"

#include <algorithm>

namespace playproof::sheet {
namespace {

/// From the fold to the nearest trim edge, so that the crease is cut away.
Length fold_gutter(const PageSetup& settings) { return std::max(3_mm, settings.bleed); }

std::vector<Size> page_sizes(const PageSetup& settings) {
    const Size upright = settings.paper.size;
    switch (settings.orientation) {
    case Orientation::portrait: return {upright};
    case Orientation::landscape: return {upright.turned()};
    case Orientation::best: break;
    }
    return {upright, upright.turned()};
}

Rect mirrored(Rect rect, const Frame& frame) {
    if (frame.mirrors_columns) {
        rect.x = frame.page.width - rect.right();
    } else {
        rect.y = frame.page.height - rect.bottom();
    }
    return rect;
}

/// People turn a card over sideways, so a back that was mirrored top to bottom stands on its head.
Placement back_of(const Placement& front, const Frame& frame) {
    Placement back = front;
    back.is_back = true;
    back.trim = mirrored(front.trim, frame);
    back.ink = mirrored(front.ink, frame);
    back.upside_down = !frame.mirrors_columns;
    for (Point& corner : back.ink_corners)
        corner = mirrored({corner.x, corner.y, {}, {}}, frame).centre();
    return back;
}

Segment fold_line(const Frame& frame) {
    const Point middle = whole(frame.page).centre();
    if (frame.mirrors_columns) return {{middle.x, {}}, {middle.x, frame.page.height}};
    return {{{}, middle.y}, {frame.page.width, middle.y}};
}

} // namespace

bool mirrors_columns(Size page, Flip flip) {
    return (page.width <= page.height) == (flip == Flip::long_edge);
}

std::vector<Frame> frames(const PageSetup& settings) {
    std::vector<Frame> all;
    for (const Size page : page_sizes(settings)) {
        Rect area = whole(page).grown(-settings.margin);
        area.x += settings.side_room;
        area.width -= settings.side_room * 2;
        if (settings.sides != Sides::fold) {
            all.push_back({page, area, mirrors_columns(page, settings.flip)});
            continue;
        }
        const Length gutter = fold_gutter(settings);
        all.push_back({page, {area.x, area.y, area.width, area.height / 2 - gutter}, false});
        all.push_back({page, {area.x, area.y, area.width / 2 - gutter, area.height}, true});
    }
    return all;
}

std::vector<Size> rooms(const PageSetup& settings) {
    std::vector<Size> sizes;
    for (const Frame& frame : frames(settings)) sizes.push_back(frame.area.size());
    return sizes;
}

bool fits_on_paper(Size piece, const PageSetup& settings) {
    return std::ranges::any_of(rooms(settings), [&](Size room) { return fits(piece, room); });
}

Rect position_block(Size block, const Frame& frame, Sides sides) {
    Rect rect = centred(block, frame.area.centre());
    if (sides != Sides::fold) return rect;
    if (frame.mirrors_columns) {
        rect.x = frame.area.right() - block.width;
    } else {
        rect.y = frame.area.bottom() - block.height;
    }
    return rect;
}

void add_sheet(std::vector<SheetSide>& pages, SheetSide fronts, std::span<const Piece> pieces,
               const Frame& frame, const PageSetup& settings) {
    std::vector<Placement> backs;
    for (const Placement& front : fronts.slots) {
        if (pieces[front.piece].has_back) backs.push_back(back_of(front, frame));
    }
    if (settings.sides == Sides::fold) {
        fronts.fold = fold_line(frame);
        fronts.slots.insert(fronts.slots.end(), backs.begin(), backs.end());
    }
    if (settings.sides != Sides::duplex) {
        pages.push_back(std::move(fronts));
        return;
    }
    fronts.turned_upright = settings.offset != Point{} && frame.page.width > frame.page.height;
    SheetSide reverse{.size = frame.page,
                      .slots = std::move(backs),
                      .is_reverse = true,
                      .turned_upright = fronts.turned_upright,
                      .shift = settings.offset};
    if (fronts.trim_box) reverse.trim_box = mirrored(*fronts.trim_box, frame);
    pages.push_back(std::move(fronts));
    pages.push_back(std::move(reverse));
}

} // namespace playproof::sheet

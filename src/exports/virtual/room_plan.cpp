#include "exports/virtual/room_plan.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace playproof::exports {
namespace {

constexpr RoomBox room_table{16, 8, 1568, 804};
constexpr int label_room = 44;
constexpr int button_room = 44;
constexpr int room_gap = 14;
/// Anything smaller is hard to pick up.
constexpr int smallest_piece = 28;
/// Of the height of a poker card, in pixels.
constexpr int largest_card = 160;
constexpr int smallest_card = 40;

RoomBox at_scale(Size size, double pixels_an_inch) {
    const double scale =
        std::max(pixels_an_inch, smallest_piece / std::max(size.width, size.height).in());
    const auto pixels = [&](Length side) {
        return std::max(1, static_cast<int>(std::lround(side.in() * scale)));
    };
    return {0, 0, pixels(size.width), pixels(size.height)};
}

/// Sets the boards, or else the rest, in rows within `area`, the tallest first. Returns how far
/// right they reach, or nothing if they do not fit.
std::optional<int> fill_rows(const std::vector<RoomThing>& things, std::vector<RoomBox>& boxes,
                             bool boards, RoomBox area) {
    std::vector<std::size_t> order(things.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](auto at) { return boxes[at].height; });
    int x = area.x;
    int y = area.y;
    int next_row = area.y;
    int reach = area.x;
    for (const std::size_t index : order) {
        if (things[index].is_board != boards) continue;
        RoomBox& box = boxes[index];
        const int across = (boards ? box.width : pile_round(box).width) + room_gap;
        const int down = box.height + (boards ? room_gap : label_room + button_room);
        if (x + across > area.x + area.width) {
            x = area.x;
            y = next_row;
        }
        if (across > area.width || y + down > area.y + area.height) return std::nullopt;
        box.x = x + (across - box.width) / 2;
        box.y = y + (boards ? room_gap / 2 : label_room);
        x += across;
        reach = std::max(reach, x);
        next_row = std::max(next_row, y + down);
    }
    return reach;
}

} // namespace

RoomBox pile_round(const RoomBox& piece) {
    constexpr int rim = 4;
    // Its label and its button are as wide as it is, and their words need this much.
    constexpr int narrowest = 122;
    const int width = std::max(piece.width + rim * 2, narrowest);
    return {piece.x - (width - piece.width) / 2, piece.y - rim, width, piece.height + rim * 2};
}

std::optional<std::vector<RoomBox>> plan_room(const std::vector<RoomThing>& things) {
    for (int card = largest_card; card >= smallest_card; card -= 4) {
        std::vector<RoomBox> boxes;
        for (const RoomThing& thing : things) boxes.push_back(at_scale(thing.size, card / 3.5));
        // Boards keep to the left, in as narrow a part as will hold them.
        std::optional<int> reach;
        for (RoomBox left = {room_table.x, room_table.y, 0, room_table.height};
             !reach && left.width <= room_table.width; left.width += 16) {
            reach = fill_rows(things, boxes, true, left);
        }
        if (!reach) continue;
        const RoomBox right{*reach, room_table.y, room_table.x + room_table.width - *reach,
                            room_table.height};
        if (fill_rows(things, boxes, false, right)) return boxes;
    }
    return std::nullopt;
}

} // namespace playproof::exports

#include "kit/text/pagination.hpp"

#include <algorithm>

namespace playproof::kit {
namespace {

using Strips = std::span<const Strip>;

Length room_above(const Strip& strip, bool starts_column) {
    if (!starts_column) return strip.space;
    return strip.header ? strip.header->height : Length();
}

/// How many fit. With `must`, those that should keep together are parted rather than take none.
std::size_t fill_column(Strips strips, Length height, bool must) {
    std::size_t fitting = 0, breakable = 0;
    for (Length used; fitting < strips.size();) {
        used += room_above(strips[fitting], fitting == 0) + strips[fitting].height;
        if (used > height) break;
        ++fitting;
        if (!strips[fitting - 1].keeps_next || fitting == strips.size()) breakable = fitting;
    }
    if (breakable > 0 || !must) return breakable;
    return std::min(std::max<std::size_t>(fitting, 1), strips.size());
}

/// Where each column ends.
std::vector<std::size_t> fill_columns(Strips strips, int count, Length height, bool must) {
    std::vector<std::size_t> ends;
    for (std::size_t end = 0; std::ssize(ends) < count; ends.push_back(end)) {
        end += fill_column(strips.subspan(end), height, must);
    }
    return ends;
}

std::vector<std::size_t> evened_columns(Strips strips, int count, Length height, bool must) {
    auto ends = fill_columns(strips, count, height, must);
    if (count == 1 || ends.back() < strips.size()) return ends;
    for (Length too_low; height - too_low > 0.5_mm;) {
        const Length middle = (height + too_low) / 2;
        auto shorter = fill_columns(strips, count, middle, false);
        const bool holds_all = shorter.back() == strips.size();
        (holds_all ? height : too_low) = middle;
        if (holds_all) ends = std::move(shorter);
    }
    return ends;
}

/// Returns where the column ends.
Length place_column(Strips strips, Point at, Pagination& pagination) {
    const auto place = [&](const Strip& strip) {
        pagination.pages.back().push_back(
            {face::GroupItem{strip.items, face::Transform::move(at)}});
    };
    for (const Strip& strip : strips) {
        const bool starts_column = &strip == strips.data();
        if (starts_column && strip.header) place(*strip.header);
        at.y += room_above(strip, starts_column);
        place(strip);
        at.y += strip.height;
        if (strip.bookmark) {
            pagination.bookmarks.push_back(*strip.bookmark);
            pagination.bookmarks.back().page = pagination.pages.size() - 1;
        }
    }
    return at.y;
}

} // namespace

Pagination paginate(Strips strips, const Columns& columns) {
    Pagination pagination{.pages = {{}}};
    Length y = columns.area.y;
    while (!strips.empty()) {
        const bool spans = strips.front().spans;
        const Strips run(strips.begin(), std::ranges::find(strips, !spans, &Strip::spans));
        const bool at_top = pagination.pages.back().empty();
        const Length top = at_top ? y : y + run.front().space;
        const auto ends =
            evened_columns(run, spans ? 1 : columns.count, columns.area.bottom() - top, at_top);
        const bool is_mirrored = columns.from_the_right && !spans;
        Point at{is_mirrored ? columns.area.right() - columns.width() : columns.area.x, top};
        std::size_t start = 0;
        for (const std::size_t end : ends) {
            y = std::max(y, place_column(run.subspan(start, end - start), at, pagination));
            at.x += (columns.width() + columns.gutter) * (is_mirrored ? -1 : 1);
            start = end;
        }
        if (start < run.size()) {
            pagination.pages.emplace_back();
            y = columns.area.y;
        }
        strips = strips.subspan(start);
    }
    return pagination;
}

} // namespace playproof::kit

#pragma once

#include "pdf/document.hpp"

namespace playproof::kit {

/// A line of text, or anything else that is never split between columns.
struct Strip {
    Length height;
    face::Items items; ///< from its top left
    Length space;      ///< above it, except at the top of a column
    bool keeps_next = false;
    bool spans = false; ///< runs across all columns
    std::optional<pdf::Bookmark> bookmark;
    /// Goes above it when it starts a column: a table's heading.
    std::shared_ptr<const Strip> header;
};

struct Columns {
    Size page;
    Rect area;
    int count = 1;
    Length gutter = 8_mm;
    bool from_the_right = false;

    Length width() const { return (area.width - gutter * (count - 1)) / count; }
};

struct Pagination {
    std::vector<face::Items> pages;
    std::vector<pdf::Bookmark> bookmarks;
};

/// Fills columns and pages in order. Columns that end part-way down a page are evened out.
Pagination paginate(std::span<const Strip> strips, const Columns& columns);

} // namespace playproof::kit

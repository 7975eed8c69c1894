#include "finished/pdf/cells.hpp"

#include "base/fingerprint.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace playproof::finished {
namespace {

/// Crosses at the corners, and the bleed of neighbours, reach this far into an empty cell.
constexpr Length cell_rim = 3.4_mm;
/// What reaches further than this on all sides is the page's ground.
constexpr Length widest_overhang = 8_mm;
constexpr float same_place = 0.15F;
constexpr std::size_t most_designs_compared = 64;

Length overhang_of(const Rect& box, const Rect& cell) {
    return std::min(
        {cell.x - box.x, cell.y - box.y, box.right() - cell.right(), box.bottom() - cell.bottom()});
}

void add_places(std::vector<float>& places, const Mark& mark, const Rect& cell) {
    const auto add = [&](Length x, Length y) {
        places.insert(places.end(), {static_cast<float>((x - cell.x).pt()),
                                     static_cast<float>((y - cell.y).pt())});
    };
    add(std::max(mark.box.x, cell.x), std::max(mark.box.y, cell.y));
    add(std::min(mark.box.right(), cell.right()), std::min(mark.box.bottom(), cell.bottom()));
    if (!mark.anchors) return;
    for (const Point anchor : *mark.anchors) add(anchor.x, anchor.y);
}

/// Bleed ends halfway to a neighbour, and at the page's edge.
Length room_round(const Rect& cell, const Grid& grid) {
    Length room = overhang_of({{}, {}, grid.page.width, grid.page.height}, cell);
    for (const Rect& other : grid.cells) {
        const Length gap = std::max({other.x - cell.right(), cell.x - other.right(),
                                     other.y - cell.bottom(), cell.y - other.bottom()});
        if (&other != &cell) room = std::min(room, gap / 2);
    }
    return room;
}

/// From the shapes and pictures that are the card's ground.
void measure_ground(Cell& cell, const std::vector<Mark>& marks) {
    std::optional<Length> radius;
    for (const Mark& mark : marks) {
        if (!is_panel(mark) || mark.is_white || mark.is_thin ||
            !lies_inside(mark.box, cell.box.grown(widest_overhang)))
            continue;
        const Length overhang = overhang_of(mark.box, cell.box);
        if (overhang < -0.5_mm) continue;
        cell.bleed = std::max(cell.bleed, overhang);
        radius = std::min(radius.value_or(mark.radius), mark.radius);
    }
    if (radius && *radius > 0.5_mm && *radius <= 8_mm && cell.bleed < 0.5_mm)
        cell.corner_radius = *radius;
}

/// In the order in which they are read when the page is held with their text upright.
void sort_upright(std::vector<Cell>& cells) {
    std::array<double, 4> turns{};
    for (const Cell& cell : cells)
        std::ranges::transform(turns, cell.turns, turns.begin(), std::plus{});
    const Transform upright = Transform::turn(-90.0 * turn_of(turns).value_or(0));
    std::vector<Rect> boxes;
    for (const Cell& cell : cells) boxes.push_back(upright.apply(cell.box));
    sort_for_reading(boxes);
    std::ranges::sort(cells, {}, [&](const Cell& cell) {
        return std::ranges::find(boxes, upright.apply(cell.box));
    });
}

} // namespace

std::optional<int> turn_of(const std::array<double, 4>& turns) {
    const auto* const most = std::ranges::max_element(turns);
    if (*most <= std::accumulate(turns.begin(), turns.end(), 0.0) * 0.8) return std::nullopt;
    return static_cast<int>(most - turns.begin());
}

bool CellReader::read_marks(Cell& cell, const PageView& page) {
    Fingerprint look, exact;
    std::vector<float> places;
    bool is_inked = cell.evidence == Evidence::page || cell.evidence == Evidence::trim_box;
    const bool is_on_sheet = !is_inked;
    for (const Mark& mark : page.marks()) {
        if (!touches(mark.box, cell.box.grown(-0.35_mm)) ||
            (is_on_sheet && is_cut_mark(mark, cell.box)))
            continue;
        exact.add(mark.look);
        add_places(places, mark, cell.box);
        const bool is_ground = is_on_sheet && mark.kind == Mark::Kind::fill &&
                               overhang_of(mark.box, cell.box) > -0.5_mm &&
                               !lies_inside(mark.box, cell.box.grown(widest_overhang));
        if (mark.is_unseen || is_ground || !touches(mark.box, cell.box.grown(-cell_rim))) continue;
        look.add(mark.rough_look);
        is_inked = is_inked || !mark.is_white;
        if (mark.kind == Mark::Kind::text) cell.turns.at(mark.turn) += mark.amount;
        if (mark.kind == Mark::Kind::image) cell.turns.at(mark.turn) += 0.01;
    }
    if (!is_inked) return false;
    measure_ground(cell, page.marks());
    cell.look = look.number();
    places.insert(places.end(), {static_cast<float>(cell.box.width.pt()),
                                 static_cast<float>(cell.box.height.pt())});
    std::vector<Design>& known = designs_[exact.number()];
    const auto same = std::ranges::find_if(known, [&](const Design& design) {
        return std::ranges::equal(design.places, places,
                                  [](float a, float b) { return std::abs(a - b) <= same_place; });
    });
    cell.design = same == known.end() ? ++design_count_ : same->number;
    if (same == known.end() && known.size() < most_designs_compared)
        known.push_back({cell.design, std::move(places)});
    return true;
}

/// No two scans are the same, but those of one back are alike.
bool CellReader::read_pixels(Cell& cell, const Scan& scan) {
    constexpr int patches = 10, samples = 60;
    const Rect inner =
        cell.box.grown(-std::min(cell_rim, std::min(cell.box.width, cell.box.height) / 4));
    std::vector<int> ink(std::size_t{patches} * patches);
    int inked = 0;
    for (int y = 0; y < samples; ++y) {
        for (int x = 0; x < samples; ++x) {
            const int depth = scan.ink_at({inner.x + inner.width * (x + 0.5) / samples,
                                           inner.y + inner.height * (y + 0.5) / samples});
            const int patch = y * patches / samples * patches + x * patches / samples;
            ink[static_cast<std::size_t>(patch)] += depth;
            inked += depth > 16 ? 1 : 0;
        }
    }
    if (inked < 4) return false;
    constexpr int leeway = 14 * (samples / patches) * (samples / patches);
    const auto alike = std::ranges::find_if(scanned_, [&](const std::vector<int>& other) {
        return std::ranges::equal(ink, other,
                                  [](int a, int b) { return std::abs(a - b) <= leeway; });
    });
    cell.look = static_cast<std::uint64_t>(alike - scanned_.begin());
    if (alike == scanned_.end()) scanned_.push_back(std::move(ink));
    cell.design = ++design_count_;
    cell.scan_dpi = scan.dpi;
    return true;
}

std::vector<Cell> CellReader::cells_of(const PageView& page, const Grid& grid) {
    std::vector<Cell> cells;
    for (const Rect& box : grid.cells) {
        Cell cell{page.number, box, grid.evidence};
        if (!(page.scan ? read_pixels(cell, *page.scan) : read_marks(cell, page))) continue;
        const Length room = room_round(box, grid);
        if (const auto& stated = page.content->bleed_box; grid.evidence == Evidence::trim_box) {
            // Further out lie the printer's marks.
            if (stated && overhang_of(*stated, box) <= widest_overhang)
                cell.bleed = std::max(cell.bleed, overhang_of(*stated, box));
            if (!stated && room <= 3.6_mm) cell.bleed = room;
        }
        cell.bleed = std::min(cell.bleed, room) < 0.5_mm ? Length() : std::min(cell.bleed, room);
        cells.push_back(cell);
    }
    sort_upright(cells);
    return cells;
}

std::vector<Cell> CellReader::own_cells(const PageView& page) {
    std::vector<Cell> cells;
    for (const face::OwnCard& card : page.content->own_cards) {
        Cell& cell = cells.emplace_back(
            Cell{page.number, card.trim, Evidence::own, card.shape, face::full_bleed});
        cell.turns.at(static_cast<std::size_t>(card.turn)) = 1;
        std::size_t& design = own_designs_[card.form.getObjectID()];
        if (design == 0) design = ++design_count_;
        cell.look = cell.design = design;
    }
    return cells;
}

} // namespace playproof::finished

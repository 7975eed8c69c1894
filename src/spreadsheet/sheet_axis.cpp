#include "spreadsheet/sheet_axis.hpp"

#include "spreadsheet/grid.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::spreadsheet {
namespace {

/// No cell is without a size, so that each has positions of its own.
double sane_size(double size) { return std::clamp(size, 1.0, 1e6); }

} // namespace

const SheetAxis::Stretch& SheetAxis::stretch_of(int index) const {
    return *std::prev(
        std::ranges::upper_bound(stretches_, std::max(index, 1), {}, &Stretch::first));
}

void SheetAxis::set_sizes(int first, int count, double size) {
    const Stretch usual = stretches_.back();
    if (first < usual.first || first > last_row || count < 1 || size == usual.size) return;
    const double start = position(first, 0);
    if (first == usual.first) stretches_.pop_back();
    stretches_.push_back({first, start, size});
    stretches_.push_back({first + count, start + count * sane_size(size), usual.size});
}

double SheetAxis::position(int index, double offset) const {
    const Stretch& stretch = stretch_of(index);
    const double size = sane_size(stretch.size);
    return stretch.start + (index - stretch.first) * size + std::clamp(offset, 0.0, size - 0.1);
}

int SheetAxis::index_under(double start, double extent) const {
    constexpr double rounding = 0.01;
    start = std::clamp(start, 0.0, 1e12) + rounding;
    const Stretch& stretch =
        *std::prev(std::ranges::upper_bound(stretches_, start, {}, &Stretch::start));
    const double size = sane_size(stretch.size);
    const double passed = std::floor((start - stretch.start) / size);
    const double inside = stretch.start + (passed + 1) * size - start;
    const bool only_pokes_in = inside < size / 2 && inside < extent - inside;
    return stretch.first + static_cast<int>(std::min<double>(passed, last_row)) + only_pokes_in;
}

} // namespace playproof::spreadsheet

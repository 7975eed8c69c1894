#pragma once

#include <vector>

namespace playproof::spreadsheet {

/// The heights of a sheet's rows or the widths of its columns, in points, which tell the cell that
/// a picture lies over. They count from 1.
class SheetAxis {
public:
    explicit SheetAxis(double usual_size) : stretches_{{1, 0, usual_size}} {}

    /// From the top or the left; any other call is ignored.
    void set_sizes(int first, int count, double size);
    /// How far from the sheet's edge a point lies that is `offset` into a cell.
    double position(int index, double offset) const;
    /// The one in which a picture starts, unless it only pokes into that from the next.
    int index_under(double start, double extent) const;

private:
    struct Stretch {
        int first = 0;
        double start = 0, size = 0;
    };

    const Stretch& stretch_of(int index) const;

    std::vector<Stretch> stretches_; ///< the last has the usual size, and no end
};

} // namespace playproof::spreadsheet

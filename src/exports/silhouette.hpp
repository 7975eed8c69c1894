#pragma once

// The registration marks that Silhouette's machines look for, which its software calls Type 1.

#include "face/geometry.hpp"

namespace playproof::exports {

struct SilhouetteMarks {
    /// From the paper's edge to the middle of a line.
    static constexpr Length inset = 10_mm;
    static constexpr Length thickness = 0.5_mm;
    static constexpr Length square = 5_mm;
    /// Of an angle's arms: what the machines expect unless they are told, and the least they take.
    static constexpr Length usual_length = 20_mm;
    static constexpr Length least_length = 5_mm;

    Length length = usual_length;

    /// To be filled: a square at the top left, and angles at the top right and the bottom left.
    face::Path on(Size page) const;
    /// Whether ink there is far enough from them all not to be taken for one.
    bool are_clear_of(const Rect& ink, Size page) const;
};

} // namespace playproof::exports

#pragma once

#include "face/face.hpp"

namespace playproof::layout {

/// A picture of a component, cut out and with a line round it.
face::Items pictured(const face::FacePtr& face, const face::Transform& transform,
                     face::Colour edge);

/// Faces spread like a hand.
class Fan {
public:
    static constexpr double usual_turn = 7, usual_step = 0.88;

    /// At least one face. Each is `turn` degrees, and `step` times its width, on from the last.
    Fan(std::vector<face::FacePtr> faces, double turn, double step);

    /// As large as fits, up to `largest` times the real size.
    Size size_in(Size room, double largest) const;
    /// `place` has the proportions that `size_in` gives.
    face::Items drawn(const Rect& place, face::Colour edge) const;

private:
    std::vector<face::FacePtr> faces_;
    std::vector<face::Transform> places_;
    Rect bounds_;
};

} // namespace playproof::layout

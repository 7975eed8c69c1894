#pragma once

#include "layout/compose/panel.hpp"
#include "typeset/paragraph.hpp"

namespace playproof::layout {

/// A text's `around` and `inside`: what its lines keep clear of, and the shape that they keep to.
class TextFlow {
public:
    explicit TextFlow(const Attributes& attributes);

    bool keeps_inside() const { return shape_.has_value(); }
    /// For measuring it before it has a place: an outline for each that it may get.
    std::vector<Paragraph::Outline> guesses(Size room);
    /// Empty if nothing is in its way there.
    Paragraph::Outline place(const Spot& spot);

private:
    using Polygon = std::vector<Point>;

    std::vector<Polygon> obstacles_at(const Spot& spot) const;
    Paragraph::Outline outline_of(Size room, std::vector<Polygon> obstacles) const;

    Placements& placements_;
    std::size_t number_;
    std::vector<std::string> around_;
    Length gap_;
    std::optional<ElementPanel> shape_;
    bool was_guessed_ = false;
};

} // namespace playproof::layout

#pragma once

#include "layout/compose/attributes.hpp"

namespace playproof::layout {

/// The shape of an element's box, with its fill and stroke.
class ElementPanel {
public:
    explicit ElementPanel(const Attributes& attributes);
    /// Only an outline, by the name of its shape.
    ElementPanel(std::string shape, const Deck& deck)
        : shape_(std::move(shape)), cut_(deck.shape), card_(deck.size) {}

    /// Its width over its height, for a shape that has proportions of its own.
    std::optional<double> proportion() const;
    bool is_circle() const { return shape_ == "circle"; }
    bool is_plain_box() const;
    bool has_fill() const { return !fill_.brush.empty(); }

    Path outline(const Rect& box) const;
    /// The two parts go below and above the content. Each is nothing where it would not show.
    std::optional<ShapeItem> fill(const Rect& box) const;
    std::optional<ShapeItem> stroke(const Rect& box) const;

private:
    Path polygon(const Rect& box, Length radius) const;

    std::string shape_;
    Shape cut_;
    Size card_;
    std::vector<std::array<RelativeLength, 2>> points_;
    Path path_; ///< in a box of one point
    std::optional<Sides> radii_;
    Paint fill_, stroke_;
    Stroke line_;
};

} // namespace playproof::layout

#pragma once

#include "layout/compose/effects.hpp"

namespace playproof::layout {

/// Lengths this close count as equal, so that an exact fit is a fit.
constexpr Length fit_tolerance = 0.02_mm;

/// What an element shows inside its padding. `shrink` runs from 0, the largest sizes that the
/// layout allows, to 1, the smallest.
class Content {
public:
    /// How it uses room that it is offered.
    enum class Sizing : std::uint8_t {
        fixed,    ///< has a size of its own, as an icon does
        wrapping, ///< is narrower and taller in less room, as text is
        scaling,  ///< is as large as its proportions allow, as an image is
        filling,  ///< takes whatever it is given, as a rectangle does
    };

    virtual ~Content() = default;

    virtual Sizing sizing() const = 0;
    /// The size it would take. That may be more than `room`.
    virtual Size measure(Size room, double shrink) = 0;
    virtual bool fits(Size room, double shrink);
    /// For when it does not fit at its smallest: drops what it may. True if that was anything.
    virtual bool make_room(Size /*room*/) { return false; }
    /// Whether it may be cut short to fit in less than it measures.
    virtual bool may_be_cut() const { return false; }
    /// Tells it where it will be drawn, before it is fitted there.
    virtual void place(const Spot& /*spot*/) {}
    /// Reports if it does not fit.
    virtual void draw(const Rect& box, double shrink, Items& items) = 0;
    /// Whether it is cropped to the element's shape.
    virtual bool is_cropped() const { return false; }
    /// The text in it to name when it is too large, if it holds any.
    virtual const Origin* main_text() const { return nullptr; }
};

/// An element as it comes out for one card, ready to be measured and placed.
class ElementBlock {
public:
    ElementBlock(const Attributes& attributes, std::unique_ptr<Content> content);

    const Box& box() const { return box_; }
    double grow() const { return grow_; }
    double drop() const { return drop_; }
    bool flows() const { return element_->flows; }
    const Origin& origin() const { return *origin_; }
    const Content& content() const { return *content_; }
    Content& content() { return *content_; }

    bool is_dropped = false;

    /// With its padding, and with the width and height that its box gives within `parent`.
    Size measure(Size room, Size parent, double shrink);
    /// Shrinks from `shrink` onwards, as far as it must to fit.
    void draw(const Rect& box, double shrink, Items& items);
    /// Where its own box says, within a group or, without one, on the face.
    void draw_within(const std::optional<Rect>& group, Items& items);

private:
    Size turned(Size size) const;
    Rect inside_padding(const Rect& box) const;
    Size natural_size(Size room, double shrink);
    double least_shrink(Size room, double from);
    void draw_upright(const Rect& box, double shrink, Items& items);

    std::unique_ptr<Content> content_;
    std::shared_ptr<const Origin> origin_;
    Size card_;
    bool is_background_;
    Box box_;
    ElementPanel panel_;
    std::array<Length, 4> padding_;
    double rotation_, opacity_, grow_, drop_;
    std::optional<ElementEffects> effects_;
    Placements* placements_;
    const Element* element_;
    bool is_obstacle_;
};

/// The blocks for these elements, after `when` and `repeat`.
void make_blocks(Scope& scope, const std::vector<Element>& elements, const Attributes* column,
                 std::vector<ElementBlock>& blocks);

/// `size`, placed in `box` with these shares of the spare room before it.
Rect aligned(Size size, const Rect& box, double across, double down);
/// The largest size within `room` whose width is `proportion` times its height.
Size largest_within(Size room, double proportion);

} // namespace playproof::layout

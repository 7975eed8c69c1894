#pragma once

#include "layout/compose/block.hpp"

namespace playproof::layout {

/// No piece can stand on less.
inline constexpr Length smallest_space = 5_mm;

/// These, and the keys that style a space.
std::vector<Key> with_space_keys(std::vector<Key> own);

/// Draws the spaces of a map or the steps of a track. Each gets the element's `space_` keys and its
/// children worked out anew, with its own fields.
class SpacePainter {
public:
    /// `label` is the text of a space when the element has no children.
    SpacePainter(const Attributes& attributes, std::string label);

    struct Spot {
        const Deck* deck = nullptr;
        const Card* card = nullptr; ///< whose fields its expressions see
        Value::Map names;           ///< and further names for them
        Path outline;
        Rect inside; ///< the box of the element's children
    };

    /// Its fill and edge go to `below`, and what it holds to `above`.
    void paint(Spot spot, Items& below, Items& above) const;
    void report_crowding(std::string message, std::string hint, const Place& place = {}) const;

private:
    Element label_for(Size room, Colour fill) const;

    Scope& scope_;
    const Element& element_;
    std::shared_ptr<const Origin> origin_;
    std::string label_;
    /// The `repeat` that the element is in has ended by the time that it is drawn.
    std::optional<Repetition> repetition_;
};

} // namespace playproof::layout

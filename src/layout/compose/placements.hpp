#pragma once

// A text that flows round other elements must know where they and it will be, before they are
// drawn. So a face may be laid out again, each time with what was learnt the time before.

#include "face/geometry.hpp"
#include "layout/file/element.hpp"
#include "layout/placed_element.hpp"

#include <map>

namespace playproof::layout {

/// The smallest size that each text with `same_size` was set at.
using TextSizes = std::map<const Element*, Length>;

/// A box, and the map from its coordinates to the face's.
struct Spot {
    Rect box;
    face::Transform to_face;
};

class Placements {
public:
    /// Of whatever is being drawn.
    face::Transform to_face;
    /// Null while the deck is being surveyed for them.
    const TextSizes* shared_sizes = nullptr;
    TextSizes used_sizes;
    /// If not null, it gets the first place of each element that is not in a turned group.
    std::vector<PlacedElement>* placed = nullptr;

    void add_box(const Element& element, const Rect& box, const std::optional<Rect>& parent);

    /// The outline is in the face's coordinates.
    void add_outline(const std::string& element, face::Path outline);
    const std::vector<face::Path>& outlines(const std::string& element);

    /// Numbers the texts that flow, in the same way each time.
    std::size_t add_text() { return texts_++; }
    /// Where that text has been put so far.
    const std::vector<Spot>& spots(std::size_t text) { return spots_[text]; }
    /// For a text that was measured before it had a place, which turned out to be beside something.
    void add_spot(std::size_t text, const Spot& spot);

    /// Starts another round, unless this one guessed nothing wrong.
    bool needs_another_round();

private:
    using Outlines = std::map<std::string, std::vector<face::Path>>;

    Outlines drawn_, earlier_, assumed_;
    std::map<std::size_t, std::vector<Spot>> spots_;
    std::size_t texts_ = 0;
    bool has_new_spot_ = false;
};

} // namespace playproof::layout

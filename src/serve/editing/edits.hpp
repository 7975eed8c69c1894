#pragma once

// What a drag on the page changes in the game's files. Nothing here writes one, and each throws a
// Failure that says what to do by hand where the page cannot.

#include "layout/composer.hpp"
#include "serve/editing/edited_file.hpp"

namespace playproof::serve {

/// How far each edge of a box was moved, to the right or down.
struct EdgeShifts {
    Length left, top, right, bottom;
};

/// The box as it was typed, with those shifts added. Its units, shares and expressions stay.
Value shifted_box(const layout::PlacedElement& element, const EdgeShifts& shifts);

/// `layout` is the face's own, which may extend the one that has the element.
FileChange change_box(const layout::PlacedElement& element, const LayoutRef& layout,
                      const EdgeShifts& shifts);

/// The picture that an element crops, if it does.
std::optional<face::Leaf> cropped_picture(const layout::PlacedElement& element,
                                          const face::Face& face);
FileChange change_focus(const layout::PlacedElement& element, const face::Face& face,
                        const Card& card, Point dragged);

/// A new file that extends the built-in layout of that face, and the game file naming it instead.
std::vector<FileChange> copy_layout(const Game& game, const layout::FaceRequest& request);

} // namespace playproof::serve

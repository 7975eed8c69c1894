#pragma once

#include "base/toml.hpp"
#include "base/units.hpp"

namespace playproof::layout {

/// Where an element went on one face, and the keys that put it there.
struct PlacedElement {
    std::string name;
    Node keys; ///< as written, after `extends` and `like`
    Rect box;
    /// What its `box` is measured from. Nothing where a row or a column places it.
    std::optional<Rect> parent;
    bool is_built_in = false;
};

} // namespace playproof::layout

#pragma once

// The Game Crafter's products, under the names that its developers' interface gives them.

#include "exports/products.hpp"

namespace playproof::exports {

std::span<const Product> gamecrafter_components();
/// The smallest first.
std::span<const Product> gamecrafter_booklets();

/// Where the panels lie on one picture of a box, in pixels.
struct BoxPicture {
    int width = 0, height = 0;
    double left = 0, top = 0, across = 0, down = 0; ///< of its main panel
    double depth = 0;
};

struct BoxProduct {
    std::string_view name;
    Size inside;
    int cards = 0;    ///< that a tuck box holds; 0 for a box with a lid
    Length depth;     ///< inside a box with a lid
    BoxPicture outer; ///< the tuck box, or the lid
    BoxPicture base;
};

/// The smallest first.
std::span<const BoxProduct> gamecrafter_boxes();

} // namespace playproof::exports

#pragma once

// The sizes in which cards are made, by which a picture or a page is told from one with bleed.

#include "game/deck.hpp"

namespace playproof::finished {

struct CardSize {
    Size trim;
    Length bleed;
};

/// The usual cards that measure this with their bleed, the likeliest first. More than one is a real
/// doubt. `bleed` allows only that much.
std::vector<CardSize> usual_cards(Size whole, Length leeway, std::optional<Length> bleed = {});
/// The usual size that it is within `leeway` of, or else itself to a twentieth of a millimetre.
Size settled_size(Size trim, Length leeway);
/// As `size` takes it: "poker", "tarot landscape" or "60x90mm".
std::string size_text(Size trim);

Size grown_by(Size size, Length margin);
bool are_alike(Size a, Size b, Length leeway);

} // namespace playproof::finished

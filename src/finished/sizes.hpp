#pragma once

// The sizes in which cards are made, by which a picture or a page is told from one with bleed.

#include "finished/settings.hpp"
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
/// The flags or keys that give both.
std::string typed_card(const CardSize& card, const Settings& settings);
/// What to give for cards that measure `whole`, which is no usual size: the preset that they are
/// with an unusual bleed or at another scale, if there is one, and else `as_measured`.
std::string size_hint(Size whole, Size as_measured, const Settings& settings);

Size grown_by(Size size, Length margin);
bool are_alike(Size a, Size b, Length leeway);

} // namespace playproof::finished

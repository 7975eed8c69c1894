#pragma once

#include "play/names.hpp"

namespace playproof::play {

/// Pictures, flavour and colours such as "#b8860b" say nothing to a player in words.
bool is_only_for_looks(const Field& field);
/// A card's, face's or space's fields on one line, less its title and those for looks.
std::string fields_line(const Names& names, const Deck& deck, const Card& card);

} // namespace playproof::play

#pragma once

#include "play/names.hpp"

namespace playproof::play {

/// Pictures, flavour and colours such as "#b8860b" say nothing to a player in words.
bool is_only_for_looks(const Field& field);
/// "cost 3, points 2": its first few fields that are numbers, the cost first.
std::string numbers_line(const Names& names, const Card& card, std::size_t most);
/// A card's, face's or space's fields on one line, less its title and those for looks.
std::string fields_line(const Names& names, const Deck& deck, const Card& card);

} // namespace playproof::play

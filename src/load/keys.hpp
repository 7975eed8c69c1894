#pragma once

#include "base/key.hpp"

namespace playproof::load {

constexpr int most_players = 32;

// The keys of a game file, table by table. Those of `[print]` are in kit/settings.cpp.
extern const KeySet game_file_keys, game_keys, player_keys, component_keys, card_keys, expect_keys,
    option_keys, option_change_keys, variant_keys, accept_keys, limit_keys;
// Those of dice, and of a board's spaces.
extern const KeySet die_keys, space_keys, space_source_keys, grid_keys;
// The keys of a translation.
extern const KeySet translation_keys, translated_game_keys, translated_keyword_keys,
    translated_print_keys;

// Those of the words that card text may use.
extern const KeySet keyword_keys, symbol_keys, named_style_keys;

/// The outlines that go by name.
std::vector<std::string> outline_names();

} // namespace playproof::load

#pragma once

#include "bots/lineup.hpp"

namespace playproof::bots {

/// Reads the file and the modules of an entry of `--bots` such as "buy.lua:Scribe", or refuses it.
std::optional<BotSpec> read_strategy(std::string_view typed, const Game& game,
                                     Diagnostics& diagnostics);

/// The names of the strategies that lie beside the game or its rules, for a menu.
std::vector<std::string> strategies_of(const Game& game);
/// Like `read_strategy`, for a name from a request: nothing unless it is one of `strategies_of`,
/// with or without parameters. Throws a Failure if it cannot be used.
std::optional<BotSpec> read_strategy_of(const Game& game, std::string_view typed);

} // namespace playproof::bots

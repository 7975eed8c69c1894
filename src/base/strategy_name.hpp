#pragma once

#include <optional>
#include <string_view>

namespace playproof {

/// Of one entry of `--bots`: "buy.lua" for "buy.lua" or "buy.lua:Scribe". Nothing for a bot that
/// is no strategy.
inline std::optional<std::string_view> strategy_file(std::string_view bot) {
    const auto is = [&](std::size_t at, char letter) { return (bot[at] | 0x20) == letter; };
    for (std::size_t end = 4; end <= bot.size(); ++end) {
        if (bot[end - 4] == '.' && is(end - 3, 'l') && is(end - 2, 'u') && is(end - 1, 'a') &&
            (end == bot.size() || bot[end] == ':')) {
            return bot.substr(0, end);
        }
    }
    return std::nullopt;
}

} // namespace playproof

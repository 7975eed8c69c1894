#include "cli/play_flags.hpp"

#include <fmt/core.h>

namespace playproof::cli {

Flag bots_flag(std::string_view default_bots) {
    return {
        "bots", "NAMES",
        fmt::format("by seat: random, greedy, search[:N] or FILE.lua (default: {})", default_bots)};
}

Flag time_flag() { return {"time", "TIME", "stop playing after this long, such as 30s or 5m"}; }

Flag shard_flag() { return {"shard", "I/N", "play only the Ith of N parts, for playproof merge"}; }

std::optional<double> time_of(const Arguments& arguments) {
    const auto typed = arguments.text("time");
    return typed ? std::optional(app::parse_seconds(*typed)) : std::nullopt;
}

std::optional<app::Shard> shard_of(const Arguments& arguments) {
    const auto typed = arguments.text("shard");
    return typed ? std::optional(app::Shard::parse(*typed)) : std::nullopt;
}

} // namespace playproof::cli

#include "cli/play_flags.hpp"

#include <fmt/core.h>

namespace playproof::cli {

Flag bots_flag(std::string_view default_bots) {
    return {"bots", "NAMES",
            fmt::format("by seat: {} (default: {})", app::bots_usage(), default_bots)};
}

Flag time_flag() { return {"time", "TIME", "stop playing after this long, such as 30s or 5m"}; }

Flag shard_flag() { return {"shard", "I/N", "play only the Ith of N parts, for playproof merge"}; }

app::PlaySettings play_settings_of(const Arguments& arguments) {
    app::PlaySettings settings{.bots = arguments.text("bots")};
    if (const auto time = arguments.text("time")) settings.time = app::parse_seconds(*time);
    if (const auto shard = arguments.text("shard")) settings.shard = app::Shard::parse(*shard);
    return settings;
}

} // namespace playproof::cli

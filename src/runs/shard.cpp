#include "runs/shard.hpp"

#include "base/diagnostic.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

namespace playproof::runs {

Shard Shard::parse(std::string_view typed) {
    const std::vector<std::string> parts = split(typed, '/');
    if (parts.size() == 2) {
        const std::int64_t number = parse_whole(trim(parts[0])).value_or(0);
        const std::int64_t count = parse_whole(trim(parts[1])).value_or(0);
        if (number >= 1 && number <= count && count <= most) {
            return {static_cast<int>(number), static_cast<int>(count)};
        }
    }
    throw Failure(Code::usage, fmt::format("--shard cannot be \"{}\"", typed), {},
                  fmt::format("give the part and the number of parts, from 1/8 to 8/8 for eight "
                              "(at most {})",
                              thousands(most)));
}

std::string Shard::to_text() const { return fmt::format("{}/{}", number, count); }

} // namespace playproof::runs

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace playproof::runs {

/// One of `count` equal parts of a run: every `count`th game, starting with game `number`.
struct Shard {
    static constexpr int most = 100'000;

    int number = 1; ///< counted from 1
    int count = 1;

    /// Reads "2/8". Throws a Failure.
    static Shard parse(std::string_view typed);
    std::string to_text() const;

    /// How many of the games below index `end` are this shard's.
    std::int64_t share_of(std::int64_t end) const { return (end + count - number) / count; }
    /// The index in the whole run of this shard's `nth` game. Both count from 0.
    std::int64_t index_of(std::int64_t nth) const { return nth * count + number - 1; }
};

} // namespace playproof::runs

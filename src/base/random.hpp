#pragma once

#include <cstdint>

namespace playproof {

/// SplitMix64: one word of state, so it is copied with a game, and the same on every machine.
class Random {
public:
    constexpr explicit Random(std::uint64_t seed = 0) : state_(seed) {}

    /// The seed of an independent stream, such as one game's or one bot's.
    static constexpr std::uint64_t derive(std::uint64_t seed, std::uint64_t stream) {
        return scramble(scramble(seed + step) ^ (stream + 1) * step);
    }

    constexpr std::uint64_t next() { return scramble(state_ += step); }

    /// Uniform in [0, bound), without bias. `bound` is above zero.
    constexpr std::uint32_t below(std::uint32_t bound) {
        for (;;) {
            const std::uint64_t product = (next() >> 32U) * bound;
            const auto low = static_cast<std::uint32_t>(product);
            if (low >= bound || low >= (0U - bound) % bound) {
                return static_cast<std::uint32_t>(product >> 32U);
            }
        }
    }

    /// Uniform in [0, 1).
    constexpr double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

    constexpr bool operator==(const Random&) const = default;

private:
    static constexpr std::uint64_t step = 0x9E3779B97F4A7C15;

    static constexpr std::uint64_t scramble(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t state_;
};

} // namespace playproof

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace playproof {

/// Tells whether something changed (FNV-1a). Stored files hold these, so it must never change.
class Fingerprint {
public:
    constexpr Fingerprint& add(std::uint64_t number) {
        for (unsigned shift = 0; shift < 64; shift += 8) add_byte((number >> shift) & 0xFFU);
        return *this;
    }

    /// The length goes in too, so that "ab", "c" differs from "a", "bc".
    constexpr Fingerprint& add(std::string_view bytes) {
        for (const char byte : bytes) add_byte(static_cast<unsigned char>(byte));
        return add(bytes.size());
    }

    constexpr std::uint64_t number() const { return state_; }

    std::string hex() const {
        std::string digits;
        for (unsigned shift = 64; shift > 0; shift -= 4) {
            digits += "0123456789abcdef"[(state_ >> (shift - 4)) & 0xFU];
        }
        return digits;
    }

private:
    constexpr void add_byte(std::uint64_t byte) { state_ = (state_ ^ byte) * 0x100000001B3; }

    std::uint64_t state_ = 0xCBF29CE484222325;
};

} // namespace playproof

#pragma once

#include <cstdint>
#include <string_view>

namespace playproof::table {

/// Equal for things that a seat cannot tell apart. Trained models hold these, so changing any
/// function means a new format of model.
using Hash = std::uint64_t;

constexpr Hash mix(Hash hash, std::uint64_t more) {
    hash = (hash ^ more) * 0x9E3779B97F4A7C15 + 0x632BE59BD9B4E019;
    return hash ^ (hash >> 29U);
}

/// For two small numbers, which `mix` would confuse with other pairs.
constexpr Hash blend(std::uint64_t first, std::uint64_t second) {
    return mix(mix(0, first), second);
}

constexpr Hash hash_of(std::string_view text) {
    Hash hash = text.size();
    for (const char byte : text) hash = hash * 0x100000001B3 + static_cast<unsigned char>(byte);
    return hash;
}

/// Without its digits, so that "Bid (3 left)" and "Bid (12 left)" are one question.
constexpr Hash hash_of_wording(std::string_view text) {
    Hash hash = 1;
    for (const char byte : text) {
        if (byte < '0' || byte > '9')
            hash = hash * 0x100000001B3 + static_cast<unsigned char>(byte);
    }
    return hash;
}

} // namespace playproof::table

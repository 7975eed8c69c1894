#pragma once

#include "base/value.hpp"

namespace playproof {

/// About the bytes that a value takes, for limits. It is the same on every machine.
inline std::int64_t size_of(const Value& value) {
    constexpr std::int64_t per_item = 100;
    std::int64_t size = value.is_text() ? std::ssize(value.text()) : 0;
    if (value.is_list()) {
        for (const Value& item : value.list()) size += per_item + size_of(item);
    } else if (value.is_map()) {
        for (const auto& [key, item] : value.map())
            size += per_item + std::ssize(key) + size_of(item);
    }
    return size;
}

} // namespace playproof

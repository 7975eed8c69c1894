#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace playproof {

/// In zlib's format, which PNG and PDF both use. Level 1 is the quickest.
std::string deflated(std::string_view bytes, int level = 3);
/// Nothing unless it comes to exactly `size` bytes.
std::optional<std::string> inflated(std::string_view bytes, std::size_t size);
/// The size once inflated, or SIZE_MAX if that is more than `most`. Damage within `most` gives 0.
std::size_t inflated_size(std::string_view bytes, std::size_t most);
/// Likewise, and keeps the bytes.
std::size_t inflate_into(std::span<char> plain, std::string_view bytes);

// Both are quick enough for whole documents.
/// `before` is the checksum of any bytes that came first.
std::uint32_t crc32_of(std::string_view bytes, std::uint32_t before = 0);
std::uint32_t adler32_of(std::string_view bytes);

} // namespace playproof

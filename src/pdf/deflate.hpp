#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace playproof::pdf {

/// As PDF's FlateDecode reads it.
std::string deflated(std::string_view bytes);
/// Nothing unless it comes to exactly `size` bytes.
std::optional<std::string> inflated(std::string_view bytes, std::size_t size);
/// CRC-32: quick enough for whole documents.
std::uint32_t checksum(std::string_view bytes);

} // namespace playproof::pdf

#pragma once

#include "base/place.hpp"
#include "base/value.hpp"

namespace playproof {

enum class JsonStyle : std::uint8_t { indented, compact };

/// Numbers survive the round trip exactly. Indented JSON ends in a newline.
std::string to_json(const Value& value, JsonStyle style = JsonStyle::indented);
/// Throws a Failure that names the line.
Value parse_json(const SourcePtr& source);
Value parse_json(std::string_view text);

} // namespace playproof

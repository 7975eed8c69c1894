#pragma once

#include <string>
#include <string_view>

namespace playproof {

/// The character for a Markdown entity such as "&amp;" or "&#169;". A name that HTML lacks is left
/// as typed.
std::string decode_entity(std::string_view entity);

} // namespace playproof

#pragma once

#include "kit/kit.hpp"

namespace playproof::kit {

/// The lines that `[print]` gives a page, as card text in the kit's language, with their references
/// filled in. `key` is their name in a translation.
std::vector<std::string> own_lines(const Kit& kit, const std::vector<Node>& written,
                                   std::vector<TypedText> Translation::*translated,
                                   std::string_view key);

} // namespace playproof::kit

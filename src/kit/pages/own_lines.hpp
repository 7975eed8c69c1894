#pragma once

#include "kit/kit.hpp"

namespace playproof::kit {

/// The lines that `[print]` gives a form, in the kit's language. `key` is their name in a
/// translation.
std::vector<typeset::RichText> own_lines(const Kit& kit, const std::vector<Node>& written,
                                         std::vector<TypedText> Translation::*translated,
                                         std::string_view key);

} // namespace playproof::kit

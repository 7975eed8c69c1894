#pragma once

#include "game/translation.hpp"

namespace playproof::layout {

/// An option's value as `[values.OPTION]` words it, item by item in a list. Texts that it lacks
/// stay as they are, and are added to `missing`.
Value option_in_words(const Translation& translation, const std::string& option, const Value& value,
                      std::vector<std::string>& missing);

} // namespace playproof::layout

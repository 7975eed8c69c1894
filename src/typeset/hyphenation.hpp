#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace playproof::typeset {

/// False if the language is one that is hyphenated, and its patterns are not installed.
bool can_hyphenate(const std::string& language);

/// The offsets at which a word of letters may be divided. Any thread may call it.
std::vector<std::size_t> hyphen_points(std::string_view word, const std::string& language);

} // namespace playproof::typeset

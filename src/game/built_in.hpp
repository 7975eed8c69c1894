#pragma once

// The layouts and icons that any game may name without having a file for them.

#include "base/embedded.hpp"

#include <string>
#include <vector>

namespace playproof {

/// The repository's layouts folder: "basic.toml", "icons/coin.svg"...
EmbeddedFolder built_in_layout_files();
std::vector<std::string> built_in_layouts();
/// Those of the kit's own pages, which are in the folder "kit".
std::vector<std::string> built_in_page_layouts();
std::vector<std::string> built_in_icons();
/// Empty if there is no such layout.
std::string_view built_in_layout_text(std::string_view name);

} // namespace playproof

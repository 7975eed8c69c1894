#pragma once

// Where the files are that the program does not carry inside itself.

#include "base/place.hpp"

namespace playproof {

/// At the start of the program, with its `argv[0]`. In a bundle, this points the libraries at the
/// bundle's fonts and loaders.
void find_installation(const char* program);

/// The folder that holds `bin/playproof`, if the program runs from a bundle; else empty.
const fs::path& bundle_folder();

/// Each `share/<name>` that exists: the bundle's, then those of the system's data folders.
std::vector<fs::path> shared_files(const fs::path& name);

} // namespace playproof

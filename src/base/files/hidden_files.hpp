#pragma once

// A file is written as ".playproof-PROCESS-NUMBER.part" until it is complete. These keep track of
// such files, for OutputFiles.

#include "base/place.hpp"

#include <cstdio>
#include <mutex>
#include <set>

namespace playproof {

/// The hidden files of the whole process, for the clean-up after Ctrl-C.
struct HiddenFiles {
    std::mutex lock;
    std::set<fs::path> paths;
};

HiddenFiles& hidden_files();

/// Opens a new one in the folder and gives its path, or returns null and sets `errno`.
std::FILE* create_hidden_file(const fs::path& folder, fs::path& path);

/// Deletes those that killed runs left in the folder and its subfolders. A run is alive while its
/// process is, or while it holds a lock on one of them, which also shows from another container.
void clear_leftovers(const fs::path& folder);

} // namespace playproof

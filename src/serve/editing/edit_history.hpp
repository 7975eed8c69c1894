#pragma once

#include "serve/editing/edited_file.hpp"

#include <deque>
#include <mutex>

namespace playproof::serve {

/// Writes the page's edits to the game's files, and takes them back. Any thread may call it.
class EditHistory {
public:
    /// Throws a Failure, and changes nothing, if a file is not as the change found it.
    void apply(const std::vector<FileChange>& changes);
    /// The same, if a file is not as the last edit left it. Returns the file that it restored.
    fs::path undo();
    std::size_t size();

private:
    std::mutex lock_;
    std::deque<std::vector<FileChange>> done_;
};

} // namespace playproof::serve

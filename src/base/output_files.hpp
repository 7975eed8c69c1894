#pragma once

#include "base/place.hpp"

#include <mutex>

namespace playproof {

/// Files that appear together or not at all. Each is written under a hidden name beside its
/// target, and `commit` renames them. An error, a full disk or Ctrl-C before then leaves earlier
/// output as it was. Everything here throws a Failure when the disk refuses.
class OutputFiles {
public:
    OutputFiles() = default;
    OutputFiles(const OutputFiles&) = delete;
    OutputFiles& operator=(const OutputFiles&) = delete;
    ~OutputFiles();

    /// Makes any missing folders. Any thread may call it.
    void write(const fs::path& target, std::string_view bytes);
    /// A stale file, to be deleted with the commit.
    void remove(const fs::path& target);
    void commit();

private:
    struct Staged {
        fs::path hidden, target;
    };

    std::mutex lock_;
    std::vector<Staged> staged_;
    std::vector<fs::path> stale_;
};

void write_atomically(const fs::path& target, std::string_view bytes);

/// For a process about to die: deletes every uncommitted file and blocks further writing.
void abandon_output_files();

} // namespace playproof

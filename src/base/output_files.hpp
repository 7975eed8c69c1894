#pragma once

#include "base/place.hpp"

#include <functional>
#include <mutex>

namespace playproof {

/// Takes a file's bytes a piece at a time, so that they need not all be in memory.
using ByteSink = std::function<void(std::string_view bytes)>;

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
    /// The same for a file that `produce` gives in pieces. Returns its CRC-32.
    std::uint32_t stream(const fs::path& target,
                         const std::function<void(const ByteSink&)>& produce);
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

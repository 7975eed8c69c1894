#pragma once

// Every file that a command writes or deletes goes through OutputFiles. It replaces only what
// Playproof wrote for the same game and nobody has changed since, and it follows no link below the
// output folder. docs/output.md tells users the same.

#include "base/diagnostic.hpp"

#include <functional>
#include <memory>
#include <optional>

namespace playproof {

/// Takes a file's bytes a piece at a time, so that they need not all be in memory.
using ByteSink = std::function<void(std::string_view bytes)>;

/// The game that output belongs to.
struct OutputOwner {
    std::string name;
    fs::path file; ///< its game file, or its bare spreadsheet
    std::vector<fs::path> sources;
};

struct OutputFolder {
    fs::path path;
    /// Without one, nothing is replaced and no record is kept: the files are the user's at once.
    std::optional<OutputOwner> owner;
    /// Folders on the way to `path` that the user did not choose, and that may not be links.
    std::vector<fs::path> unchosen;

    /// The link, if any, that keeps `subfolder` from being used. An empty one is the folder itself.
    std::optional<fs::path> link_on_way_to(const fs::path& subfolder) const;
};

/// Files that appear together or not at all. Each is written under a hidden name, and `commit`
/// renames them. An error, a full disk or Ctrl-C before then leaves earlier output as it was.
/// Every target is below the folder. Everything here throws a Failure when the disk refuses.
class OutputFiles {
public:
    explicit OutputFiles(OutputFolder folder);
    OutputFiles(const OutputFiles&) = delete;
    OutputFiles& operator=(const OutputFiles&) = delete;
    ~OutputFiles();

    const OutputFolder& folder() const;
    /// Throws now, before long work, the refusal that `commit` would give for these files.
    void expect(const std::vector<fs::path>& targets);
    /// Any thread may call it.
    void write(const fs::path& target, std::string_view bytes);
    /// The same for a file that `produce` gives in pieces. Returns its CRC-32.
    std::uint32_t stream(const fs::path& target,
                         const std::function<void(const ByteSink&)>& produce);
    /// Stale files below `folder`, to be deleted with the commit unless it writes them again.
    /// Returns the names that will go: those of the owner's unchanged output. Any name is safe.
    std::vector<std::string> remove(const fs::path& folder, const std::vector<std::string>& names);
    /// Throws one Failure that names every file in the way, and then changes nothing. Notes the
    /// stale files that stay because they were changed.
    void commit(Diagnostics& diagnostics);

private:
    struct Work;

    std::unique_ptr<Work> work_;
};

/// For a process about to die: deletes every uncommitted file and blocks further writing.
void abandon_output_files();

} // namespace playproof

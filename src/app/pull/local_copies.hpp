#pragma once

#include "base/files/output_record.hpp"

namespace playproof::app {

/// Puts downloads in the game's folder. A file in the way that is not just as `pull` left it is
/// somebody's work, and is kept under another name.
class LocalCopies {
public:
    enum class Change : std::uint8_t { added, updated, unchanged };

    LocalCopies(const fs::path& folder, const OutputOwner& owner);

    /// `name` is from the folder. Nothing is replaced before `commit`. Both throw a Failure.
    Change stage(const fs::path& name, std::string_view bytes);
    void commit(Diagnostics& diagnostics);

private:
    OutputFiles files_;
    Checksums checksums_;
    OutputRecord record_;
    std::vector<fs::path> to_keep_;
};

} // namespace playproof::app

#pragma once

// Output that is in no record: release 0.1.0 kept none, and a user may delete it. A kit is known
// by its manifest, an export by its index, and replays and balance reports by what they hold.

#include "base/place.hpp"
#include "base/value.hpp"

#include <map>
#include <optional>

namespace playproof {

struct UnrecordedFile {
    std::optional<std::string> game; ///< its name, where that can be told
    /// What the file has if it is unchanged, as far as that can be told.
    std::uint32_t checksum = 0;
    std::string index; ///< the manifest or index that lists it, if any
};

/// Names are from the output folder.
class UnrecordedOutput {
public:
    using Listing = std::map<std::string, std::uint32_t>;

    explicit UnrecordedOutput(fs::path folder) : folder_(std::move(folder)) {}

    std::optional<UnrecordedFile> recognise(const std::string& name);
    /// The files of a manifest or an index, with their checksums. Empty for any other file.
    const Listing& listed_in(const std::string& name) { return index_at(name).files; }
    /// What a crash left of a manifest holds nobody's work.
    bool is_cut_short_manifest(const std::string& name) const;

private:
    struct Index {
        std::optional<UnrecordedFile> itself;
        Listing files;
    };

    const Index& index_at(const std::string& name);
    std::optional<UnrecordedFile> recognise_report(const std::string& name) const;

    fs::path folder_;
    std::map<std::string, Index> indexes_;
};

/// A JSON file in an output folder. Nothing if it is missing, a link, or not JSON.
Value read_output_json(const fs::path& file);

} // namespace playproof

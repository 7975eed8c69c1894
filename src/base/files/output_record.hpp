#pragma once

// An output folder's record says which files Playproof wrote there, for which game, and with what
// checksum. It only ever answers for a name that a command asks about, so no entry in a crafted
// record can lead anywhere.

#include "base/files/output_files.hpp"
#include "base/files/unrecorded_output.hpp"
#include "base/platform.hpp"

#include <map>

namespace playproof {

constexpr std::string_view output_record_name = ".playproof-written.json";

/// Whether it is a relative path that stays below its folder.
bool is_plain_name(const fs::path& name);

/// Reads a file in pieces, and again only if it has changed.
class Checksums {
public:
    /// Nothing unless it is an ordinary file that can be read.
    std::optional<std::uint32_t> of(const fs::path& file);

private:
    std::map<fs::path, std::pair<platform::FileStamp, std::uint32_t>> known_;
};

/// What is in the place of an output file.
struct FileStanding {
    enum class Kind : std::uint8_t {
        absent,
        ours,
        changed,
        other_game,
        foreign,
        link,
        folder,
        no_folder
    };

    Kind kind = Kind::absent;
    std::string name; ///< of the file, or of what blocks the way to it
    std::string game; ///< the other game, for a message
};

class OutputRecord {
public:
    /// Throws a Failure for a record that is damaged or of a later format.
    OutputRecord(const OutputFolder& folder, Checksums& checksums);

    FileStanding standing_of(const std::string& name);
    /// The file is the owner's with this checksum, or with the one that it has now.
    void allow(const std::string& name, std::uint32_t checksum);
    /// The file is the owner's with this checksum alone.
    void enter(const std::string& name, std::uint32_t checksum);
    void forget(const std::string& name) { entries_.erase(name); }
    std::string text() const;

private:
    struct Writer {
        std::string name;
        std::string path; ///< of its game file from the folder, escaped as in a URL
    };
    struct Entry {
        std::size_t writer = 0; ///< 0 is the owner
        std::vector<std::uint32_t> checksums;
    };

    void read(const fs::path& file);
    fs::path file_of(const Writer& writer) const;
    bool is_owner(const Writer& writer);
    bool matches(const std::string& name);
    bool was_rewritten_unrecorded(const std::string& index);
    FileStanding written_by(const std::string& name, std::size_t writer) const;
    FileStanding standing_of_file(const std::string& name);

    const OutputFolder& folder_;
    Checksums& checksums_;
    fs::path real_folder_;
    std::vector<Writer> writers_;
    std::map<std::string, Entry> entries_;
    UnrecordedOutput unrecorded_;
};

} // namespace playproof

#pragma once

#include "base/files/output_files.hpp"
#include "kit/print_list.hpp"

#include <map>
#include <mutex>

namespace playproof::exports {

/// The files of one export, and its index. Nothing appears until `commit`.
class ExportFolder {
public:
    /// It is the folder `name` inside `output`.
    ExportFolder(const OutputFolder& output, std::string_view name);

    const fs::path& folder() const { return folder_; }
    /// `name` is below the folder. Any thread may call it.
    void add(const std::string& name, std::string_view bytes);
    /// A line of the index: the card, and these keys, which say where it is.
    void list(const kit::PrintEntry& entry, const Value::Map& where);
    /// A further key of index.json.
    void describe(std::string key, Value value);
    /// Writes everything with index.json and index.csv, and removes what an earlier export wrote
    /// and nobody has changed since. Returns the index.
    Value commit(std::string_view target, std::string_view game, Diagnostics& diagnostics);

private:
    fs::path folder_;
    OutputFiles files_;
    std::mutex lock_;
    std::map<std::string, std::uint32_t> checksums_;
    Value::List cards_;
    Value::Map further_;
};

/// Safe on any disk, and distinct for distinct ids.
std::string file_stem(const std::string& id);
/// For each entry, its `file_stem`. Further entries of one card are numbered: "purse", "purse.2".
std::vector<std::string> file_stems(const kit::PrintList& entries);

} // namespace playproof::exports

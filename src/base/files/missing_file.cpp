#include "base/files/outside_files.hpp"
#include "base/files/read_file.hpp"
#include "base/files/typed_path.hpp"
#include "base/name_index.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace playproof {
namespace {

struct FolderListing {
    NameIndex names;
    std::multimap<std::string, std::string> by_folded_name;
};

/// Null if there is no such folder. It is kept while the folder is unchanged, since a deck may
/// misname a file in it for every card.
std::shared_ptr<const FolderListing> files_in(const fs::path& folder) {
    static std::mutex lock;
    static std::map<fs::path, std::pair<platform::FileStamp, std::shared_ptr<FolderListing>>>
        listings;
    const platform::FileStamp now = platform::stamp_of(folder);
    const std::scoped_lock locked(lock);
    auto& [stamp, listing] = listings[folder];
    if (listing && stamp == now) return listing;
    std::error_code error;
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder, error)) {
        names.push_back(entry.path().filename().string());
    }
    if (error) return nullptr;
    std::ranges::sort(names);
    stamp = now;
    std::multimap<std::string, std::string> folded;
    for (const std::string& name : names) folded.emplace(folded_name(name), name);
    return listing = std::make_shared<FolderListing>(
               FolderListing{NameIndex(std::move(names)), std::move(folded)});
}

} // namespace

std::string name_on_disk(const fs::path& folder, const std::string& name) {
    const auto files = files_in(folder);
    const std::string folded = folded_name(name);
    if (!files || files->by_folded_name.count(folded) != 1) return name;
    return files->by_folded_name.find(folded)->second;
}

std::string missing_file_hint(const fs::path& path) {
    if (const std::string drive = drive_of(path); !drive.empty()) {
        return fmt::format("this computer has no drive {}, so put the file in the game's folder "
                           "and write only \"{}\"",
                           drive, path.filename().string());
    }
    if (path.native().find_first_of("\b\f\n\r\t") != std::string::npos) {
        return R"(in "double quotes", a backslash before b, f, n, r or t is an escape; use / in )"
               "paths, or 'single quotes'";
    }
    if (is_out_of_bounds(path)) return "with --confine, only files in the game's folder are read";
    const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
    const auto files = files_in(folder);
    if (!files) return fmt::format("there is no folder \"{}\"", folder.string());
    const std::string name = path.filename().string();
    std::vector<std::string> twins;
    for (auto [twin, end] = files->by_folded_name.equal_range(folded_name(name)); twin != end;
         ++twin)
        twins.push_back('"' + twin->second + '"');
    if (twins.size() > 1) {
        return fmt::format(
            "{} differ only in case, and are one file on Windows and macOS; rename one",
            listed(twins, "and"));
    }
    if (const auto close = nearest(name, files->names.candidates(name))) {
        return fmt::format("did you mean \"{}\"?", *close);
    }
    return "check the name; a path written in a file starts from that file's folder";
}

} // namespace playproof

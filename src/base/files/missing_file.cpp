#include "base/files/outside_files.hpp"
#include "base/files/read_file.hpp"
#include "base/name_index.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace playproof {
namespace {

/// Null if there is no such folder. It is kept while the folder is unchanged, since a deck may
/// misname a file in it for every card.
std::shared_ptr<const NameIndex> files_in(const fs::path& folder) {
    static std::mutex lock;
    static std::map<fs::path, std::pair<platform::FileStamp, std::shared_ptr<NameIndex>>> listings;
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
    return listing = std::make_shared<NameIndex>(std::move(names));
}

} // namespace

std::string missing_file_hint(const fs::path& path) {
    if (is_out_of_bounds(path)) return "with --confine, only files in the game's folder are read";
    const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
    const auto files = files_in(folder);
    if (!files) return fmt::format("there is no folder \"{}\"", folder.string());
    const std::string name = path.filename().string();
    if (const auto close = nearest(name, files->candidates(name))) {
        return fmt::format("did you mean \"{}\"?", *close);
    }
    return "check the name; a path written in a file starts from that file's folder";
}

} // namespace playproof

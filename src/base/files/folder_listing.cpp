#include "base/files/folder_listing.hpp"

#include "base/files/typed_path.hpp"
#include "base/platform.hpp"

#include <algorithm>
#include <mutex>

namespace playproof {

std::vector<std::string> FolderListing::spellings_of(const std::string& name) const {
    std::vector<std::string> found;
    for (auto [at, end] = by_folded_name.equal_range(folded_name(name)); at != end; ++at)
        found.push_back(at->second);
    return found;
}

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

} // namespace playproof

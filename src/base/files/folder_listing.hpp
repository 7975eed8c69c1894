#pragma once

#include "base/name_index.hpp"
#include "base/place.hpp"

#include <map>

namespace playproof {

/// The names in a folder, for finding one that was typed a little differently.
struct FolderListing {
    NameIndex names;
    std::multimap<std::string, std::string> by_folded_name;

    /// Those that are this name but for their case, or for how their accents are stored.
    std::vector<std::string> spellings_of(const std::string& name) const;
};

/// Null if there is no such folder. It is kept while the folder is unchanged, since a deck may
/// misname a file in it for every card.
std::shared_ptr<const FolderListing> files_in(const fs::path& folder);

} // namespace playproof

#pragma once

#include "base/place.hpp"
#include "base/platform.hpp"

#include <map>

namespace playproof::serve {

/// Notices changes by looking at the files again. Unlike kernel notifications, that works however
/// an editor saves (in place, by renaming, by deleting first) and on network disks too.
class FileWatch {
public:
    /// Adds files and folders, which need not exist. One that was modified after `read_at` counts
    /// as changed, since its reader may have missed that.
    void add(const std::vector<fs::path>& paths, fs::file_time_type read_at);
    /// Whether anything differs from the last look.
    bool look();

private:
    std::map<fs::path, platform::FileStamp> stamps_;
};

} // namespace playproof::serve

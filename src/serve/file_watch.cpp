#include "serve/file_watch.hpp"

#include <utility>

namespace playproof::serve {

void FileWatch::add(const std::vector<fs::path>& paths, fs::file_time_type read_at) {
    // A file's time comes from a clock that ticks only every few milliseconds.
    constexpr auto tick = std::chrono::milliseconds(10);
    for (const fs::path& path : paths) {
        if (stamps_.contains(path)) continue;
        const auto stamp = platform::stamp_of(path);
        std::error_code error;
        const bool late = fs::last_write_time(path, error) > read_at - tick && !error;
        stamps_[path] = late ? platform::FileStamp{} : stamp;
    }
}

bool FileWatch::look() {
    bool changed = false;
    for (auto& [path, stamp] : stamps_) {
        const auto now = platform::stamp_of(path);
        changed |= std::exchange(stamp, now) != now;
    }
    return changed;
}

} // namespace playproof::serve

#include "app/live/file_watch.hpp"

#include <sys/stat.h>

#include <utility>

namespace playproof::app {

FileWatch::Stamp FileWatch::stamp_of(const fs::path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return {};
    // The change time, because a copy or a checkout can leave the modification time as it was.
    return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
            status.st_ctim.tv_nsec};
}

void FileWatch::add(const std::vector<fs::path>& paths, fs::file_time_type read_at) {
    // A file's time comes from a clock that ticks only every few milliseconds.
    constexpr auto tick = std::chrono::milliseconds(10);
    for (const fs::path& path : paths) {
        if (stamps_.contains(path)) continue;
        const Stamp stamp = stamp_of(path);
        std::error_code error;
        const bool late = fs::last_write_time(path, error) > read_at - tick && !error;
        stamps_[path] = late ? Stamp{} : stamp;
    }
}

bool FileWatch::look() {
    bool changed = false;
    for (auto& [path, stamp] : stamps_) {
        const Stamp now = stamp_of(path);
        changed |= std::exchange(stamp, now) != now;
    }
    return changed;
}

} // namespace playproof::app

#include "base/output_files.hpp"

#include "base/deflate.hpp"
#include "base/diagnostic.hpp"
#include "base/owned.hpp"
#include "base/platform.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <set>

namespace playproof {
namespace {

/// The hidden files of the whole process, for the clean-up after Ctrl-C.
struct Unfinished {
    std::mutex lock;
    std::set<fs::path> paths;
};

Unfinished& unfinished() {
    static Unfinished files;
    return files;
}

[[noreturn]] void cannot_write(const fs::path& target, std::error_code error) {
    const bool full = error == std::errc::no_space_on_device || error == std::errc::file_too_large;
    throw Failure(Code::cannot_write,
                  fmt::format("cannot write \"{}\": {}", target.string(), error.message()), {},
                  full ? "free some space, or choose another disk with -o"
                       : "choose a folder that you can write to with -o");
}

std::error_code last_error() { return {errno, std::generic_category()}; }

std::FILE* create_hidden(const fs::path& hidden) {
    const std::scoped_lock lock(unfinished().lock);
    unfinished().paths.insert(hidden);
    return std::fopen(hidden.c_str(), "wb");
}

} // namespace

OutputFiles::~OutputFiles() {
    const std::scoped_lock lock(unfinished().lock);
    for (const Staged& file : staged_) {
        std::error_code ignored;
        fs::remove(file.hidden, ignored);
        unfinished().paths.erase(file.hidden);
    }
}

void OutputFiles::write(const fs::path& target, std::string_view bytes) {
    stream(target, [&](const ByteSink& sink) { sink(bytes); });
}

std::uint32_t OutputFiles::stream(const fs::path& target,
                                  const std::function<void(const ByteSink&)>& produce) {
    static std::atomic<unsigned> serial = 0;
    std::error_code error;
    if (target.has_parent_path()) fs::create_directories(target.parent_path(), error);
    if (error) cannot_write(target, error);
    if (fs::is_directory(target, error)) {
        cannot_write(target, std::make_error_code(std::errc::is_a_directory));
    }
    const fs::path hidden = target.parent_path() /
                            fmt::format(".playproof-{}-{}.part", platform::process_id(), serial++);
    {
        const std::scoped_lock lock(lock_);
        staged_.push_back({hidden, target});
    }
    Owned<std::FILE, std::fclose> file(create_hidden(hidden));
    if (!file) cannot_write(target, last_error());
    std::uint32_t checksum = 0;
    produce([&](std::string_view bytes) {
        if (bytes.empty()) return;
        checksum = crc32_of(bytes, checksum);
        if (std::fwrite(bytes.data(), bytes.size(), 1, file.get()) != 1)
            cannot_write(target, last_error());
    });
    if (std::fclose(file.release()) != 0) cannot_write(target, last_error());
    return checksum;
}

void OutputFiles::remove(const fs::path& target) {
    const std::scoped_lock lock(lock_);
    stale_.push_back(target);
}

void OutputFiles::commit() {
    // Holding the process's lock makes Ctrl-C wait until the set is complete.
    const std::scoped_lock lock(lock_, unfinished().lock);
    std::error_code error;
    std::set<fs::path> written;
    for (const Staged& file : staged_) {
        fs::rename(file.hidden, file.target, error);
        if (error) cannot_write(file.target, error);
        unfinished().paths.erase(file.hidden);
        written.insert(file.target.lexically_normal());
    }
    staged_.clear();
    for (const fs::path& path : stale_) {
        if (!written.contains(path.lexically_normal())) fs::remove(path, error);
        if (error) cannot_write(path, error);
    }
    stale_.clear();
}

void write_atomically(const fs::path& target, std::string_view bytes) {
    OutputFiles files;
    files.write(target, bytes);
    files.commit();
}

void abandon_output_files() {
    unfinished().lock.lock();
    for (const fs::path& path : unfinished().paths) {
        std::error_code ignored;
        fs::remove(path, ignored);
    }
}

} // namespace playproof

#include "base/files/hidden_files.hpp"

#include "base/platform.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <map>

namespace playproof {
namespace {

constexpr std::string_view hidden_start = ".playproof-";
constexpr std::string_view hidden_end = ".part";

/// The process that a hidden file is named after. Nothing for any other name.
std::optional<std::int64_t> process_in(std::string_view name) {
    if (!name.starts_with(hidden_start) || !name.ends_with(hidden_end)) return std::nullopt;
    name.remove_prefix(hidden_start.size());
    name.remove_suffix(hidden_end.size());
    const std::vector<std::string> numbers = split(name, '-');
    if (numbers.size() != 2 || !parse_whole(numbers[1])) return std::nullopt;
    return parse_whole(numbers[0]);
}

std::map<std::int64_t, std::vector<fs::path>> hidden_files_by_process(const fs::path& top) {
    // The nearest folders come first, and -o may name a home folder with a million more.
    constexpr std::size_t most_folders = 2'000;
    std::map<std::int64_t, std::vector<fs::path>> found;
    std::vector<fs::path> folders{top};
    for (std::size_t next = 0; next < std::min(folders.size(), most_folders); ++next) {
        std::error_code error;
        for (fs::directory_iterator entry(folders[next], error), end; !error && entry != end;
             entry.increment(error)) {
            std::error_code ignored;
            if (entry->is_symlink(ignored)) continue;
            if (entry->is_directory(ignored)) {
                folders.push_back(entry->path());
            } else if (const auto process = process_in(entry->path().filename().string())) {
                if (entry->is_regular_file(ignored)) found[*process].push_back(entry->path());
            }
        }
    }
    return found;
}

} // namespace

HiddenFiles& hidden_files() {
    static HiddenFiles files;
    return files;
}

std::FILE* create_hidden_file(const fs::path& folder, fs::path& path) {
    static unsigned serial = 0;
    const std::scoped_lock lock(hidden_files().lock);
    std::FILE* file = nullptr;
    do {
        path = folder /
               fmt::format("{}{}-{}{}", hidden_start, platform::process_id(), serial++, hidden_end);
        // With "x", a file or a link that has this name already is never opened.
        file = std::fopen(path.c_str(), "wbx");
    } while (!file && errno == EEXIST);
    if (file) hidden_files().paths.insert(path);
    return file;
}

void clear_leftovers(const fs::path& folder) {
    for (const auto& [process, paths] : hidden_files_by_process(folder)) {
        const std::scoped_lock lock(hidden_files().lock);
        // In a container, every run may have the same process number.
        const bool is_alive = process == platform::process_id() ? !hidden_files().paths.empty()
                                                                : platform::is_running(process);
        if (is_alive || std::ranges::any_of(paths, platform::is_locked)) continue;
        std::error_code ignored;
        for (const fs::path& path : paths) fs::remove(path, ignored);
    }
}

} // namespace playproof

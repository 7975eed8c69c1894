#include "base/files/folder_listing.hpp"
#include "base/files/outside_files.hpp"
#include "base/files/read_file.hpp"
#include "base/files/typed_path.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

namespace playproof {
namespace {

fs::path folder_of(const fs::path& path) {
    return path.has_parent_path() ? path.parent_path() : ".";
}

/// Empty unless the path, or a folder on it, could mean either of two.
std::string twins_hint(fs::path path) {
    while (!files_in(folder_of(path)) && path.parent_path().has_relative_path())
        path = path.parent_path();
    const auto files = files_in(folder_of(path));
    if (!files || is_out_of_bounds(path)) return {};
    std::vector<std::string> twins = files->spellings_of(path.filename().string());
    if (twins.size() < 2) return {};
    for (std::string& twin : twins) twin = '"' + twin + '"';
    return fmt::format("{} differ only in case, and are one file on Windows and macOS; rename one",
                       listed(twins, "and"));
}

} // namespace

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
    if (const std::string& text = path.native(); text.find(':') == 1 && !path.has_parent_path())
        return "a shell drops backslashes, so put a Windows path in 'single quotes'";
    if (std::string hint = twins_hint(path); !hint.empty()) return hint;
    const auto files = files_in(folder_of(path));
    if (!files) return fmt::format("there is no folder \"{}\"", folder_of(path).string());
    const std::string name = path.filename().string();
    if (const auto close = nearest(name, files->names.candidates(name))) {
        return fmt::format("did you mean \"{}\"?", *close);
    }
    return "check the name; a path written in a file starts from that file's folder";
}

} // namespace playproof

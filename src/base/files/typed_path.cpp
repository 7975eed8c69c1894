#include "base/files/typed_path.hpp"

#include "base/files/folder_listing.hpp"
#include "base/files/outside_files.hpp"
#include "base/files/read_file.hpp"
#include "base/owned.hpp"
#include "base/text.hpp"

#include <glib.h>

#include <cstdlib>

namespace playproof {
namespace {

bool is_there(const fs::path& path) {
    std::error_code error;
    return fs::exists(path, error);
}

/// The short form reads better, but ".." after a linked folder leads somewhere else.
fs::path tidied(const fs::path& path) {
    fs::path tidy = path.lexically_normal();
    if (path.native().find("..") == std::string::npos) return tidy;
    std::error_code error;
    return is_there(path) && !fs::equivalent(path, tidy, error) ? path : tidy;
}

/// Where WSL has a path that Windows gave in full. Empty for any other path.
fs::path from_windows(const std::string& path) {
    for (const std::string_view host : {"//wsl$/", "//wsl.localhost/"}) {
        if (!lower(path).starts_with(host)) continue;
        const std::size_t after_distribution = path.find('/', host.size());
        return after_distribution == std::string::npos ? "/" : path.substr(after_distribution);
    }
    if (drive_of(path).empty()) return {};
    const char* chosen = std::getenv("PLAYPROOF_DRIVES");
    const fs::path drive = fs::path(chosen ? chosen : "/mnt") / lower(path.substr(0, 1));
    return is_there(drive) ? fs::path(drive.native() + path.substr(2)) : fs::path(path);
}

fs::path in_case_on_disk(const fs::path& path) {
    if (is_there(path) || !path.has_relative_path()) return path;
    const fs::path folder = in_case_on_disk(path.parent_path());
    const fs::path listed = folder.empty() ? "." : folder;
    const auto files = is_out_of_bounds(listed) ? nullptr : files_in(listed);
    const auto spellings =
        files ? files->spellings_of(path.filename().string()) : std::vector<std::string>();
    return folder / (spellings.size() == 1 ? fs::path(spellings[0]) : path.filename());
}

} // namespace

std::string drive_of(const fs::path& path) {
    const std::string& text = path.native();
    const bool has_drive = text.size() > 2 && g_ascii_isalpha(text[0]) && text.substr(1, 2) == ":/";
    return has_drive ? text.substr(0, 2) : "";
}

std::string folded_name(const std::string& name) {
    if (is_ascii(name)) return lower(name);
    const Owned<gchar, g_free> composed(g_utf8_normalize(name.c_str(), -1, G_NORMALIZE_NFC));
    return composed ? lower(composed.get()) : name;
}

bool ignores_case(const fs::path& file) {
    const Owned<gchar, g_free> capitals(g_ascii_strup(file.filename().c_str(), -1));
    return is_there(file.parent_path() / capitals.get());
}

bool is_windows_path(std::string_view typed) {
    return !from_windows(replace_all(std::string(typed), "\\", "/")).empty();
}

fs::path typed_path(std::string_view typed, const fs::path& from) {
    constexpr std::size_t longest_path = 4'096;
    const std::string slashed = replace_all(std::string(typed), "\\", "/");
    fs::path plain = tidied(from / slashed);
    if (typed.size() > longest_path || is_there(plain)) return plain;
    // Explorer's "Copy as path" adds these.
    if (typed.size() > 2 && typed.starts_with('"') && typed.find('"', 1) == typed.size() - 1)
        return typed_path(typed.substr(1, typed.size() - 2), from);
    const fs::path mounted = from_windows(slashed);
    return in_case_on_disk(mounted.empty() ? plain : tidied(mounted));
}

fs::path resolve_path(const Place& typed_at, std::string_view typed) {
    return typed_path(typed, typed_at.source ? typed_at.source->path().parent_path() : fs::path());
}

} // namespace playproof

#pragma once

// Paths as people type them, on Windows too. `resolve_path`, in read_file.hpp, is built on these.

#include "base/place.hpp"

namespace playproof {

/// The path as it is, if it exists. Else with backslashes as slashes, a Windows drive where WSL
/// mounts it, no quotes round it, and each name that is on the disk in the case that it has there.
fs::path typed_path(std::string_view typed, const fs::path& from = {});

/// Whether it starts with a drive, or with the name that Windows has for WSL's own files.
bool is_windows_path(std::string_view typed);
/// "C:" for "C:/Users/Ana"; empty if it starts with no drive.
std::string drive_of(const fs::path& path);

/// Equal for names that Windows or macOS takes for one file.
std::string folded_name(const std::string& name);
/// Whether the disk does, judged by a file on it that has small letters in its name.
bool ignores_case(const fs::path& file);

} // namespace playproof

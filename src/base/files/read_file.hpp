#pragma once

#include "base/place.hpp"

#include <optional>

namespace playproof {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;
constexpr std::size_t largest_text_file = 64 * mebibyte;

/// A regular file's bytes. Throws a Failure, placed at `named_at` if that is known. While a game
/// is open, the file counts as the game's unless it is marked `not_the_games`.
std::string read_bytes(const fs::path& path, const Place& named_at = {},
                       std::size_t limit = largest_text_file);

/// A text file as editors save it: UTF-8, UTF-16 or UTF-32, with any BOM and line ends.
/// Throws a Failure that names the first line in any other encoding.
SourcePtr read_source(const fs::path& path, const Place& named_at = {});
SourcePtr decode_source(const fs::path& path, std::string_view bytes);

std::string with_plain_line_ends(std::string text);

/// A path as typed in a file, from that file's folder: see `typed_path`.
fs::path resolve_path(const Place& typed_at, std::string_view typed);
/// What to try for a file that is not there: a near name in its folder, if there is one.
std::string missing_file_hint(const fs::path& path);

} // namespace playproof

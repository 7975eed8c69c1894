#pragma once

// A game can name any file, by "..", by an absolute path or through a link. `read_bytes` passes
// every file through here, so that those from outside the game's folder are listed or, for a game
// from a stranger, refused unread. It holds for the whole process, which has one game open at a
// time.

#include "base/place.hpp"

namespace playproof {

/// Absolute, with every link followed as far as the path exists.
fs::path real_path(const fs::path& path);
/// Whether it is the folder or is below it. Both are real paths.
bool is_within(const fs::path& path, const fs::path& folder);

/// From now on, files are read for the game in this folder.
void enter_game_folder(const fs::path& folder, bool confine);
/// Marks a file that the user or Playproof chose, which may be anywhere. Returns the path.
const fs::path& not_the_games(const fs::path& file);

/// While one lives, so is every file that this thread reads.
class NotTheGames {
public:
    NotTheGames();
    NotTheGames(const NotTheGames&) = delete;
    NotTheGames& operator=(const NotTheGames&) = delete;
    ~NotTheGames();
};

/// Whether `admit_file` would refuse it.
bool is_out_of_bounds(const fs::path& file);
/// Lists the file if it is outside the game's folder, or throws a Failure if the game is confined.
void admit_file(const fs::path& file, const Place& named_at = {});
/// The real paths of those listed since the folder was entered, sorted.
std::vector<fs::path> outside_files();

} // namespace playproof

#pragma once

#include "face/picture.hpp"
#include "game/game.hpp"

#include <map>

namespace playproof::layout {

/// Finds what a picture's path stands for: a file, a picture inside one of the game's workbooks,
/// or the local copy of an address.
class GamePictures {
public:
    explicit GamePictures(const Game& game);

    /// Throws as `read_picture` does.
    face::PicturePtr read(const fs::path& path) const;
    /// The file that it is looked for in.
    fs::path file_of(const fs::path& path) const;

private:
    void add(const std::shared_ptr<const CellExtras>& extras);

    fs::path folder_;
    std::map<std::string, std::shared_ptr<const std::string>> packed_; ///< by name
};

} // namespace playproof::layout

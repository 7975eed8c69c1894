#include "layout/compose/game_pictures.hpp"

#include "game/cell_extras.hpp"
#include "game/pictures.hpp"

#include <fmt/core.h>

namespace playproof::layout {

GamePictures::GamePictures(const Game& game) : folder_(game.folder) {
    for (const Deck& deck : (game.written ? *game.written : game).decks) {
        for (const Card& card : deck.cards) {
            for (const Field& field : card.fields) add(field.extras);
            add(card.layout.extras);
            if (card.back) add(card.back->extras);
        }
    }
}

void GamePictures::add(const std::shared_ptr<const CellExtras>& extras) {
    if (!extras || !extras->picture) return;
    packed_.try_emplace(extras->picture->name, extras->picture, &extras->picture->bytes);
}

face::PicturePtr GamePictures::read(const fs::path& path) const {
    if (const auto packed = packed_.find(path.filename().string()); packed != packed_.end())
        return face::read_packed_picture(path, packed->second);
    const fs::path file = file_of(path);
    if (std::error_code ignored; is_address(path.native()) && !fs::exists(file, ignored)) {
        throw Failure(Code::missing_image,
                      fmt::format("the picture at {} has not been downloaded", path.string()), {},
                      "run `playproof pull` on this game; no other command uses the network");
    }
    return face::read_picture(file);
}

fs::path GamePictures::file_of(const fs::path& path) const {
    if (!is_address(path.native())) return path;
    return (folder_ / pulled_picture(path.native())).lexically_normal();
}

} // namespace playproof::layout

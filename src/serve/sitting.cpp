#include "serve/sitting.hpp"

namespace playproof::serve {

Value sitting_of(play::InteractiveGame& game, Preview& preview, const Viewer& viewer) {
    const table::Seat seat = viewer.seat.value();
    std::vector<std::string> players;
    for (int each = 0; each < game.match().players(); ++each) {
        players.push_back(game.player_name(table::id<table::Seat>(each)));
    }
    Viewer knowing = viewer;
    knowing.scores = game.scores(seat);
    Value scene = table_scene(preview, game.match(), knowing, game.log(seat), players);
    return scene.set("version", game.version()).set("can_undo", game.can_undo());
}

} // namespace playproof::serve

#include "serve/sitting.hpp"

#include "serve/scene_pictures.hpp"
#include "serve/table_scene.hpp"

namespace playproof::serve {

Value sitting_of(play::InteractiveGame& game, Preview& preview, const Viewer& viewer) {
    const rules::Match& match = game.match();
    const std::optional<table::Seat> seat = viewer.seat;
    const bool is_to_move = !match.over() && match.decision().seat == seat;
    const bool hands_over = viewer.shared_screen && !match.over() && !is_to_move &&
                            game.is_person(match.decision().seat);
    const play::Story& story = game.story(hands_over ? std::nullopt : viewer.seat);
    Value scene = table_scene(
        preview, game.names(viewer.language),
        {match, story, game.scores(story.viewer()), is_to_move ? game.placing() : std::nullopt});
    scene.set("seat", seat_number(seat)).set("hand_over", hands_over);
    // The others do not learn even who makes a secret choice.
    if (!match.over() && match.decision().secret && !is_to_move && !hands_over)
        scene.set("turn", 0);
    // Undoing now would show the last player's hand to whoever holds the screen.
    scene.set("version", game.version()).set("can_undo", game.can_undo() && !hands_over);
    return scene;
}

} // namespace playproof::serve

#include "app/cards.hpp"

#include "game/counts.hpp"
#include "game/listing.hpp"

namespace playproof::app {

Outcome list_cards(const Project& project, Diagnostics& diagnostics) {
    const Game& game = project.game;
    check_counts(game, diagnostics);
    if (project.request.json) return {"", components_json(game, project.request.players)};
    return {components_text(game, project.request.colour)};
}

} // namespace playproof::app

#include "serve/live_game.hpp"
#include "serve/routes.hpp"

#include <array>

namespace playproof::serve {
namespace {

SeatRequest seat_request(const Parameters& given) {
    return {.game = given.subject(),
            .seat = given.whole("seat", 1, 32, 1),
            .language = given.text("lang"),
            .shared_screen = given.text("screen") == "shared"};
}

SeatRequest request_with_version(const Parameters& given) {
    SeatRequest seen = seat_request(given);
    seen.version = given.whole("version", 0, any_whole);
    return seen;
}

Value get_replay(LiveGame& game, const Parameters& given) {
    return game.open_games().step(
        game.preview(), {game.replay_file(given.text("name")), given.whole("step", 0, any_whole, 0),
                         given.whole("seat", 0, 32, 0), given.text("lang")});
}

Value post_game(LiveGame& game, const Parameters& given) {
    std::optional<std::uint64_t> seed;
    if (given.has("seed")) seed = static_cast<std::uint64_t>(given.whole("seed", 0, any_whole));
    return game.open_games().start(game.preview(), given.texts("seats"), seed, seat_request(given));
}

Value get_game(LiveGame& game, const Parameters& given) {
    return game.open_games().look(seat_request(given));
}

Value post_move(LiveGame& game, const Parameters& given) {
    return game.open_games().move(request_with_version(given), given.whole("option", 0, any_whole));
}

Value post_undo(LiveGame& game, const Parameters& given) {
    return game.open_games().undo(request_with_version(given));
}

Value post_hint(LiveGame& game, const Parameters& given) {
    return game.open_games().hint(request_with_version(given));
}

Value post_save(LiveGame& game, const Parameters& given) {
    Value saved = game.open_games().save(seat_request(given));
    game.announce();
    return saved;
}

Value post_leave(LiveGame& game, const Parameters& given) {
    return game.open_games().leave(seat_request(given));
}

constexpr auto play_routes = std::to_array<Route<LiveGame>>({
    {"GET", "/api/replay", get_replay},
    {"POST", "/api/games", post_game},
    {"GET", "/api/games/*", get_game},
    {"POST", "/api/games/*/move", post_move},
    {"POST", "/api/games/*/undo", post_undo},
    {"POST", "/api/games/*/hint", post_hint},
    {"POST", "/api/games/*/save", post_save},
    {"POST", "/api/games/*/leave", post_leave},
});

} // namespace

std::optional<Reply> answer_about_play(LiveGame& game, const Call& call) {
    return follow_routes(play_routes, game, call);
}

} // namespace playproof::serve

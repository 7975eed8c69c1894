#include "face/qr_code.hpp"
#include "serve/live_game.hpp"
#include "serve/playtests/summary.hpp"
#include "serve/routes.hpp"
#include "serve/sharing/guest_door.hpp"

#include <fmt/core.h>

#include <array>

namespace playproof::serve {
namespace {

std::shared_ptr<OpenGame> game_named(LiveGame& live, const Parameters& given) {
    return live.open_games().find(given.subject());
}

SeatRequest seat_request(const Parameters& given) {
    return {.seat = static_cast<int>(given.whole("seat", 0, 32, 1)),
            .language = given.text("lang"),
            .shared_screen = given.text("screen") == "shared"};
}

SeatRequest request_with_version(const Parameters& given) {
    SeatRequest seen = seat_request(given);
    seen.version = given.whole("version", 0, any_whole);
    return seen;
}

Value designers_sitting(LiveGame& live, const OpenGame& game, Value sitting) {
    sitting.set("id", game.id()).set("has_guests", game.has_guests());
    sitting.set("outdated", live.open_games().latest() != game.preview());
    return sitting;
}

Value get_replay(LiveGame& live, const Parameters& given) {
    const std::shared_ptr<Preview> preview = live.preview();
    const std::string name = given.text("name");
    ReplayMoment moment{.step = given.whole("step", 0, any_whole, 0),
                        .seat = given.whole("seat", 0, 32, 0),
                        .language = given.text("lang")};
    if (!name.starts_with("playtests/")) {
        moment.file = live.replay_file(name);
        return live.replays().step(preview, moment);
    }
    moment.file = playtest_file(preview->project(), name);
    const PlaytestRecord record = read_playtest(moment.file);
    for (const Participant& each : record.seats) moment.sitters.push_back({each.name, each.player});
    Value scene = live.replays().step(preview, moment);
    Value notices = scene["notices"];
    for (const FlaggedMoment& flag : record.flags) {
        if (scene["step"] != Value(flag.move)) continue;
        const std::string who =
            flag.seat == 0 ? "The host"
                           : scene["seats"][static_cast<std::size_t>(flag.seat - 1)]["name"].text();
        notices.push(who + " flagged this moment" + (flag.text.empty() ? "." : ": " + flag.text));
    }
    return scene.set("notices", std::move(notices));
}

Value post_game(LiveGame& live, const Parameters& given) {
    const std::shared_ptr<Preview> preview = live.preview();
    NewGame plan;
    if (preview->project().game.translation(given.text("lang"))) plan.language = given.text("lang");
    if (given.has("seed"))
        plan.seed = static_cast<std::uint64_t>(given.whole("seed", 0, any_whole));
    const std::vector<std::string> players = given.texts("seats");
    const std::vector<Stored> names =
        given.has("names") ? given["names"].items() : std::vector<Stored>();
    if (names.size() > players.size()) given["names"].reject("at most one name for each seat");
    for (const std::string& player : players) {
        const std::size_t seat = plan.seats.size();
        plan.seats.push_back({.player = player == "guest" ? "human" : player,
                              .name = seat < names.size() ? player_name(names[seat]) : "",
                              .is_guest = player == "guest"});
    }
    SeatRequest request = seat_request(given);
    const auto first_here = std::ranges::find(players, "human");
    request.seat =
        first_here == players.end() ? 0 : static_cast<int>(first_here - players.begin()) + 1;
    // Whoever filled in the form may not be the first to play.
    if (request.shared_screen && std::ranges::count(players, "human") > 1) request.seat = 0;
    const std::shared_ptr<OpenGame> game = live.open_games().start(preview, plan);
    return designers_sitting(live, *game, game->look(request));
}

Value get_game(LiveGame& live, const Parameters& given) {
    const auto game = game_named(live, given);
    return designers_sitting(live, *game,
                             game->look_after(seat_request(given),
                                              given.whole("after", -1, any_whole, -1),
                                              given.call().has_gone));
}

Value post_move(LiveGame& live, const Parameters& given) {
    const auto game = game_named(live, given);
    return designers_sitting(
        live, *game, game->move(request_with_version(given), given.whole("option", 0, any_whole)));
}

Value post_undo(LiveGame& live, const Parameters& given) {
    const auto game = game_named(live, given);
    return designers_sitting(live, *game, game->undo(request_with_version(given)));
}

Value post_hint(LiveGame& live, const Parameters& given) {
    return Value().set("option", game_named(live, given)->hint(request_with_version(given)));
}

Value post_save(LiveGame& live, const Parameters& given) {
    const fs::path file = game_named(live, given)->save(seat_request(given));
    live.announce();
    return Value().set("file", file.string());
}

Value post_leave(LiveGame& live, const Parameters& given) {
    live.open_games().end(given.subject());
    return Value::Map{};
}

Value post_flag(LiveGame& live, const Parameters& given) {
    game_named(live, given)->flag(request_with_version(given), player_text(given["text"]));
    return Value::Map{};
}

Value get_feedback(LiveGame& live, const Parameters& given) {
    return game_named(live, given)->feedback(seat_request(given));
}

Value post_answer(LiveGame& live, const Parameters& given) {
    game_named(live, given)->answer(seat_request(given), GivenAnswer::of(given));
    return Value::Map{};
}

Value post_new_link(LiveGame& live, const Parameters& given) {
    game_named(live, given)->renew_secret(seat_request(given).seat);
    return Value::Map{};
}

Value get_tables(LiveGame& live, const Parameters& /*given*/) {
    const std::string address = live.open_games().guests_address();
    Value::List tables = live.open_games().shared_tables();
    for (Value& table : tables) {
        Value::List seats = table["seats"].list();
        for (Value& seat : seats) {
            if (seat["secret"].is_text())
                seat.set("link", link_to_seat(address, seat["secret"].text()));
        }
        table.set("seats", std::move(seats));
    }
    return Value::Map{{"address", address.empty() ? Value() : address}, {"tables", tables}};
}

/// As SVG path data, with a unit for each square.
Value get_qr_code(LiveGame& /*live*/, const Parameters& given) {
    const face::QrSquares squares = face::qr_squares(given.text("text"));
    std::string path;
    squares.dark.for_each_step([&](face::Path::Verb verb, std::span<const Point> points) {
        if (points.empty()) return;
        path += fmt::format("{}{:.0f} {:.0f}", verb == face::Path::Verb::move ? 'M' : 'L',
                            points.back().x.pt(), points.back().y.pt());
    });
    return Value::Map{{"width", squares.width}, {"path", path}};
}

Value get_playtests(LiveGame& live, const Parameters& /*given*/) {
    return playtests_summary(*live.preview());
}

Value get_playtests_bots(LiveGame& live, const Parameters& given) {
    return bots_beside(live.preview()->project(), given.text("name"));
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
    {"POST", "/api/games/*/flag", post_flag},
    {"GET", "/api/games/*/feedback", get_feedback},
    {"POST", "/api/games/*/answer", post_answer},
    {"POST", "/api/games/*/link", post_new_link},
    {"GET", "/api/tables", get_tables},
    {"GET", "/api/qr-code", get_qr_code},
    {"GET", "/api/playtests", get_playtests},
    {"GET", "/api/playtests/bots", get_playtests_bots},
});

} // namespace

std::optional<Reply> answer_about_play(LiveGame& game, const Call& call) {
    return follow_routes(play_routes, game, call);
}

} // namespace playproof::serve

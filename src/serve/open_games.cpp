#include "serve/open_games.hpp"

#include "app/models.hpp"
#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "bots/strategy_spec.hpp"
#include "game/select.hpp"
#include "play/interactive_game.hpp"
#include "serve/replay_scene.hpp"
#include "serve/sitting.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::serve {

struct OpenGames::OpenGame {
    std::string id;
    std::shared_ptr<Preview> preview;
    std::unique_ptr<play::InteractiveGame> game;

    bool holds_unsaved_play() const { return game->can_undo() && !game->match().over(); }
};

namespace {

constexpr std::size_t most_open_games = 12;
constexpr std::int64_t most_page_iterations = 20'000;

/// Of strategies, only the game's own: a request must not make the server open a file of its
/// choosing.
std::optional<bots::BotSpec> page_player(const app::Project& project, const std::string& name) {
    const Game& game = project.game;
    if (name == "human") return std::nullopt;
    if (auto strategy = bots::read_strategy_of(game, name)) return strategy;
    const bool has_iterations = name.starts_with("search:") || name.starts_with("expert:");
    const auto iterations =
        has_iterations ? parse_whole(name.substr(name.find(':') + 1)) : std::nullopt;
    std::vector<std::string> known = bots::built_in_bots();
    known.emplace_back("human");
    if (std::ranges::count(known, name) == 0 &&
        !(iterations && *iterations <= most_page_iterations)) {
        throw Failure(Code::bad_request, fmt::format("\"{}\" cannot take a seat", name), {},
                      suggest(name, known));
    }
    Diagnostics refusal;
    std::vector<bots::BotSpec> specs = bots::parse_bots(name, game, refusal);
    refusal.throw_first_error();
    app::supply_model(project, specs);
    return specs.front();
}

void require_current(const play::InteractiveGame& game, const SeatRequest& request) {
    if (request.version == game.version()) return;
    throw Failure(Code::stale_move, "the game has moved on since that was offered", {},
                  "look at the table as it is now");
}

bool same_selection(const Selection& a, const Selection& b) {
    return a.variants == b.variants && a.settings == b.settings;
}

} // namespace

OpenGames::OpenGames(PreviewCache& previews) : previews_(previews) {}

OpenGames::~OpenGames() {
    thread_.call([&] { games_.clear(); });
}

OpenGames::OpenGame& OpenGames::game_for(const SeatRequest& request) {
    const auto found = std::ranges::find(games_, request.game, &OpenGame::id);
    if (found == games_.end()) {
        throw Failure(Code::not_found, "that game is no longer open", {},
                      "if it was unfinished, it is among the saved replays");
    }
    const play::InteractiveGame& game = *found->game;
    if (request.seat < 1 || request.seat > game.match().players() ||
        !game.is_person(table::id<table::Seat>(request.seat - 1))) {
        throw Failure(Code::forbidden, fmt::format("no person sits in seat {}", request.seat), {},
                      "a bot's cards are its own");
    }
    games_.splice(games_.begin(), games_, found);
    return games_.front();
}

OpenGames::OpenGame& OpenGames::game_to_move_in(const SeatRequest& request) {
    OpenGame& open = game_for(request);
    require_current(*open.game, request);
    const rules::Match& match = open.game->match();
    if (match.over() || match.decision().seat != table::id<table::Seat>(request.seat - 1)) {
        throw Failure(Code::stale_move, fmt::format("seat {} has nothing to decide", request.seat),
                      {}, "look at the table as it is now");
    }
    return open;
}

Value OpenGames::scene_of(OpenGame& open, const SeatRequest& request) {
    const Viewer viewer{.seat = table::id<table::Seat>(request.seat - 1),
                        .language = request.language,
                        .shared_screen = request.shared_screen};
    Value scene = sitting_of(*open.game, *open.preview, viewer).set("id", open.id);
    const std::scoped_lock lock(latest_lock_);
    scene.set("outdated", latest_.lock() != open.preview);
    return scene;
}

Value OpenGames::start(const std::shared_ptr<Preview>& preview,
                       const std::vector<std::string>& seats, std::optional<std::uint64_t> seed,
                       SeatRequest request) {
    const app::Project& project = preview->project();
    play::require_playable(project.game, static_cast<int>(seats.size()));
    const auto person = std::ranges::find(seats, "human");
    if (person == seats.end()) {
        throw Failure(Code::bad_request, "no person takes a seat", {}, "give one seat to a person");
    }
    std::vector<std::optional<bots::BotSpec>> players;
    for (const std::string& name : seats) players.push_back(page_player(project, name));
    return thread_.call([&] {
        auto game = std::make_unique<play::InteractiveGame>(project, players,
                                                            seed.value_or(play::fresh_seed()));
        if (games_.size() == most_open_games) {
            if (games_.back().holds_unsaved_play()) games_.back().game->save();
            games_.pop_back();
        }
        games_.push_front({Fingerprint().add(play::fresh_seed()).hex(), preview, std::move(game)});
        request.seat = person - seats.begin() + 1;
        return scene_of(games_.front(), request);
    });
}

Value OpenGames::look(const SeatRequest& request) {
    return thread_.call([&] { return scene_of(game_for(request), request); });
}

Value OpenGames::move(const SeatRequest& request, std::int64_t option) {
    return thread_.call([&] {
        OpenGame& open = game_to_move_in(request);
        const std::size_t count = open.game->match().decision().count();
        if (option < 0 || static_cast<std::size_t>(option) >= count) {
            throw Failure(Code::bad_request, fmt::format("there is no option {}", option), {},
                          fmt::format("choose from 0 to {}", count - 1));
        }
        open.game->choose(static_cast<std::size_t>(option));
        return scene_of(open, request);
    });
}

Value OpenGames::undo(const SeatRequest& request) {
    return thread_.call([&] {
        OpenGame& open = game_for(request);
        require_current(*open.game, request);
        if (!open.game->can_undo()) {
            throw Failure(Code::stale_move, "there is no move to take back", {}, "");
        }
        open.game->undo();
        return scene_of(open, request);
    });
}

Value OpenGames::hint(const SeatRequest& request) {
    return thread_.call([&] {
        return Value::Map{{"option", game_to_move_in(request).game->hint()}};
    });
}

Value OpenGames::save(const SeatRequest& request) {
    return thread_.call([&] {
        return Value::Map{{"file", game_for(request).game->save().string()}};
    });
}

Value OpenGames::leave(const SeatRequest& request) {
    return thread_.call([&] {
        const OpenGame* leaving = &game_for(request);
        games_.remove_if([&](const OpenGame& open) { return &open == leaving; });
        return Value::Map{};
    });
}

Value OpenGames::step(const std::shared_ptr<Preview>& preview, const ReplayMoment& moment) {
    const playtest::Replay replay = playtest::read_replay(moment.file);
    const app::Project& project = preview->project();
    play::require_playable(project.game, replay.players);
    if (moment.seat > replay.players) {
        throw Failure(Code::bad_request, fmt::format("there is no seat {}", moment.seat), {}, "");
    }
    return thread_.call([&] {
        if (replayed_from_.lock() != preview ||
            !same_selection(replayed_->project().game.selection, replay.selection)) {
            Diagnostics refusal;
            Game game = select(project.game, replay.selection, refusal);
            refusal.throw_first_error();
            replayed_ = previews_.open({std::move(game), project.request, project.output});
            replayed_from_ = preview;
            replayed_scores_.clear();
        }
        const auto known =
            replayed_scores_.try_emplace(replay.players, replayed_->project().game, replay.players);
        std::optional<table::Seat> seat;
        if (moment.seat > 0) seat = table::id<table::Seat>(moment.seat - 1);
        return replay_scene(*replayed_, replay, static_cast<std::size_t>(moment.step), seat,
                            moment.language, known.first->second);
    });
}

void OpenGames::set_latest(const std::shared_ptr<Preview>& preview) {
    const std::scoped_lock lock(latest_lock_);
    latest_ = preview;
}

std::vector<fs::path> OpenGames::close() {
    return thread_.call([&] {
        std::vector<fs::path> saved;
        for (const OpenGame& open : games_) {
            if (open.holds_unsaved_play()) saved.push_back(open.game->save());
        }
        games_.clear();
        return saved;
    });
}

} // namespace playproof::serve

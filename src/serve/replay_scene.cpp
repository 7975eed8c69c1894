#include "serve/replay_scene.hpp"

#include "playtest/playback.hpp"
#include "serve/scene_pictures.hpp"
#include "serve/table_scene.hpp"

#include <fmt/core.h>

namespace playproof::serve {
namespace {

/// Tells a game up to the replay's finding, and keeps the table as it was then. The rules may play
/// on past a fault before they next ask anything.
class UpToTheFinding : public table::Listener {
public:
    UpToTheFinding(const playtest::Playback& playback, table::Viewpoint viewer)
        : story(viewer), playback_(playback) {}

    void on(const table::Event& event, const table::MatchState& match) override {
        if (at_fault) return;
        story.on(event, match);
        if (event.kind != table::Event::Kind::fault || !playback_.reproduced ||
            match.faults().size() != playback_.faults.size()) {
            return;
        }
        at_fault = {.table = match.table(),
                    .usage = match.usage(),
                    .result = match.result(),
                    .faults = match.faults(),
                    .luck = Random(0),
                    .status = table::Status::stopped,
                    .rule = match.rule()};
    }

    play::Story story;
    std::optional<table::State> at_fault;

private:
    const playtest::Playback& playback_;
};

Value notices_of(const playtest::Playback& playback) {
    Value notices = Value::List{};
    if (playback.changed) notices.push("The game has changed since this replay was saved.");
    if (playback.end == playtest::Playback::End::diverged) {
        notices.push(
            fmt::format("Move {} is no longer on offer, so it stops there.", playback.moves + 1));
    }
    return notices;
}

} // namespace

Value replay_scene(Preview& preview, const playtest::Replay& replay, std::size_t step,
                   std::optional<table::Seat> seat, const std::string& language,
                   const play::KnownScores& known, const std::vector<play::Sitter>& sitters) {
    const Game& game = preview.project().game;
    const playtest::Playback playback = playtest::play_back(game, replay);
    step = std::min(step, playback.moves);

    UpToTheFinding told(playback, seat);
    rules::Match match(game, replay.players);
    playtest::TapedChance chance(replay.tape, match);
    match.add_listener(told);
    match.start(replay.seed);
    const auto saved = [&](std::size_t move) {
        return playtest::saved_choice(match, replay, move, playback.changed).value();
    };
    for (std::size_t move = 0; move < step; ++move) match.choose(saved(move));

    const play::Names names(match.catalogue(), language, sitters);
    Value scene =
        told.at_fault
            ? table_scene(preview, names,
                          {table::MatchState(match.catalogue(), *told.at_fault), told.story})
            : table_scene(preview, names,
                          {match, told.story, known.of(match, seat), play::placing_of(match)});
    const bool shows_choice = step < playback.moves && scene["decision"].is_map();
    scene.set("seat", seat_number(seat)).set("chosen", shows_choice ? saved(step) : Value());
    scene.set("step", step).set("steps", playback.moves).set("notices", notices_of(playback));
    return scene;
}

} // namespace playproof::serve

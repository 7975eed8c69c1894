#include "serve/replay_viewer.hpp"

#include "game/select.hpp"
#include "play/interactive_game.hpp"
#include "serve/replay_scene.hpp"

#include <fmt/core.h>

namespace playproof::serve {
namespace {

bool has_selection(const Preview& preview, const Selection& selection) {
    const Selection& own = preview.project().game.selection;
    return own.variants == selection.variants && own.settings == selection.settings;
}

} // namespace

Value ReplayViewer::step(const std::shared_ptr<Preview>& preview, const ReplayMoment& moment) {
    const playtest::Replay replay = playtest::read_replay(moment.file);
    play::require_playable(preview->project().game, replay.players);
    if (moment.seat > replay.players) {
        throw Failure(Code::bad_request, fmt::format("there is no seat {}", moment.seat), {}, "");
    }
    std::optional<table::Seat> seat;
    if (moment.seat > 0) seat = table::id<table::Seat>(moment.seat - 1);
    return thread_.call([&] {
        if (replayed_from_.lock() != preview || !has_selection(*replayed_, replay.selection)) {
            replayed_ = with_selection(previews_, preview, replay.selection);
            replayed_from_ = preview;
            scores_.clear();
        }
        const auto known =
            scores_.try_emplace(replay.players, replayed_->project().game, replay.players);
        return replay_scene(*replayed_, replay, static_cast<std::size_t>(moment.step), seat,
                            moment.language, known.first->second, moment.sitters);
    });
}

std::shared_ptr<Preview> with_selection(PreviewCache& previews,
                                        const std::shared_ptr<Preview>& preview,
                                        const Selection& selection) {
    if (has_selection(*preview, selection)) return preview;
    const app::Project& project = preview->project();
    Diagnostics refusal;
    Game game = select(project.game, selection, refusal);
    refusal.throw_first_error();
    return previews.open({std::move(game), project.request, project.output});
}

} // namespace playproof::serve

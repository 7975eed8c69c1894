#pragma once

#include "play/known_scores.hpp"
#include "serve/preview.hpp"

#include <list>
#include <map>

namespace playproof::serve {

/// Who asks about a game in play, and what they last saw of it.
struct SeatRequest {
    std::string game;
    std::int64_t seat = 1; ///< from 1
    std::string language;
    std::int64_t version = 0;
    bool shared_screen = false;
};

struct ReplayMoment {
    fs::path file;
    std::int64_t step = 0;
    std::int64_t seat = 0; ///< from 1; 0 sees everything
    std::string language;
};

/// The games being played on the page, and the replay being stepped through. Any thread may call
/// it. A request that does not suit throws a Failure and changes nothing.
class OpenGames {
public:
    explicit OpenGames(PreviewCache& previews);
    ~OpenGames();

    /// Each of `seats` is "human" or a built-in bot.
    Value start(const std::shared_ptr<Preview>& preview, const std::vector<std::string>& seats,
                std::optional<std::uint64_t> seed, SeatRequest request);
    Value look(const SeatRequest& request);
    Value move(const SeatRequest& request, std::int64_t option);
    Value undo(const SeatRequest& request);
    Value hint(const SeatRequest& request);
    Value save(const SeatRequest& request);
    Value leave(const SeatRequest& request);
    Value step(const std::shared_ptr<Preview>& preview, const ReplayMoment& moment);

    /// Games that began under any other preview say so.
    void set_latest(const std::shared_ptr<Preview>& preview);
    /// Saves every unfinished game that has a move in it.
    std::vector<fs::path> close();

private:
    struct OpenGame;

    OpenGame& game_for(const SeatRequest& request);
    OpenGame& game_to_move_in(const SeatRequest& request);
    Value scene_of(OpenGame& open, const SeatRequest& request);

    PreviewCache& previews_;
    std::list<OpenGame> games_; ///< the latest used first
    std::mutex latest_lock_;
    std::weak_ptr<Preview> latest_;
    /// The replay's own variants and options, over the preview `replayed_from_`.
    std::shared_ptr<Preview> replayed_;
    std::weak_ptr<Preview> replayed_from_;
    std::map<int, play::KnownScores> replayed_scores_; ///< by player count
    SerialThread thread_;
};

} // namespace playproof::serve

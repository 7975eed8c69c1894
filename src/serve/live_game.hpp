#pragma once

#include "serve/call.hpp"
#include "serve/editing/edit_history.hpp"
#include "serve/file_watch.hpp"
#include "serve/open_games.hpp"
#include "serve/replay_viewer.hpp"

namespace playproof::serve {

/// A game that follows its files: each save is read, shown and quickly checked. A save that cannot
/// be read leaves the last good preview in place. Any thread may call it.
class LiveGame {
public:
    explicit LiveGame(app::Request request);
    ~LiveGame();

    /// What the page shows besides cards. While the revision is `after`, it waits a while for more.
    Value state(std::int64_t after, const HasGone& has_gone);
    /// Throws a Failure until the game has been read once.
    std::shared_ptr<Preview> preview();
    /// Why the last save could not be read, if so.
    Diagnostics problems();
    void choose_variants(std::vector<std::string> variants);
    /// Returns when the files have been read again, or after a few seconds.
    void catch_up();
    /// One of the replays that `state` lists; throws a Failure for any other name.
    fs::path replay_file(const std::string& name);
    /// Tells the page that there is news, such as a saved game.
    void announce();
    /// Ends every wait in `state`.
    void close();

    PreviewCache& previews() { return previews_; }
    OpenGames& open_games() { return open_games_; }
    ReplayViewer& replays() { return replays_; }
    EditHistory& edits() { return edits_; }

private:
    void read_game();
    void follow_files(const std::stop_token& stop);
    void keep_checking(const std::stop_token& stop);
    void check_quickly(const Preview& preview, std::int64_t number);
    std::vector<std::string> replay_names() const;

    PreviewCache previews_;
    OpenGames open_games_{previews_};
    ReplayViewer replays_{previews_};
    FileWatch watch_;
    EditHistory edits_;
    fs::file_time_type read_at_;

    std::mutex lock_; ///< guards the members below
    std::condition_variable_any news_;
    app::Request request_;
    bool must_read_ = false;
    bool closed_ = false;
    std::int64_t reads_begun_ = 0, reads_ended_ = 0;
    std::int64_t revision_;
    std::int64_t preview_number_;
    std::int64_t checked_number_;
    std::shared_ptr<Preview> preview_;
    Diagnostics problems_;
    Diagnostics script_problems_; ///< of the preview, whose cards are shown all the same
    Value findings_ = Value::List{};
    std::string summary_;

    std::jthread follower_;
    std::jthread checker_;
};

} // namespace playproof::serve

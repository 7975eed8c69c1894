#pragma once

#include "app/live/file_watch.hpp"
#include "app/live/parlour.hpp"

namespace playproof::app {

/// A game that follows its files: each save is read, shown and quickly checked. A save that cannot
/// be read leaves the last good edition in place. Any thread may call it.
class Studio {
public:
    explicit Studio(Request request);
    ~Studio();

    /// What the page shows besides cards. While the revision is `after`, it waits a while for more.
    Value state(std::int64_t after);
    /// Throws a Failure until the game has been read once.
    std::shared_ptr<Edition> edition();
    /// Why the last save could not be read, if so.
    Diagnostics problems();
    void choose_variants(std::vector<std::string> variants);
    /// One of the replays that `state` lists; throws a Failure for any other name.
    fs::path replay_file(const std::string& name);
    /// Tells the page that there is news, such as a saved game.
    void announce();
    /// Ends every wait in `state`.
    void close();

    Workshop& workshop() { return workshop_; }
    Parlour& parlour() { return parlour_; }

private:
    void read_game();
    void follow_files(const std::stop_token& stop);
    void keep_checking(const std::stop_token& stop);
    void check_quickly(const Edition& edition, std::int64_t number);
    std::vector<std::string> replay_names() const;

    Workshop workshop_;
    Parlour parlour_{workshop_};
    FileWatch watch_;
    fs::file_time_type read_at_;

    std::mutex lock_; ///< guards the members below
    std::condition_variable_any news_;
    Request request_;
    bool must_read_ = false;
    bool closed_ = false;
    std::int64_t revision_;
    std::int64_t edition_number_;
    std::int64_t checked_number_;
    std::shared_ptr<Edition> edition_;
    Diagnostics problems_;
    Value findings_ = Value::List{};
    std::string summary_;

    std::jthread follower_;
    std::jthread checker_;
};

} // namespace playproof::app

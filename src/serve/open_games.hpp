#pragma once

#include "serve/open_game.hpp"

#include <list>

namespace playproof::serve {

struct NewGame {
    std::vector<Participant> seats;
    std::optional<std::uint64_t> seed;
    std::string language;
};

struct GuestSeat {
    std::shared_ptr<OpenGame> game; ///< null while the table cannot be resumed
    int seat = 1;
};

/// The games being played, on the designer's screen and by guests. Any thread may call it. A
/// request that does not suit throws a Failure and changes nothing.
class OpenGames {
public:
    explicit OpenGames(PreviewCache& previews) : previews_(previews) {}

    /// Lets games have guests, whose links start with `address`, and resumes the store's tables.
    void share(std::unique_ptr<TableStore> store, std::string address, Diagnostics& diagnostics);
    /// Empty unless games are shared.
    std::string guests_address();

    std::shared_ptr<OpenGame> start(const std::shared_ptr<Preview>& preview, const NewGame& plan);
    std::shared_ptr<OpenGame> find(const std::string& id);
    /// Nothing if the secret is no seat's.
    std::optional<GuestSeat> find_guest(std::string_view secret);
    /// The overview of each table that has guests, the oldest first.
    Value::List shared_tables();
    /// Keeps the game as a playtest, and forgets it.
    void end(const std::string& id);

    /// Also tries again to resume the tables that the earlier files did not suit.
    void set_latest(const std::shared_ptr<Preview>& preview);
    /// Null until the game has been read.
    std::shared_ptr<Preview> latest();
    /// Ends the games without guests, and gives the replays that it saved of the unfinished ones.
    /// The others stay in the store.
    std::vector<fs::path> close(Diagnostics& diagnostics);

private:
    struct HeldTable {
        TableState state;
        std::string trouble;
    };

    void make_room(bool for_guests);
    void resume_held_tables();
    void resume(TableState state, const std::shared_ptr<Preview>& preview);
    void give_up(const TableState& state, const Preview& preview);

    PreviewCache& previews_;
    std::unique_ptr<TableStore> store_;
    std::mutex changing_; ///< held while the list `held_` changes, before `lock_`

    std::mutex lock_; ///< guards the members below, and is never held while a game is waited for
    std::string guests_address_;
    std::weak_ptr<Preview> latest_;
    std::list<std::shared_ptr<OpenGame>> games_; ///< the latest used first
    std::list<HeldTable> held_;                  ///< stored, and not yet resumed
};

} // namespace playproof::serve

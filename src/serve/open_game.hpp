#pragma once

#include "play/interactive_game.hpp"
#include "serve/playtests/players_words.hpp"
#include "serve/preview.hpp"
#include "serve/sharing/table_store.hpp"

namespace playproof::serve {

/// Who asks about a game in play, and what they last saw of it.
struct SeatRequest {
    int seat = 1; ///< from 1; 0 is the designer, watching a table of guests
    std::string language;
    bool shared_screen = false;
    bool by_guest = false; ///< who has shown that seat's secret
    std::int64_t version = 0;
};

/// One game in play. It has a thread of its own, so that its bots hold up no other game. Any thread
/// may call it. A request that does not suit throws a Failure and changes nothing.
///
/// Without guests, a move returns once the bots have answered. With guests, the bots move
/// afterwards, and each move goes at once to the store and to everyone who waits in `look_after`.
class OpenGame {
public:
    /// Goes on from the state's choices. `store` is null for a game without guests.
    OpenGame(std::shared_ptr<Preview> preview, TableState state, const TableStore* store);
    ~OpenGame();

    const std::string& id() const { return id_; }
    const std::shared_ptr<Preview>& preview() const { return preview_; }
    /// The one that the game was set up in.
    const std::string& language() const { return language_; }
    bool has_guests() const { return store_ != nullptr; }

    // Each of these gives the seat's sitting.
    Value look(const SeatRequest& request);
    /// Waits a while for a sitting whose "revision" is not `after`.
    Value look_after(const SeatRequest& request, std::int64_t after, const HasGone& has_gone);
    Value move(const SeatRequest& request, std::int64_t option);
    Value undo(const SeatRequest& request);
    /// A guest sits down. Only a seat that has no name yet takes one.
    Value take_name(const SeatRequest& request, const std::string& name);

    std::size_t hint(const SeatRequest& request);
    fs::path save(const SeatRequest& request);
    /// Marks the moment that the request's version showed.
    void flag(const SeatRequest& request, const std::string& text);
    void answer(const SeatRequest& request, const GivenAnswer& given);
    /// The questions for the end, each with what that seat has answered.
    Value feedback(const SeatRequest& request);

    /// Of a guest's seat, without counting as a look.
    Value last_sitting(int seat);
    std::optional<int> seat_with(std::string_view secret);
    /// The seat's old link opens nothing from now on.
    void renew_secret(int seat);
    /// For the designer: who sits where, with the guests' secrets, and how far the game is.
    Value overview();
    bool is_over();
    void require_seat(const SeatRequest& request) const;

    /// Keeps the playtest as it stands, and takes the game out of the store.
    void end();
    /// Saves a replay, if the game is unfinished and has a move in it.
    std::optional<fs::path> save_if_unfinished();

private:
    using Clock = std::chrono::steady_clock;
    /// A seat's sitting as it last asked for it, kept up to date so that no bot keeps it waiting.
    struct Watcher {
        SeatRequest request;
        std::shared_ptr<const Value> sitting;
        int waiting = 0;
        std::optional<Clock::time_point> last_seen;
    };

    /// A seat's decision, from the first version that had it.
    struct Offer {
        std::size_t move = 0;
        std::int64_t version = 0;
        std::optional<Clock::time_point> first_sent;
    };

    // These run on the game's thread.
    void begin();
    void require_open() const;
    void require_turn(const SeatRequest& request) const;
    std::shared_ptr<const Value> sitting_for(const SeatRequest& request);
    void note_offer(int seat, std::size_t move);
    TimedDecision timed_choice(const SeatRequest& request, std::int64_t option, std::size_t move);
    bool choose_early(const SeatRequest& request, std::int64_t option);
    void make_early_choices();
    void after_change(bool by_a_bot = false);
    void publish();
    void keep();
    /// True if there is news for the players: a trouble has come or gone.
    bool keep_or_report();
    void report(const std::string& trouble);
    void move_a_bot();

    /// Whether two requests for one seat get the same sitting.
    bool see_alike(const SeatRequest& one, const SeatRequest& other) const;
    Value deliver(const SeatRequest& request, const Value& sitting);

    const std::string id_, language_;
    const std::shared_ptr<Preview> preview_;
    const TableStore* const store_;
    const std::vector<Participant> first_seats_; ///< for all but their names, which may change

    TableState state_;
    std::unique_ptr<play::InteractiveGame> game_;
    std::map<std::int64_t, FlaggedMoment> moments_; ///< by version, for the latest few
    /// By seat: guests' parts of a `choose_all`, which wait for the seats before them.
    std::map<int, std::pair<TimedDecision, std::size_t>> early_choices_;
    std::string trouble_;
    bool bot_is_due_ = false;
    std::atomic<bool> has_ended_ = false;

    std::mutex lock_; ///< guards the members below, which the game's thread publishes
    std::condition_variable news_;
    std::int64_t revision_;
    Value overview_;
    std::vector<std::string> secrets_;
    std::map<int, Watcher> watchers_; ///< by seat
    std::map<int, Offer> offers_;     ///< by seat, the latest

    SerialThread thread_;
};

/// For the designer, like `OpenGame::overview`, of a table that is not in play.
Value overview_of(const TableState& state, const std::string& trouble);

} // namespace playproof::serve

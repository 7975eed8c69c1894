#pragma once

#include "table/event.hpp"

namespace playproof::table {

struct LogEntry {
    Event::Kind kind = Event::Kind::note;
    /// Such as `seat 1, Bid: Red 4` or `Purse, Hex: pile -> seat 2's won`. For a `rule`, its id.
    std::string text;
    std::optional<Seat> seat; ///< who chose
    std::int64_t round = 0;
    std::int64_t decisions = 0; ///< made before it
};

/// Tells a game in its own words. Cards that go the same way together share an entry.
class Log : public Listener {
public:
    /// With a viewer, it holds only what that seat may know.
    explicit Log(std::optional<Seat> viewer = std::nullopt) : viewer_(viewer) {}

    void on(const Event& event, const MatchState& match) override;
    /// Stops growing at 100,000 entries or 16 MiB, the last of which says so.
    const std::vector<LogEntry>& entries() const { return entries_; }

private:
    void add(const Event& event, const MatchState& match, std::string text);
    void add_move(const Event& event, const MatchState& match);
    void add_choice(const Event& event, const MatchState& match);

    std::optional<Seat> viewer_;
    std::vector<LogEntry> entries_;
    std::vector<LogEntry> unrevealed_;
    std::size_t bytes_ = 0;
    bool is_full_ = false;
    // The run of moves that the last entry tells.
    std::string route_;
    std::vector<std::string> moved_;
    int moved_unseen_ = 0;
};

} // namespace playproof::table

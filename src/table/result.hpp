#pragma once

#include "base/code.hpp"
#include "base/place.hpp"
#include "table/ids.hpp"
#include <optional>

namespace playproof::table {

/// In bytes: of a record, a tag, a rule, or the reason for an ending.
inline constexpr std::size_t longest_name = 10'000;

/// Something wrong that one game met.
struct Fault {
    Code code = Code::script_error;
    std::string message;
    std::string hint;
    Place place;      ///< the script's line
    std::string rule; ///< the last one cited, if any
    /// The token's or die's id for `token-shortage`; the counter's name for `off-the-track`; the
    /// value for `unknown-value`.
    std::string deck;
    std::int64_t round = 0;
    std::int64_t decisions = 0; ///< made before it
    bool fatal = true;
    /// It ran into the limit on instructions, draws, names, time or memory, which takes up to
    /// seconds each time. Stop the run after a few of these.
    bool costly = false;
    /// For `tie`: whether all that tie are identical cards. Old shards and replays do not say.
    std::optional<bool> of_copies;
    /// For `unknown-value`: the rules may well mean it, so it is a note.
    bool is_doubtful = false;
    std::string module;      ///< the file of the module that `place` is in; empty for the rules
    std::string card, field; ///< with `deck`: the cell that it is about, if any
};

// The names in these last as long as the match.
struct Record {
    std::string_view name;
    double value = 0;
};

struct Tag {
    std::string_view name;
    Seats seats;
    std::string_view group; ///< empty if it has none
};

/// A seat is in one team at most, and always knows which.
struct Team {
    std::string_view name;
    Seats seats;
    Seats seen_by = Seats::everyone(); ///< who knows all its members

    Seats known_to(Seat viewer) const {
        return seen_by.has(viewer) ? seats : seats & Seats(viewer);
    }
};

/// Filled as the game goes, so all but the ending are there for a game that was stopped too.
struct Result {
    Seats winners;              ///< empty for a shared loss or a stalemate
    std::vector<double> scores; ///< by seat; empty if `finish` had no score
    bool lowest_wins = false;
    std::string reason;
    std::vector<Record> records; ///< only those that this game set
    std::vector<Tag> tags;
    std::vector<Team> teams; ///< as they stand now, in the order in which they were first formed
    std::int64_t rounds = 0;
    std::int64_t decisions = 0;
    std::int64_t forced = 0;  ///< decisions with one option
    std::int64_t options = 0; ///< summed over decisions

    /// The seat's share of the win.
    double win(Seat seat) const { return winners.has(seat) ? 1.0 / winners.count() : 0.0; }
    /// Null for a seat that plays for itself.
    const Team* team_of(Seat seat) const {
        for (const Team& team : teams) {
            if (team.seats.has(seat)) return &team;
        }
        return nullptr;
    }
    /// Those seats, and all who are in a team with one of them.
    Seats with_teammates(Seats seats) const {
        for (const Team& team : teams) {
            if (!(team.seats & seats).empty()) seats |= team.seats;
        }
        return seats;
    }
    /// How many teams and lone players those seats are of.
    int sides_among(Seats seats) const {
        int sides = seats.count();
        for (const Team& team : teams) {
            const int members = (team.seats & seats).count();
            if (members > 1) sides -= members - 1;
        }
        return sides;
    }
    /// Like `win`, but a team shares nothing among its members: each has the team's whole share.
    double side_win(Seat seat) const {
        return winners.has(seat) ? 1.0 / sides_among(winners) : 0.0;
    }
    /// Those with the best score. There must be scores.
    Seats leaders() const;
};

} // namespace playproof::table

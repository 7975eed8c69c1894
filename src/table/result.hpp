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
    std::string deck; ///< the token's id, for `token-shortage`
    std::int64_t round = 0;
    std::int64_t decisions = 0; ///< made before it
    bool fatal = true;
    /// It ran into the limit on instructions, draws, names, time or memory, which takes up to
    /// seconds each time. Stop the run after a few of these.
    bool costly = false;
    /// For `tie`: whether all that tie are identical cards. Old shards and replays do not say.
    std::optional<bool> of_copies;
};

// The names in these last as long as the match.
struct Record {
    std::string_view name;
    double value = 0;
};

struct Tag {
    std::string_view name;
    Seats seats;
};

/// Filled as the game goes, so all but the ending are there for a game that was stopped too.
struct Result {
    Seats winners;              ///< empty for a shared loss or a stalemate
    std::vector<double> scores; ///< by seat; empty if `finish` had no score
    bool lowest_wins = false;
    std::string reason;
    std::vector<Record> records; ///< only those that this game set
    std::vector<Tag> tags;
    std::int64_t rounds = 0;
    std::int64_t decisions = 0;
    std::int64_t forced = 0;  ///< decisions with one option
    std::int64_t options = 0; ///< summed over decisions

    /// The seat's share of the win.
    double win(Seat seat) const { return winners.has(seat) ? 1.0 / winners.count() : 0.0; }
    /// Those with the best score. There must be scores.
    Seats leaders() const;
};

} // namespace playproof::table

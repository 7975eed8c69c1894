#pragma once

#include "table/match_state.hpp"

namespace playproof::table {

/// Whose eyes look at the table. A thing shows only if every one of them may see it.
class Viewpoint {
public:
    Viewpoint(Seat seat) : eyes_(seat) {}
    /// Without a seat, nothing is hidden.
    Viewpoint(std::nullopt_t /*no seat*/) {}
    Viewpoint(std::optional<Seat> seat) : eyes_(seat ? Seats(*seat) : Seats()) {}
    /// Sees only what all the players see.
    static Viewpoint onlooker(int players) {
        Viewpoint viewpoint = std::nullopt;
        viewpoint.eyes_ = Seats::first(players);
        return viewpoint;
    }

    bool sees(Seats seen_by) const { return (eyes_ & ~seen_by).empty(); }
    bool sees_all() const { return eyes_.empty(); }
    bool is(Seat seat) const { return eyes_ == Seats(seat); }
    /// The members of the team whom it knows of.
    Seats knows_of(const Team& team) const {
        if (sees(team.seen_by)) return team.seats;
        return eyes_.count() == 1 ? team.seats & eyes_ : Seats();
    }

private:
    Seats eyes_;
};

struct TokenView {
    const Deck* token = nullptr;
    std::int64_t count = 0;
};

struct CardView {
    std::optional<CardId> card; ///< nothing when it is face down to the viewer
    const Deck* deck = nullptr; ///< whose back it has; null if the viewer cannot tell
    Spot spot;
    std::vector<TokenView> tokens;
    std::optional<ZoneId> carries; ///< the zone that lies on it
};

struct ZoneView {
    ZoneId id{};
    const ZoneSpec* spec = nullptr;
    std::string label;
    std::vector<CardView> cards; ///< the bottom one first
    bool shuffled = false;       ///< the order of `cards` means nothing
    std::vector<TokenView> tokens;
    /// For a zone that lies on a card: that card's zone and its position there.
    std::optional<std::pair<ZoneId, std::size_t>> lies_on;
    bool is_laid_out = true; ///< false for a pile that has never held a card: do not show it
};

struct CounterView {
    const CounterSpec* spec = nullptr;
    std::optional<std::int64_t> value; ///< nothing when the viewer may not see it
};

struct TeamView {
    std::string_view name;
    Seats seats;           ///< those members whom the viewer knows of
    bool is_whole = false; ///< the viewer knows that there are no others
};

/// How the dice of one kind last fell.
struct RollView {
    const DieSpec* die = nullptr;
    std::vector<const DieFace*> faces; ///< null for one that the viewer did not see
};

/// The table as one seat sees it.
struct View {
    std::vector<ZoneView> zones;                     ///< by ZoneId, so the boxes come first
    std::vector<std::vector<TokenView>> seat_tokens; ///< by seat
    std::vector<CounterView> counters;               ///< by CounterId
    std::vector<TeamView> teams;                     ///< only those that the viewer knows of
    std::vector<RollView> rolls;                     ///< only of dice that have been rolled
};

View view_of(const MatchState& match, Viewpoint viewer);
/// A line for each zone, space and seat that holds anything, boxes aside; and lines for counters,
/// teams and dice.
std::vector<std::string> describe_table(const MatchState& match, Viewpoint viewer);

/// A script's text, cut at a whole character if it is over 2,000 bytes.
std::string shortened(std::string_view text);
/// "seat 2".
std::string seat_label(Seat seat);
std::vector<std::string> seat_labels(Seats seats, int players);
/// "team spies: seat 1 and seat 3".
std::string describe_team(const TeamView& team, int players);
/// "pile", "seat 2's hand", "the box" or "on Orc".
std::string zone_label(const MatchState& match, ZoneId zone, Viewpoint viewer);
/// "hit points", for `hit_points`.
std::string counter_title(const CounterSpec& counter);
/// "threat" or "seat 2's coins".
std::string counter_label(const CounterSpec& counter);
/// "3", or "yes" or "no" for a flag.
std::string counter_text(const CounterSpec& counter, std::int64_t value);
/// For a finding: `"pile"`, `seat 2's "hand"`.
std::string quoted_zone(const MatchState& match, ZoneId zone);
/// "Purse", or "card 2 of seat 1's hand" when it is face down.
std::string card_label(const MatchState& match, CardId card, Viewpoint viewer);
std::string option_label(const MatchState& match, std::span<const OptionPart> option,
                         Viewpoint viewer);

} // namespace playproof::table

#pragma once

#include "table/ids.hpp"

#include <string_view>
#include <vector>

namespace playproof::table {

struct CardUse {
    std::uint32_t offered = 0; ///< decisions in which it was, or was part of, an option
    std::uint32_t chosen = 0;
    Seats offered_to, chosen_by;
    Seats seen_by; ///< at any time, outside the box
    bool left_box = false;
};

struct ComponentUse {
    std::int32_t out = 0, most_out = 0;       ///< cards outside the box
    std::int32_t in_use = 0, most_in_use = 0; ///< of those, not in a zone that nobody sees
};

struct ZoneUse {
    std::int32_t least = -1; ///< fewest left after a card was taken; -1 if none ever was
    std::int32_t most = 0;
    std::int32_t dealt = 0;      ///< cards drawn from it by `deal` and `deal_up_to`
    std::int32_t reshuffles = 0; ///< shuffles after a card was first taken from it
    bool had_tokens = false;
};

struct TokenUse {
    std::int64_t in_use = 0, peak = 0;
};

/// Its start counts too, so it never changed if the two are equal.
struct CounterUse {
    std::int64_t least = 0, most = 0;
};

struct DieUse {
    std::int64_t rolled = 0;       ///< each die counting once
    std::int64_t most_at_once = 0; ///< in one roll
};

struct RuleUse {
    std::string_view id; ///< lasts as long as the match
    std::int64_t count = 0;
};

/// What one game did with the components.
struct Usage {
    std::vector<CardUse> cards;           ///< by CardId
    std::vector<ComponentUse> components; ///< as `Game::decks`
    std::vector<ZoneUse> zones;           ///< by ZoneId; those past `Catalogue::zones` lie on cards
    std::vector<TokenUse> tokens;         ///< as `Catalogue::tokens`
    std::vector<RuleUse> rules;           ///< those that this game cited, in order of first use
    std::vector<CounterUse> counters;     ///< by CounterId
    std::vector<DieUse> dice;             ///< as `Catalogue::dice`
};

} // namespace playproof::table

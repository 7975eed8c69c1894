#pragma once

#include "game/card.hpp"
#include "game/option.hpp"

namespace playproof {

/// "deck/card.field" names a field, so ids hold neither a slash nor a dot.
constexpr std::string_view not_in_ids = "/.";

/// Changes to every card that `target` names: "deck/card", or a component's id for all of it.
struct CardChange {
    std::string target;
    Place place;
    /// The game's own fields, and "count", "layout", "back" and "lang".
    Fields fields;
};

struct Variant {
    std::string name;
    std::string about;
    /// Each replaces the `value` and `by_players` of the option of that name.
    std::vector<Option> options;
    std::vector<CardChange> cards;
    Place place;
};

/// What the command line chose. Variants apply in order, then the settings.
struct Selection {
    std::vector<std::string> variants;
    /// Keyed by an option's name, or by "deck/card.field".
    Value::Map settings;
};

} // namespace playproof

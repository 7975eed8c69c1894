#include "game/must_keys.hpp"

#include <cmath>

namespace playproof {
namespace {

const Form limit_form{"a number", "number", [](const Value& value) {
                          return value.is_number() && std::isfinite(value.number());
                      }};
const Form presence_form{"true, false or a condition", "boolean | string",
                         [](const Value& value) { return value.is_flag() || value.is_text(); }};
// The audit judges it, since it can say more about a mistake.
const Form chance_form{.schema = "fraction | string"};

constexpr Between cards_of_a_hand{0, most_cards_drawn};

} // namespace

const KeySet must_keys{
    "must",
    {{"fields", form::named_tables, "What must hold of each field, by its name.", must_field_keys},
     {"every", form::texts, "[Conditions](#conditions) that every card must meet."},
     {"odds", form::tables, "Draws whose odds must lie within bounds.", must_odds_keys}}};

const KeySet must_field_keys{
    "must_field",
    {{"choices", form::list, "The only values allowed."},
     {"min", limit_form, "The least number allowed."},
     {"max", limit_form, "The greatest number allowed."},
     {"present", presence_form,
      "`true` if every card needs it, or a condition for those that do. `false` says that none "
      "does."},
     {"unique", form::flag,
      "`true` if no two designs may share a value. `false` says that they may."},
     {"better", form::text,
      "Which way a number is better, when [cards are compared](#comparing-cards).",
      OneOf{better_names}, Otherwise{"by its name"}}}};

const KeySet must_hand_keys{
    "must_hand",
    {{"of", form::text, "The condition that a drawn card must meet to count.",
      Needed{R"(of = "type == 'Land'", the cards to count)"}},
     {"at_least", form::whole, "The fewest such cards.", cards_of_a_hand,
      Otherwise{"1, if no other count is given"}},
     {"at_most", form::whole, "The most such cards.", cards_of_a_hand},
     {"exactly", form::whole, "The number of such cards.", cards_of_a_hand}}};

const KeySet must_odds_keys{
    "must_odds",
    {must_hand_keys.at("of"),
     must_hand_keys.at("at_least"),
     must_hand_keys.at("at_most"),
     must_hand_keys.at("exactly"),
     {"and", form::table, "A second `of` with its counts, which the same draw must meet too.",
      must_hand_keys},
     {"draw", form::whole, "The cards seen by the first turn.", Between{1, most_cards_drawn},
      Needed{"draw = 7, the number of cards drawn"}},
     {"turn", form::whole, "The turn by which it must happen.", Between{1, most_turns_of_odds},
      Default{1}},
     {"per_turn", form::whole, "The cards drawn in each later turn.", Between{1, most_cards_drawn},
      Default{1}},
     {"min", chance_form, R"(The least chance allowed, as `"80%"` or `0.8`.)"},
     {"max", chance_form, "The greatest chance allowed."}}};

} // namespace playproof

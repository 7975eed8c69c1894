#include "rules/scenario_rolls.hpp"

#include "base/mistake.hpp"
#include "base/text.hpp"
#include "rules/scenario_cards.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::rules {
namespace {

/// Shuffling a list and `math.random` roll too, but nobody at a table would call that a die.
bool is_game_roll(lua_CFunction call) {
    const script::Declarations rows = chance_topic().rows;
    const auto found = std::ranges::find(rows, call, &Declaration::function);
    return found != rows.end() && found->name == "roll";
}

} // namespace

std::uint32_t ScenarioRolls::draw(const Draw& draw) {
    if (used_up() || (!draw.die && !is_game_roll(engine_.running_call())))
        return luck_.below(draw.outcomes);
    const std::int64_t number = parse_whole(rolls_[next_].to_text()).value_or(0);
    if (!draw.die && (number < 1 || number > draw.outcomes)) {
        throw Mistake{fmt::format("{}, cannot come up on a die of {}", describe_next(),
                                  counted(draw.outcomes, "side")),
                      fmt::format("give a number from 1 to {}", draw.outcomes),
                      Code::scenario_failed};
    }
    const std::uint32_t side =
        draw.die ? side_of(*draw.die) : static_cast<std::uint32_t>(number) - 1;
    ++next_;
    return side;
}

std::uint32_t ScenarioRolls::side_of(const DieSpec& die) const {
    const Value& roll = rolls_[next_];
    std::vector<std::string> labels;
    for (std::uint32_t side = 0; side < die.sides; ++side) {
        const DieFace& face = engine_.catalogue().die_faces[die.first_face + side];
        if (roll.is_map()
                ? has_fields(*face.fields, face.card->id, roll.map())
                : lower(face.label) == lower(roll.to_text()) || Value(face.card->id) == roll ||
                      Value(face.card->value("value").to_text()) == roll) {
            return side;
        }
        if (std::ranges::count(labels, face.label) == 0) labels.push_back(face.label);
    }
    throw Mistake{fmt::format("{}, is no face of the die \"{}\"", describe_next(), die.id),
                  suggest(roll.to_text(), labels), Code::scenario_failed};
}

std::string ScenarioRolls::describe_next() const {
    const Value& roll = rolls_[next_];
    return fmt::format("roll {}, {:.80}", next_ + 1,
                       parse_whole(roll.to_text()) ? roll.to_text() : roll.to_toml());
}

} // namespace playproof::rules

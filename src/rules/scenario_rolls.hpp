#pragma once

#include "base/random.hpp"
#include "rules/engine.hpp"

namespace playproof::rules {

/// Makes dice fall as a scenario says. All other chance, and later rolls, follow the seed.
class ScenarioRolls : public Chance {
public:
    /// Each roll is a number, a face's label or a table of its fields.
    ScenarioRolls(const Engine& engine, Value::List rolls, std::uint64_t seed)
        : engine_(engine), rolls_(std::move(rolls)), luck_(Random::derive(seed, 0)) {}

    /// Throws a `Mistake` if the die cannot show the next roll.
    std::uint32_t draw(const Draw& draw) override;

    bool used_up() const { return next_ == rolls_.size(); }
    /// Such as `roll 2, "sword"`.
    std::string describe_next() const;

private:
    std::uint32_t side_of(const DieSpec& die) const;

    const Engine& engine_;
    Value::List rolls_;
    std::size_t next_ = 0;
    Random luck_;
};

} // namespace playproof::rules

#pragma once

#include "base/value.hpp"

#include <map>
#include <optional>

// Reads what a designer writes in a cell of effects, such as "Draw 2, gain 1 life".

namespace playproof::rules {

inline constexpr std::size_t most_effects_in_a_cell = 100, most_values_of_an_effect = 10;

struct WrittenEffect {
    std::string text;   ///< this effect's part of the cell
    std::string name;   ///< as the rules spell it; empty if it names none of theirs
    Value::List values; ///< its numbers and further words, in order
};

/// The names of the functions that a column is bound to.
class EffectNames {
public:
    explicit EffectNames(std::vector<std::string> names);

    std::vector<WrittenEffect> read(const Value& cell) const;
    /// For an effect that has no `name`.
    std::string hint(const WrittenEffect& effect) const;
    /// Capitals, and the signs between words, make no difference. Null if there is none.
    const std::string* find(std::string_view name) const;
    const std::vector<std::string>& all() const { return names_; }

private:
    WrittenEffect read_one(std::string_view text) const;

    std::vector<std::string> names_; ///< sorted
    std::map<std::string, std::string> by_slug_;
};

} // namespace playproof::rules

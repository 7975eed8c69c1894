#pragma once

// What a component declares under `must`. Unlike the audit's suspicions, it fails `check`.

#include "audit/odds/odds.hpp"

#include <unordered_set>

namespace playproof::audit {

inline constexpr std::size_t most_musts = 100; ///< of each of `every` and `odds`, in one deck

/// What a number means when cards are compared, in the order of `better_names`.
enum class Better : std::uint8_t {
    higher,
    lower,
    cheaper, ///< it is a cost
    same,    ///< only cards that agree in it are compared
    neither, ///< it is left out
};

struct FieldMust {
    Place place;
    std::optional<Value::List> choices;
    std::optional<double> min, max;
    std::optional<bool> present;
    std::optional<Condition> present_if;
    std::optional<bool> unique;
    std::optional<Better> better;
};

struct OddsMust {
    Draw draw;
    std::optional<double> min, max;

    bool allows(double chance) const;
    /// "at least 80%".
    std::string bounds_text() const;
};

struct Musts {
    std::map<std::string, FieldMust> fields;
    std::vector<Condition> every;
    std::vector<OddsMust> odds;

    /// One that asks nothing, for a field that is not declared.
    const FieldMust& field(const std::string& name) const;
};

struct CheckedOdds {
    OddsMust must;
    Odds odds;
};

struct CheckedMusts {
    std::vector<CheckedOdds> odds;
    std::unordered_set<const Field*> failed; ///< the cells whose own value is not allowed
};

/// So that one wrong declaration does not hide the others.
template <typename Step>
void attempt(Diagnostics& diagnostics, const Step& step) {
    try {
        step();
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic());
    }
}

bool declares_musts(const Deck& deck);
/// Refuses each wrong declaration, and leaves it out.
Musts read_musts(const Game& game, const Deck& deck, Conditions& conditions,
                 Diagnostics& diagnostics);
/// Reports `must-fails` for all that does not hold.
CheckedMusts check_musts(const Deck& deck, const Musts& musts, Conditions& conditions,
                         Diagnostics& diagnostics);

} // namespace playproof::audit

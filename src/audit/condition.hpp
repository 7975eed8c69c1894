#pragma once

// Conditions on cards, such as "type == 'Land' or cost <= 2", in the Lua that layouts use. A count
// of cards must not be quietly wrong, so a field or value that no card has is refused, and a blank
// cell makes only its own comparison false.

#include "audit/condition_terms.hpp"
#include "game/game.hpp"
#include "script/expressions.hpp"

#include <set>

namespace playproof::audit {

inline constexpr std::size_t longest_condition = 2'000; ///< in bytes

struct Condition {
    std::string text; ///< as written
    Place place;
    std::string lua; ///< what is run, with each field looked up in `card`
    std::set<std::string> fields;
    std::string first_field;       ///< where a card that does not meet it is pointed at
    std::set<std::string> numbers; ///< those of `fields` that it orders or does sums with
    bool has_alternatives = false; ///< it may hold although a part of it does not
};

/// What the cards of some decks hold, with those that a variant changes or leaves out.
class KnownFields {
public:
    struct Known {
        std::set<std::string> texts;
        bool has_numbers = false;
        bool has_lists = false;
    };

    KnownFields(const Game& game, const std::vector<const Deck*>& decks);

    void add(const std::string& field, const Value& value);
    const Known* find(const std::string& field) const;
    std::vector<std::string> names() const;

private:
    std::map<std::string, Known> fields_;
};

/// Reads and tests the conditions of one game, on one thread.
class Conditions {
public:
    explicit Conditions(const Game& game);

    /// Throws a Failure that says what is wrong with it.
    Condition read(std::string_view text, const Place& place, const KnownFields& known);
    /// Throws a Failure if it cannot be worked out for this card.
    bool holds(const Condition& condition, const Card& card);

private:
    void name_terms(std::vector<Term>& terms, const Condition& condition,
                    const KnownFields& known) const;
    void check_lua(const std::vector<Term>& terms, Condition& condition, const KnownFields& known);

    Value options_;
    script::Expressions lua_;
    std::int64_t instructions_ = 0;
};

/// A card's field, or its `id` or `count`; nothing where it is blank.
Value value_in(const Card& card, const std::string& field);

} // namespace playproof::audit

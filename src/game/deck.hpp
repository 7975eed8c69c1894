#pragma once

#include "base/toml.hpp"
#include "base/units.hpp"
#include "game/card.hpp"
#include "game/reading.hpp"

#include <span>

namespace playproof {

/// Which heading of the game file it came from.
enum class ComponentKind : std::uint8_t { deck, token, board, aid };

/// How it is cut out. All but `card` are tiles; a hex fills its size, with points on its longer
/// axis.
enum class Shape : std::uint8_t { card, round, square, hex, oblong };
/// As a game file writes them, in that order.
constexpr std::string_view shape_names = "card round square hex oblong";

/// A number that the box or the rulebook promises.
struct Expectation {
    int count = 0;
    Place place;
    /// Empty for a total; else only the cards whose `field` prints as `value` are counted.
    std::string field, value;
};

/// Any component: a `[[deck]]`, `[[token]]`, `[[board]]` or `[[aid]]`.
struct Deck {
    std::string id; ///< unique among all components
    ComponentKind kind = ComponentKind::deck;
    std::string name; ///< for people; the id if none was given
    Size size;        ///< at the trim edge
    Place size_place;
    Shape shape = Shape::card;
    /// Counts towards the game's `expect`: true for decks, unless `in_box` says otherwise.
    bool in_box = true;
    std::vector<Card> cards; ///< `Game::decks` leaves out those with a count of 0
    std::vector<Expectation> expectations;
    std::vector<std::string> provisional; ///< field names, or "count"
    Node must;                            ///< as written; the audit reads it
    std::optional<Reading> reading;       ///< of its `source`
    Place place;

    int total() const;
    const Card* card(std::string_view card_id) const;
    /// Every field that some card has, in order of first use.
    std::vector<std::string> field_names() const;
};

std::string_view kind_name(ComponentKind kind);

struct SizePreset {
    std::string_view name;
    Size size;
};

std::span<const SizePreset> size_presets();
std::vector<std::string> size_preset_names();
/// A preset's name or a size such as "63x88mm".
std::optional<Size> parse_card_size(std::string_view text);

} // namespace playproof

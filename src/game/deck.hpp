#pragma once

#include "base/toml.hpp"
#include "base/units.hpp"
#include "game/card.hpp"
#include "game/reading.hpp"
#include "game/shape.hpp"
#include "game/space.hpp"

#include <span>

namespace playproof {

/// Which heading of the game file it came from.
enum class ComponentKind : std::uint8_t { deck, token, board, aid, die };

/// Where backs are printed: nowhere, on the paper's other side, or across a fold.
enum class PrintedSides : std::uint8_t { fronts, duplex, fold };

/// How a standee is kept upright: by flaps glued on a base, by a crosspiece in a slot, or by a tab
/// in a plastic stand.
enum class Stand : std::uint8_t { none, flaps, slot, clip };

struct LabelSheet;

/// A number that the box or the rulebook promises.
struct Expectation {
    int count = 0;
    Place place;
    /// Empty for a total; else only the cards whose `field` prints as `value` are counted.
    std::string field, value;
};

inline constexpr int most_dice = 1'000;  ///< of one kind
inline constexpr int most_sides = 1'000; ///< of one die

/// What a `[[die]]` has besides its faces.
struct Dice {
    int count = 1; ///< how many are in the box; a variant may make it 0
    bool stickers = true;
    std::optional<Length> net; ///< the edge of its fold-up net, if one is printed
    Place net_place;           ///< of `net`; no source unless the designer asked for one
};

/// Any component: a `[[deck]]`, `[[token]]`, `[[board]]`, `[[aid]]` or `[[die]]`.
///
/// A die's `cards` are its faces, and a face's `count` is the number of sides that show it. A face
/// written as a plain number or word has the one field `value`.
struct Deck {
    std::string id; ///< unique among all components
    ComponentKind kind = ComponentKind::deck;
    std::string name; ///< for people; the id if none was given
    Size size;        ///< at the trim edge
    Place size_place;
    Shape shape = Shape::card; ///< of its front
    /// Its own, in place of that of `[print]`.
    std::optional<PrintedSides> sides;
    Stand stand = Stand::none;
    Length base; ///< of a standee, from front to back
    /// Of a board that folds: its equal panels.
    int panels_across = 1, panels_down = 1;
    /// The label or pre-cut sheet that it is printed on; null for plain paper.
    std::shared_ptr<const LabelSheet> labels;
    /// Counts towards the game's `expect`: true for decks, unless `in_box` says otherwise.
    bool in_box = true;
    std::vector<Card> cards; ///< `Game::decks` leaves out those with a count of 0
    std::vector<Expectation> expectations;
    std::vector<std::string> provisional; ///< field names, or "count"
    Node must;                            ///< as written; the audit reads it
    std::optional<Reading> reading;       ///< of its `source`
    Dice dice;                            ///< of a die
    std::vector<Space> spaces;            ///< of a board; without those of count 0, as `cards` is
    Tiling tiling = Tiling::free;
    std::string track; ///< the counter of a board that is a track
    Place place;

    /// A figure that stands upright. `size` and its faces are those of the figure alone.
    bool is_standee() const { return stand != Stand::none; }
    /// The sum of its cards' counts. For a die, that is its number of sides.
    int total() const;
    /// How many are in the box: `total()`, or the number of dice.
    int pieces() const { return kind == ComponentKind::die ? dice.count : total(); }
    /// Whether play can leave it unused or run short of it, as it cannot an aid, a die, a map or a
    /// track.
    bool is_stock() const;
    /// Takes time in proportion to the spaces.
    const Space* space(std::string_view space_id) const;
    const Card* card(std::string_view card_id) const;
    /// Every field that some card has, in order of first use.
    std::vector<std::string> field_names() const;
};

std::string_view kind_name(ComponentKind kind);
/// "3 cards", "1 token", "2 dice".
std::string counted_pieces(int count, ComponentKind kind);

struct SizePreset {
    std::string_view name;
    Size size;
};

std::span<const SizePreset> size_presets();
std::vector<std::string> size_preset_names();
/// A preset's name or a size such as "63x88mm".
std::optional<Size> parse_card_size(std::string_view text);

} // namespace playproof

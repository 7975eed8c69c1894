#pragma once

#include "game/game.hpp"
#include "table/ids.hpp"

namespace playproof::table {

struct CardFace {
    const Card* card = nullptr;
    const Deck* deck = nullptr;
    std::size_t component = 0; ///< the position of `deck` in `Game::decks`
    std::string label;         ///< its title, and its id too if another face has that title

    /// A die's sides are counted as cards are, but never leave their box, which no script sees.
    bool is_of_die() const { return deck->kind == ComponentKind::die; }
};

enum class Visibility : std::uint8_t { all, nobody, owner, others, top, by_function };

/// Where the rules would like a zone to be drawn. It plays no part in the game.
enum class Lies : std::uint8_t { anywhere, top, left, centre, right, bottom, aside };

/// A zone as it was declared.
struct ZoneSpec {
    enum class Kind : std::uint8_t {
        box,
        shared,
        owned,
        on_card,
        piles, ///< from `game:piles`: it holds tokens, but its cards are in its piles
        pile,  ///< one of those, named as in "supply (Silver)"
        space, ///< of a map, named by its id
    };

    Kind kind = Kind::shared;
    std::string name; ///< for a box, its component's id
    std::optional<Seat> owner;
    Visibility seen_by = Visibility::all;
    int columns = 0, rows = 0; ///< both 0 unless it is a grid
    int line = 0;              ///< in the rules
    /// Of `piles` and `pile`, its place in `Catalogue::piles`; of a `space`, in `Catalogue::maps`.
    std::uint32_t group = 0;
    std::uint32_t member = 0; ///< which pile or space of that group it is
    Place place;              ///< where the rules declare it
    Lies lies = Lies::anywhere;
};

/// A zone that keeps a pile for each value of a field. The piles' zones follow its own. There is
/// one for every value that a card has, of which only those that have held a card are on the table.
struct PilesSpec {
    ZoneId zone{};
    std::string by;
    std::vector<Value> values;          ///< by pile, in the order of the cards
    std::vector<std::uint32_t> of_face; ///< by FaceId, its pile; `values.size()` if it has none

    /// The one past the last stays empty, and stands for every other value.
    ZoneId pile(std::size_t number) const { return id<ZoneId>(index(zone) + 1 + number); }
};

/// A whole number or a flag, which is 0 or 1. Those of one `counter_each` are in a row, by seat.
struct CounterSpec {
    std::string name;
    std::optional<Seat> owner;
    bool is_flag = false;
    std::int64_t start = 0;
    std::optional<std::int64_t> min, max;
    Seats seen_by = Seats::everyone();
    int line = 0; ///< that of `place`
    Place place;  ///< where it is declared

    bool holds(std::int64_t value) const {
        return value >= min.value_or(value) && value <= max.value_or(value);
    }
};

struct DieFace {
    std::uint32_t die = 0; ///< in `Catalogue::dice`
    const Fields* fields = nullptr;
    std::string label;
    std::uint32_t design = 0; ///< in `Catalogue::die_faces`: the first of its die that is the same
    const Card* card = nullptr; ///< as it is printed
};

struct DieSpec {
    std::string id, name;
    int count = 1;                           ///< in the box
    std::uint32_t first_face = 0, sides = 0; ///< in `Catalogue::die_faces`
};

struct SpaceSpec {
    std::string id, label;
    double x = 0, y = 0; ///< as the board gives them
    const Fields* fields = nullptr;
    std::vector<std::uint32_t> links; ///< the spaces that are one step on, rising
};

/// A board that has spaces. Each is a zone that everyone sees.
struct MapSpec {
    const Deck* board = nullptr;
    ZoneId first_zone{};
    std::vector<SpaceSpec> spaces;

    ZoneId zone(std::size_t space) const { return id<ZoneId>(index(first_zone) + space); }
};

/// What never changes during play. It is the same in every match of one game and player count.
struct Catalogue {
    const Game* game = nullptr;
    int players = 0;
    std::vector<CardFace> faces; ///< by FaceId: every design of every component, in order
    std::vector<FaceId> cards;   ///< by CardId
    /// By ZoneId: a box for each of `Game::decks`, in order, then the spaces of each map, then
    /// what the rules declare. A table's further zones lie on cards.
    std::vector<ZoneSpec> zones;
    std::vector<const Deck*> tokens;   ///< every `[[token]]`; positions here name a kind of token
    std::vector<CounterSpec> counters; ///< by CounterId
    std::vector<PilesSpec> piles;
    std::vector<DieSpec> dice;
    std::vector<DieFace> die_faces; ///< of all the dice, in order
    std::vector<MapSpec> maps;

    FaceId face_id(CardId card) const { return cards[index(card)]; }
    const CardFace& face(CardId card) const { return faces[index(face_id(card))]; }
    const ZoneSpec& spec(ZoneId zone) const;
    /// The zone that the rules declared: for a pile, the one that keeps it.
    ZoneId whole_of(ZoneId zone) const {
        const ZoneSpec& part = spec(zone);
        return part.kind == ZoneSpec::Kind::pile ? piles[part.group].zone : zone;
    }
};

/// With the boxes and spaces as its only zones. `game` must outlive it.
Catalogue make_catalogue(const Game& game, int players);
/// The piles of the next zone to be declared, if it sorts its cards by that field.
PilesSpec make_piles(const Catalogue& catalogue, std::string_view by);

} // namespace playproof::table

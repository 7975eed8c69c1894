#pragma once

#include "base/toml.hpp"
#include "face/finished/finished_face.hpp"

namespace playproof::finished {

/// Where a PDF has its backs.
enum class Backs : std::uint8_t {
    none,
    duplex,
    long_edge,
    short_edge,
    backs_first,
    fold,
    first,
    last
};
/// As they are typed, in that order.
constexpr std::string_view backs_names =
    "none duplex long-edge short-edge backs-first fold first last";
constexpr std::string_view made_bleed_names = "mirror extend";

struct GridShape {
    int columns = 0, rows = 0;

    bool operator==(const GridShape&) const = default;
};

/// What the user says of finished cards. All that is left unsaid is found out.
struct Settings {
    Place place;           ///< of `source`, or the file that was given as the game
    bool is_bare = false;  ///< these are flags, and not keys
    std::string component; ///< the id of the one that they are for, unless bare
    std::optional<Size> size;
    std::optional<Length> bleed;
    MadeBleed made = MadeBleed::mirror;
    std::optional<std::string> deck;

    std::optional<GridShape> grid;
    std::optional<Point> gap, corner;
    std::optional<Backs> backs;
    std::vector<std::pair<int, int>> pages; ///< first and last; none for all

    /// As the user would give it here: `--source-grid 3x3`, or `source_grid = "3x3"`.
    std::string typed(std::string_view key, std::string_view value) const;
};

/// From a component's keys, or flags by the same names. Throws a Failure for one that is wrong.
Settings read_settings(const Node& table, const Place& place, bool is_bare);

std::string name_of(Backs backs);
/// As `source_bleed` takes it.
std::string length_text(Length length);

} // namespace playproof::finished

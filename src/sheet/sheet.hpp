#pragma once

// Imposition: where cards, tokens, boards and marks go on sheets of paper, and where their backs
// go. It is pure geometry, and draws nothing.

#include "game/deck.hpp"
#include "sheet/paper.hpp"

namespace playproof::sheet {

using Sides = PrintedSides;
/// The edge of the paper over which the printer turns it.
enum class Flip : std::uint8_t { long_edge, short_edge };
enum class Orientation : std::uint8_t { best, portrait, landscape };

struct PageSetup {
    Paper paper;
    Sides sides = Sides::fronts;
    Flip flip = Flip::long_edge;
    Orientation orientation = Orientation::best;
    /// No trim edge comes closer than this to the paper's.
    Length margin = 5_mm;
    /// Added to the margin at the left and right.
    Length side_room;
    /// Between neighbours; at zero they share a cut.
    Length gap;
    /// How far a picture runs past its trim edge, where no neighbour is in the way.
    Length bleed = 1_mm;
    /// Moves every page of backs, right and down as seen on upright paper.
    Point offset;
    /// Between hexes, which nest.
    Length hex_gap;
};

/// One thing to cut out.
struct Piece {
    Size size;
    Shape shape = Shape::card;
    bool has_back = false;
    /// It has lines of its own to cut along, as a die's net has.
    bool is_loose = false;
};

/// One side of a piece on a page.
struct Placement {
    std::size_t piece = 0;
    bool is_back = false;
    Rect trim;
    Rect ink; ///< the trim and as much bleed as there is room for
    bool upside_down = false;
    /// It lies on its side, so `trim` is its size turned.
    bool sideways = false;
    /// Of a piece that shares slanting cuts: the corners of its ink, which `ink` only bounds.
    std::vector<Point> ink_corners;

    /// How far its face is turned clockwise, about the middle of `trim`.
    double degrees() const {
        return (upside_down ? 180 : 0) + (!sideways ? 0 : is_back ? -90 : 90);
    }
};

/// Fronts of one kind that lie together on a sheet.
struct Block {
    enum class Kind : std::uint8_t { grid, honeycomb, loose };

    Kind kind = Kind::loose;
    std::size_t first = 0, count = 0; ///< among the sheet's slots
    Rect bounds;                      ///< of their trims
};

struct SheetSide {
    Size size;
    std::vector<Placement> slots;
    /// The second side of a duplex sheet.
    bool is_reverse = false;
    std::optional<Segment> fold;
    /// The only card that such a page can hold.
    std::optional<Rect> trim_box;
    /// The whole page is to be turned a quarter clockwise onto upright paper, and then moved by
    /// `shift`. Printers differ in the way they turn a wide page, which would spoil an offset.
    bool turned_upright = false;
    Point shift;
    /// From the top down, on a sheet of `impose_blocks`.
    std::vector<Block> blocks;
};

/// The largest room for one piece, in each orientation that the settings allow.
std::vector<Size> rooms(const PageSetup& settings);
bool fits_on_paper(Size piece, const PageSetup& settings);

/// Grids of rectangular pieces, in order, each size on sheets of its own. Every piece must fit.
std::vector<SheetSide> impose_cards(std::span<const Piece> pieces, const PageSetup& settings);
/// Pieces of any shapes and sizes, in rows that share sheets. Every piece must fit.
std::vector<SheetSide> impose_tiles(std::span<const Piece> pieces, const PageSetup& settings);
/// The same for cutting by hand. Rectangles of one size make a grid and hexes a honeycomb, and each
/// such block has a band of the sheet to itself.
std::vector<SheetSide> impose_blocks(std::span<const Piece> pieces, const PageSetup& settings);

/// True if the back of a page this shape mirrors its columns; if not, it mirrors its rows.
bool mirrors_columns(Size page, Flip flip);

} // namespace playproof::sheet

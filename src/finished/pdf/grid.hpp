#pragma once

// Where the cards of a sheet lie: by its cut marks, else by the panels that the cards are made of.

#include "finished/pdf/page_view.hpp"
#include "finished/settings.hpp"

namespace playproof::finished {

/// What shows where the cards are.
enum class Evidence : std::uint8_t {
    own,      ///< Playproof wrote them
    trim_box, ///< of a page that is one card
    ticks,    ///< marks that reach past the cards
    page,
    outlines, ///< lines round the cards, or their backgrounds
    block,    ///< only that all of them together measure as usual cards do
    told,
};

/// Whether that shows the very cut, where the rest may take in some bleed.
inline bool shows_the_cut(Evidence evidence) { return evidence <= Evidence::ticks; }

struct Grid {
    Evidence evidence = Evidence::ticks;
    std::vector<Rect> cells; ///< in reading order; not all need hold a card
    Size page;

    GridShape shape() const;
    Grid mirrored_by(Mirror mirror) const;
};

/// Of a page with one dashed line across its middle.
std::optional<Mirror> fold_of(const PageView& page);
/// Of a page whose only long line, of any kind, is across its middle.
std::optional<Mirror> middle_line_of(const PageView& page);
bool is_the_fold(const Mark& mark, Size page, Mirror fold);
/// Adds the cells across the fold, where only the fronts have marks.
Grid with_folded_half(Grid grid, const PageView& page);

std::optional<Grid> grid_by_lines(const PageView& page);
std::optional<Grid> grid_by_panels(const PageView& page);
/// The better of those, if the page's contents agree with it.
std::optional<Grid> own_grid(const PageView& page);
/// The box round all its panels, but for a background.
std::optional<Rect> inked_block(const PageView& page);
/// For pages of that size, whose fullest has that block. Throws a Failure if it cannot fit.
Grid told_grid(Size page, const std::optional<Rect>& block, const Settings& settings);

/// How many things would be cut through, or show that the page is no sheet of such cards.
int misfits(const Grid& grid, const PageView& page);
/// Whether anything on the page has the edges of its cells.
bool is_borne_out(const Grid& grid, const PageView& page);
void sort_for_reading(std::vector<Rect>& cells);

} // namespace playproof::finished

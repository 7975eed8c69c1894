#pragma once

// The ways that the pages of a PDF may lie back to back, and how well each way fits.

#include "finished/pdf/cells.hpp"

#include <set>

namespace playproof::finished {

using Cells = std::vector<const Cell*>;

/// One sheet of paper, or one card: what is to be printed back to back.
struct TwoSides {
    Cells fronts, backs;
    Size size;
    std::optional<Mirror> mirror; ///< if that is known
};

enum class Likelihood : std::uint8_t { no, maybe, yes };

Cells cells_on(const CardPage& page);
std::set<std::uint64_t> looks_of(const Cells& cells);
const Cell* cell_behind(const Cell& front, const TwoSides& leaf, Mirror mirror);
std::ptrdiff_t matches_of(const TwoSides& leaf, Mirror mirror);
/// The way that pairs the most, and then that stands the most backs upright.
Mirror likelier_mirror(const std::vector<TwoSides>& leaves);
Mirror mirror_of_flip(Size page, bool is_long_edge);
/// The fronts are the half that is first, unless it is the more alike.
std::vector<TwoSides> folded(const std::vector<const CardPage*>& pages, std::optional<Mirror> way);
/// Pages two by two. One that is folded has its backs on it already.
std::vector<TwoSides> two_sided(const std::vector<const CardPage*>& pages, bool backs_first);
/// All the pages of fronts, and as many of backs in the same order. None if the pages are odd.
std::vector<TwoSides> in_two_runs(const std::vector<const CardPage*>& pages, bool backs_first);
std::vector<TwoSides> those_with_backs(std::vector<TwoSides> leaves);
/// Whether each front has a back behind it, and each back a front.
bool pair_off(const std::vector<TwoSides>& leaves);
/// Whether the backs lie head to head with their fronts, as only a fold would need.
bool lie_head_to_head(const std::vector<TwoSides>& leaves);
bool is_of_one_design(const CardPage& page);
/// Whether these backs are backs, by how alike they are and by where they lie.
Likelihood likelihood_of(const std::vector<TwoSides>& leaves);

} // namespace playproof::finished

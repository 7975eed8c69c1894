#include "finished/pdf/two_sides.hpp"

#include "finished/pdf/backs.hpp"
#include "finished/pdf/pages.hpp"
#include "finished/sizes.hpp"

#include <algorithm>
#include <utility>

namespace playproof::finished {

Cells cells_on(const CardPage& page) {
    Cells cells;
    for (const Cell& cell : page.cells) cells.push_back(&cell);
    return cells;
}

std::set<std::uint64_t> looks_of(const Cells& cells) {
    std::set<std::uint64_t> looks;
    for (const Cell* cell : cells) looks.insert(cell->look);
    return looks;
}

const Cell* cell_behind(const Cell& front, const TwoSides& leaf, Mirror mirror) {
    const Rect place = mirrored(front.box, leaf.size, mirror);
    const Length leeway = std::min(place.width, place.height) * 0.45;
    const auto found = std::ranges::find_if(leaf.backs, [&](const Cell* back) {
        return face::coincide(back->box, place, leeway) &&
               are_alike(back->box.size(), place.size(), 7.5_mm);
    });
    return found == leaf.backs.end() ? nullptr : *found;
}

std::ptrdiff_t matches_of(const TwoSides& leaf, Mirror mirror) {
    return std::ranges::count_if(
        leaf.fronts, [&](const Cell* front) { return cell_behind(*front, leaf, mirror); });
}

Mirror likelier_mirror(const std::vector<TwoSides>& leaves) {
    const auto merit = [&](Mirror mirror) {
        std::pair<std::ptrdiff_t, int> sum;
        for (const TwoSides& leaf : leaves) {
            sum.first += matches_of(leaf, mirror);
            for (const Cell* front : leaf.fronts) {
                const Cell* back = cell_behind(*front, leaf, mirror);
                if (back &&
                    turn_of(back->turns) == turn_behind(turn_of(front->turns).value_or(0), mirror))
                    ++sum.second;
            }
        }
        return sum;
    };
    return merit(Mirror::rows) > merit(Mirror::columns) ? Mirror::rows : Mirror::columns;
}

Mirror mirror_of_flip(Size page, bool is_long_edge) {
    return (page.width <= page.height) == is_long_edge ? Mirror::columns : Mirror::rows;
}

std::vector<TwoSides> folded(const std::vector<const CardPage*>& pages, std::optional<Mirror> way) {
    std::vector<TwoSides> leaves;
    Cells firsts, seconds;
    for (const CardPage* page : pages) {
        TwoSides& leaf =
            leaves.emplace_back(TwoSides{{}, {}, page->size, page->fold ? page->fold : way});
        for (const Cell& cell : page->cells) {
            const bool is_second =
                leaf.mirror == Mirror::columns ? cell.box.centre().x > page->size.width / 2 + 1_mm
                : leaf.mirror                  ? cell.box.centre().y > page->size.height / 2 + 1_mm
                                               : false;
            (is_second ? leaf.backs : leaf.fronts).push_back(&cell);
            (is_second ? seconds : firsts).push_back(&cell);
        }
    }
    const bool is_ours = firsts.empty() || firsts.front()->evidence == Evidence::own;
    if (!is_ours && looks_of(firsts).size() == 1 && looks_of(seconds).size() > 1 &&
        seconds.size() >= firsts.size()) {
        for (TwoSides& leaf : leaves) std::swap(leaf.fronts, leaf.backs);
    }
    return leaves;
}

std::vector<TwoSides> two_sided(const std::vector<const CardPage*>& pages, bool backs_first) {
    std::vector<TwoSides> leaves;
    for (std::size_t at = 0; at < pages.size(); at += 2) {
        const bool has_reverse = at + 1 < pages.size();
        if (pages[at]->fold && (!has_reverse || pages[at + 1]->cells.empty())) {
            leaves.push_back(folded({pages[at]}, {}).front());
            continue;
        }
        TwoSides leaf{cells_on(*pages[at]), has_reverse ? cells_on(*pages[at + 1]) : Cells(),
                      pages[at]->size};
        if (backs_first && has_reverse) std::swap(leaf.fronts, leaf.backs);
        leaves.push_back(std::move(leaf));
    }
    return leaves;
}

std::vector<TwoSides> in_two_runs(const std::vector<const CardPage*>& pages, bool backs_first) {
    std::vector<TwoSides> leaves;
    const std::size_t half = pages.size() % 2 == 0 ? pages.size() / 2 : 0;
    for (std::size_t at = 0; at < half; ++at) {
        leaves.push_back({cells_on(*pages[at]), cells_on(*pages[at + half]), pages[at]->size});
        if (backs_first) std::swap(leaves.back().fronts, leaves.back().backs);
    }
    return leaves;
}

std::vector<TwoSides> those_with_backs(std::vector<TwoSides> leaves) {
    std::erase_if(leaves, [](const TwoSides& leaf) { return leaf.backs.empty(); });
    return leaves;
}

bool pair_off(const std::vector<TwoSides>& leaves) {
    const Mirror usual = likelier_mirror(leaves);
    return !leaves.empty() && std::ranges::all_of(leaves, [&](const TwoSides& leaf) {
        return leaf.fronts.size() == leaf.backs.size() &&
               matches_of(leaf, leaf.mirror.value_or(usual)) == std::ssize(leaf.fronts);
    });
}

bool lie_head_to_head(const std::vector<TwoSides>& leaves) {
    return std::ranges::all_of(leaves, [](const TwoSides& leaf) {
        return std::ranges::all_of(leaf.fronts, [&](const Cell* front) {
            const Mirror way = leaf.mirror.value();
            const Cell* back = cell_behind(*front, leaf, way);
            const auto turn = turn_of(front->turns);
            return back && turn && turn_behind(*turn, way) != *turn &&
                   turn_of(back->turns) == turn_behind(*turn, way);
        });
    });
}

bool is_of_one_design(const CardPage& page) {
    return page.cells.size() >= 4 && looks_of(cells_on(page)).size() == 1;
}

Likelihood likelihood_of(const std::vector<TwoSides>& leaves) {
    if (leaves.empty()) return Likelihood::no;
    const Mirror usual = likelier_mirror(leaves);
    Cells fronts, backs;
    std::size_t looks_by_leaf = 0;
    bool shows_mirroring = false;
    for (const TwoSides& leaf : leaves) {
        const bool all_match =
            matches_of(leaf, leaf.mirror.value_or(usual)) == std::ssize(leaf.fronts);
        const std::size_t looks = looks_of(leaf.backs).size();
        if (leaf.backs.size() < leaf.fronts.size() || leaf.fronts.empty() ||
            (!all_match && looks > 1))
            return Likelihood::no;
        fronts.insert(fronts.end(), leaf.fronts.begin(), leaf.fronts.end());
        backs.insert(backs.end(), leaf.backs.begin(), leaf.backs.end());
        looks_by_leaf += looks;
        const auto is_alone = [&](const Cell* front) {
            return std::ranges::none_of(leaf.backs, [&](const Cell* back) {
                return touches(back->box.grown(-5_mm), front->box);
            });
        };
        shows_mirroring = shows_mirroring ||
                          (all_match && !leaf.mirror && leaf.backs.size() == leaf.fronts.size() &&
                           std::ranges::any_of(leaf.fronts, is_alone));
    }
    if (shows_mirroring) return Likelihood::yes;
    const std::set<std::uint64_t> front_looks = looks_of(fronts), back_looks = looks_of(backs);
    if (std::ranges::any_of(back_looks,
                            [&](std::uint64_t look) { return front_looks.contains(look); }))
        return Likelihood::no;
    const bool recurs = looks_by_leaf > back_looks.size();
    if (recurs && (back_looks.size() == 1 || back_looks.size() * 3 <= front_looks.size()))
        return Likelihood::yes;
    const bool are_uniform = looks_by_leaf == leaves.size() && backs.size() >= leaves.size() * 3;
    return are_uniform && front_looks.size() > back_looks.size() ? Likelihood::maybe
                                                                 : Likelihood::no;
}

} // namespace playproof::finished

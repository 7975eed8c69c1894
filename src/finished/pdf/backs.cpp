#include "finished/pdf/backs.hpp"

#include "base/text.hpp"
#include "finished/pdf/pages.hpp"
#include "finished/pdf/two_sides.hpp"
#include "finished/sizes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace playproof::finished {
namespace {

class BackFinder {
public:
    BackFinder(const std::vector<CardPage>& pages, const Settings& settings,
               Diagnostics& diagnostics)
        : settings_(settings), diagnostics_(diagnostics) {
        for (const CardPage& page : pages) {
            // An empty page after fronts may be their reverse. Before any, it is not.
            if (!page.cells.empty() || all_.size() % 2 == 1) all_.push_back(&page);
            if (!page.cells.empty()) filled_.push_back(&page);
        }
    }

    Pairing as_told(Backs backs) {
        if (backs == Backs::none) return paired(backs, folded_flat(), "every card is a front");
        if (backs == Backs::first || backs == Backs::last) return with_backs_apart(backs);
        if (backs == Backs::fold) {
            const std::vector<TwoSides> across = folded(filled_, Mirror::rows),
                                        down = folded(filled_, Mirror::columns);
            const bool is_down = fold_merit(down) > fold_merit(across);
            return paired(backs, is_down ? down : across,
                          "each back is across the fold from its front");
        }
        std::vector<TwoSides> leaves = two_sided(all_, backs == Backs::backs_first);
        for (TwoSides& leaf : leaves) {
            if (!leaf.mirror && (backs == Backs::long_edge || backs == Backs::short_edge))
                leaf.mirror = mirror_of_flip(leaf.size, backs == Backs::long_edge);
        }
        return paired(backs, leaves,
                      backs == Backs::backs_first ? "each page of backs comes before its fronts"
                                                  : "every second page has the backs");
    }

    Pairing by_evidence(const std::string& duplex) {
        if (duplex.starts_with("/DuplexFlip") && settings_.pages.empty())
            return as_told(duplex == "/DuplexFlipLongEdge" ? Backs::long_edge : Backs::short_edge);
        if (std::ranges::any_of(filled_,
                                [](const CardPage* page) { return page->fold.has_value(); }))
            return paired(Backs::fold, folded(filled_, {}),
                          "each back is across the dashed line from its front");
        if (duplex == "/Simplex") return as_told(Backs::none);
        const std::vector<TwoSides> leaves = two_sided(all_, false);
        if (duplex.starts_with("/DuplexFlip") && filled_.front()->number % 2 == 1 &&
            leaves.size() * 2 == all_.size())
            return as_told(duplex == "/DuplexFlipLongEdge" ? Backs::long_edge : Backs::short_edge);
        const std::vector<TwoSides> backed = those_with_backs(leaves);
        if (auto pairing = by_marks_on_fronts(backed)) return *pairing;
        for (const Likelihood wanted : {Likelihood::yes, Likelihood::maybe}) {
            if (likelihood_of(backed) == wanted) {
                if (wanted == Likelihood::yes && backed.size() < leaves.size())
                    return with_bare_pages(leaves);
                return doubted(as_told(Backs::duplex), wanted);
            }
            if (likelihood_of(two_sided(all_, true)) == wanted)
                return doubted(as_told(Backs::backs_first), wanted);
            for (const Mirror way : {Mirror::rows, Mirror::columns}) {
                if (filled_.front()->cells.size() > 1 &&
                    likelihood_of(folded(filled_, way)) == wanted)
                    return doubted(paired(Backs::fold, folded(filled_, way),
                                          "one half of each page has the backs"),
                                   wanted);
            }
        }
        if (auto pairing = by_signs_of_a_fold()) return *pairing;
        return without_backs();
    }

private:
    std::vector<TwoSides> folded_flat() const {
        std::vector<TwoSides> leaves;
        for (const CardPage* page : filled_) leaves.push_back({cells_on(*page), {}, page->size});
        return leaves;
    }

    /// How many it pairs, then how alike its backs are, then whether the paper's longer side is
    /// halved.
    static std::tuple<std::ptrdiff_t, std::ptrdiff_t, bool>
    fold_merit(const std::vector<TwoSides>& leaves) {
        std::ptrdiff_t matches = 0;
        Cells backs;
        for (const TwoSides& leaf : leaves) {
            matches += matches_of(leaf, leaf.mirror.value());
            backs.insert(backs.end(), leaf.backs.begin(), leaf.backs.end());
        }
        const TwoSides& first = leaves.front();
        return {matches, -std::ssize(looks_of(backs)),
                (first.size.width > first.size.height) == (first.mirror == Mirror::rows)};
    }

    bool marks_only_fronts() const {
        for (std::size_t at = 0; at < all_.size(); ++at) {
            if (all_[at]->has_ticks != (at % 2 == 0)) return false;
            if (at % 2 == 1 && all_[at]->cells.size() > all_[at - 1]->cells.size()) return false;
        }
        return all_.size() % 2 == 0 && filled_.size() * 2 > all_.size();
    }

    /// The hint offers `backs`, or none.
    void warn_of(const std::string& doubt, Backs backs) const {
        diagnostics_.warn(Code::doubtful_cards, doubt, settings_.place,
                          fmt::format("say which: {}, or {}",
                                      settings_.typed("source_backs", name_of(backs)),
                                      settings_.typed("source_backs", "none")));
    }

    Pairing in_doubt(Pairing pairing, const std::string& doubt, Backs backs) const {
        pairing.is_sure = false;
        warn_of(doubt, backs);
        return pairing;
    }

    Pairing doubted(const Pairing& pairing, Likelihood likelihood) const {
        if (likelihood == Likelihood::yes) return pairing;
        return in_doubt(
            pairing,
            fmt::format(
                "it is taken that {}, since those are all alike; but they may be copies of a card",
                pairing.reason),
            pairing.backs);
    }

    /// Sheets of fronts may lack marks too, so that alone is not sure.
    std::optional<Pairing> by_marks_on_fronts(const std::vector<TwoSides>& backed) {
        if (!marks_only_fronts()) return std::nullopt;
        if (likelihood_of(backed) != Likelihood::no) return as_told(Backs::duplex);
        const Mirror usual = likelier_mirror(backed);
        Cells backs;
        std::ptrdiff_t matches = 0;
        for (const TwoSides& leaf : backed) {
            backs.insert(backs.end(), leaf.backs.begin(), leaf.backs.end());
            matches += matches_of(leaf, usual);
        }
        if (matches == 0) return std::nullopt;
        if (pair_off(backed) || looks_of(backs).size() * 2 <= backs.size()) {
            return in_doubt(as_told(Backs::duplex),
                            "it is taken that every second page has the backs, only since those "
                            "pages have no cut marks; they may be more fronts",
                            Backs::duplex);
        }
        return in_doubt(as_told(Backs::none),
                        "every card is taken as a front; but every second page has no cut marks, "
                        "so it may have the backs of some",
                        Backs::duplex);
    }

    Pairing with_bare_pages(const std::vector<TwoSides>& leaves) {
        std::vector<int> bare;
        for (const TwoSides& leaf : leaves) {
            if (leaf.backs.empty()) bare.push_back(leaf.fronts.front()->page);
        }
        return in_doubt(as_told(Backs::duplex),
                        fmt::format("it is taken that every second page has the backs; but none "
                                    "follow {}, so those cards have no back",
                                    pages_text(bare)),
                        Backs::duplex);
    }

    /// A line across the middle, and halves that lie head to head. Either alone leaves a doubt.
    std::optional<Pairing> by_signs_of_a_fold() const {
        for (const Mirror way : {Mirror::rows, Mirror::columns}) {
            const std::vector<TwoSides> leaves = folded(filled_, way);
            if (!pair_off(leaves)) continue;
            const bool has_line = std::ranges::all_of(
                filled_, [&](const CardPage* page) { return page->middle_line == way; });
            const bool is_turned = lie_head_to_head(leaves);
            if (!has_line && !is_turned) continue;
            Pairing pairing = paired(Backs::fold, leaves, "one half of each page has the backs");
            if (has_line && is_turned) return pairing;
            return in_doubt(
                pairing,
                fmt::format("it is taken that {}, since {}; but they may be more fronts",
                            pairing.reason,
                            has_line ? "a line parts the halves" : "it is upside down"),
                Backs::fold);
        }
        return std::nullopt;
    }

    Pairing without_backs() {
        Pairing pairing = as_told(Backs::none);
        pairing.is_sure = false;
        std::vector<std::string> ways;
        if (filled_.size() > 1) ways.emplace_back("duplex for every second page");
        if (pair_off(folded(filled_, Mirror::rows)) || pair_off(folded(filled_, Mirror::columns)))
            ways.emplace_back("fold for half of each page");
        if (filled_.size() > 2) ways.emplace_back("last for the last pages");
        pairing.reason = "no backs were found" +
                         (ways.empty() ? "" : "; if there are some, say " + listed(ways));
        if (!warn_of_a_run_of_backs()) warn_of_pages_of_one_design(pairing);
        return pairing;
    }

    bool warn_of_a_run_of_backs() const {
        if (filled_.size() < 4 || filled_.front()->cells.size() == 1) return false;
        for (const Backs backs : {Backs::last, Backs::first}) {
            const std::vector<TwoSides> leaves = in_two_runs(filled_, backs == Backs::first);
            std::vector<int> numbers;
            for (const TwoSides& leaf : leaves) numbers.push_back(leaf.backs.front()->page);
            const bool marks_the_rest = std::ranges::all_of(filled_, [&](const CardPage* page) {
                return page->has_ticks == (std::ranges::count(numbers, page->number) == 0);
            });
            if (likelihood_of(leaves) != Likelihood::yes && !(marks_the_rest && pair_off(leaves)))
                continue;
            warn_of(fmt::format("{} are taken as fronts, but they may be the backs of the others",
                                pages_text(numbers)),
                    backs);
            return true;
        }
        return false;
    }

    void warn_of_pages_of_one_design(const Pairing& pairing) const {
        if (filled_.size() < 3) return;
        for (const Backs backs : {Backs::last, Backs::first}) {
            const CardPage& page = backs == Backs::last ? *filled_.back() : *filled_.front();
            const auto is_alike = [&](const Pair& pair) {
                return pair.front->look == page.cells.front().look;
            };
            if (!is_of_one_design(page) || page.cells.size() < filled_[1]->cells.size() ||
                std::ranges::count_if(pairing.pairs, is_alike) > std::ssize(page.cells))
                continue;
            return warn_of(
                fmt::format("page {} is taken as copies of one card, but it may be the back of all",
                            page.number),
                backs);
        }
        // Copies of a card are on pages in a row, where backs come again after other fronts.
        std::map<std::uint64_t, std::size_t> last_seen;
        for (std::size_t at = 1; at < filled_.size(); ++at) {
            if (!is_of_one_design(*filled_[at])) continue;
            const std::size_t before =
                std::exchange(last_seen[filled_[at]->cells.front().look], at);
            if (before == 0 || before + 1 == at) continue;
            diagnostics_.warn(
                Code::doubtful_cards,
                fmt::format("{} are taken as copies of one card, but they may be backs",
                            pages_text({filled_[before]->number, filled_[at]->number})),
                settings_.place,
                fmt::format(
                    "if so, take each run of pages by itself, as with {} and {}; if not, "
                    "give {}",
                    settings_.typed("source_pages", fmt::format("{}-{}", filled_.front()->number,
                                                                filled_[before]->number)),
                    settings_.typed("source_backs", "last"),
                    settings_.typed("source_backs", "none")));
            return;
        }
    }

    /// A page of them for each page of fronts, if they pair so; or else one for all.
    Pairing with_backs_apart(Backs backs) {
        const std::vector<TwoSides> leaves = in_two_runs(filled_, backs == Backs::first);
        const CardPage& end = backs == Backs::first ? *filled_.front() : *filled_.back();
        if (likelihood_of(leaves) != Likelihood::yes &&
            (looks_of(cells_on(end)).size() == 1 || !pair_off(leaves)))
            return with_one_back(backs);
        return paired(backs, leaves,
                      fmt::format("the {} half of the pages has the backs, in the same order",
                                  backs == Backs::first ? "first" : "second"));
    }

    Pairing with_one_back(Backs backs) {
        std::vector<TwoSides> leaves = folded_flat();
        const auto page = backs == Backs::first ? leaves.begin() : std::prev(leaves.end());
        const Cells shown = page->fronts;
        leaves.erase(page);
        if (leaves.empty()) refuse_backs(backs);
        if (looks_of(shown).size() > 1) {
            diagnostics_.warn(
                Code::doubtful_cards,
                fmt::format("the backs on page {} differ, and the first is taken for every card",
                            shown.front()->page),
                settings_.place,
                "if each belongs to one front, give " + settings_.typed("source_backs", "duplex"));
        }
        Pairing pairing = paired(Backs::none, leaves,
                                 fmt::format("page {} has the back of all", shown.front()->page));
        pairing.backs = backs;
        for (Pair& pair : pairing.pairs) pair.back = shown.front();
        return pairing;
    }

    [[noreturn]] void refuse_backs(Backs backs) const {
        throw Failure(Code::doubtful_cards,
                      fmt::format("with {}, no card has a back",
                                  settings_.typed("source_backs", name_of(backs))),
                      settings_.place,
                      "check the pages and the grid, or give " +
                          settings_.typed("source_backs", "none"));
    }

    Pairing paired(Backs backs, const std::vector<TwoSides>& leaves, std::string reason) const {
        Pairing pairing{backs, {}, std::move(reason)};
        const Mirror usual = likelier_mirror(leaves);
        std::vector<int> spare;
        for (const TwoSides& leaf : leaves) {
            const Mirror mirror = leaf.mirror.value_or(usual);
            // A maker who has one back may not trouble to mirror it, or to leave out spare ones.
            const bool is_one_back = !leaf.fronts.empty() && looks_of(leaf.backs).size() == 1 &&
                                     leaf.backs.size() >= leaf.fronts.size();
            std::set<const Cell*> used;
            for (const Cell* front : leaf.fronts) {
                const Cell* back = cell_behind(*front, leaf, mirror);
                pairing.pairs.push_back(
                    {front, !back && is_one_back ? leaf.backs.front() : back, mirror});
                used.insert(back);
            }
            used.erase(nullptr);
            if (!is_one_back && used.size() < leaf.backs.size())
                spare.push_back(leaf.backs.front()->page);
        }
        const bool has_any =
            std::ranges::any_of(pairing.pairs, [](const Pair& pair) { return pair.back; });
        if (pairing.pairs.empty() || (settings_.backs && backs != Backs::none && !has_any))
            refuse_backs(backs);
        if (!spare.empty()) {
            diagnostics_.warn(
                Code::skipped_file,
                fmt::format("some backs on {} have no front, and are left out", pages_text(spare)),
                settings_.place,
                "if they are cards, give " + settings_.typed("source_backs", "none"));
        }
        return pairing;
    }

    const Settings& settings_;
    Diagnostics& diagnostics_;
    std::vector<const CardPage*> all_, filled_;
};

} // namespace

Pairing pair_backs(const std::vector<CardPage>& pages, const std::string& duplex,
                   const Settings& settings, Diagnostics& diagnostics) {
    BackFinder finder(pages, settings, diagnostics);
    return settings.backs ? finder.as_told(*settings.backs) : finder.by_evidence(duplex);
}

int turn_behind(int front, Mirror mirror) {
    return ((mirror == Mirror::columns ? 4 : 6) - front) % 4;
}

} // namespace playproof::finished

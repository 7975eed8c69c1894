#include "game/link_check.hpp"

#include "base/text.hpp"
#include "game/board.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace playproof {
namespace {

using Indexes = std::vector<std::size_t>;
/// For each space, those that are one step away.
using Steps = std::vector<Indexes>;

/// All that can be reached from `start` and is not yet `seen`, each after those that it leads to.
Indexes walk(const Steps& steps, std::size_t start, std::vector<bool>& seen) {
    Indexes found;
    if (seen[start]) return found;
    seen[start] = true;
    std::vector<std::pair<std::size_t, std::size_t>> way{{start, 0}};
    while (!way.empty()) {
        auto& [space, taken] = way.back();
        if (taken == steps[space].size()) {
            found.push_back(space);
            way.pop_back();
        } else if (const std::size_t next = steps[space][taken++]; !seen[next]) {
            seen[next] = true;
            way.emplace_back(next, 0);
        }
    }
    return found;
}

/// What a walk from each of `starts` in turn adds.
std::vector<Indexes> regions(const Steps& steps, const Indexes& starts) {
    std::vector<bool> seen(steps.size());
    std::vector<Indexes> all;
    for (const std::size_t start : starts) {
        if (!seen[start]) all.push_back(walk(steps, start, seen));
    }
    return all;
}

class LinkCheck {
public:
    LinkCheck(const Deck& board, Diagnostics& diagnostics)
        : board_(board), diagnostics_(diagnostics), in_order_(board.spaces.size()),
          onwards_(in_order_.size()), backwards_(in_order_.size()), either_(in_order_.size()) {
        std::iota(in_order_.begin(), in_order_.end(), 0);
        const SpaceFinder finder(board);
        for (const std::size_t from : in_order_) {
            for (const Link& link : board.spaces[from].links) {
                onwards_[from].push_back(link.to);
                backwards_[link.to].push_back(from);
                either_[from].push_back(link.to);
                either_[link.to].push_back(from);
            }
            for (const WrittenLink& link : board.spaces[from].written_links) {
                const auto to = finder.find(link.to);
                if (to && !link.by_grid) (link.one_way ? marked_ : plain_)[{from, *to}] = &link;
            }
        }
    }

    void run() {
        report_contradictions();
        report_lone_listings();
        const std::vector<Indexes> islands = regions(either_, in_order_);
        const Indexes& mainland = *std::ranges::max_element(islands, {}, &Indexes::size);
        for (const Indexes& island : islands) {
            if (&island != &mainland)
                report_unreachable(island, "add a link that joins it to the rest");
        }
        report_one_way_regions(mainland);
    }

private:
    using Written = std::map<std::pair<std::size_t, std::size_t>, const WrittenLink*>;

    const std::string& id(std::size_t space) const { return board_.spaces[space].id; }

    void name_space(Diagnostic& finding, std::size_t space) const {
        finding.details.set("deck", board_.id).set("card", id(space));
    }

    void report_unreachable(Indexes spaces, const std::string& hint) {
        std::ranges::sort(spaces);
        std::vector<std::string> names;
        for (const std::size_t space : spaces) names.push_back('"' + id(space) + '"');
        name_space(diagnostics_.warn(Code::unreachable_space,
                                     fmt::format("no link leads to {} from the rest of \"{}\"",
                                                 listed(names), board_.id),
                                     board_.spaces[spaces.front()].place,
                                     hint + "; if it stands apart on purpose, [[accept]] this"),
                   spaces.front());
    }

    void report_contradictions() {
        for (const auto& [ends, link] : marked_) {
            const auto [from, to] = ends;
            const bool is_listed = plain_.contains(ends) || plain_.contains({to, from});
            const bool is_mutual = marked_.contains({to, from});
            if (is_mutual ? from > to : !is_listed) continue;
            const std::string message =
                is_mutual ? fmt::format(R"("{}" and "{}" each have a one-way link to the other, )"
                                        "so it runs both ways",
                                        id(from), id(to))
                          : fmt::format(R"(the link from "{}" to "{}" is one-way, but "{}" also )"
                                        "lists it under links",
                                        id(from), id(to), id(plain_.contains(ends) ? from : to));
            name_space(diagnostics_.warn(Code::one_way_link, message, link->place,
                                         "keep it under links for both ways, or under one "
                                         "space's one_way for one"),
                       from);
        }
    }

    /// Whoever lists nearly every link at both its ends may think that one listing means one way.
    void report_lone_listings() {
        const auto is_lone = [&](const Written::value_type& entry) {
            const std::pair back(entry.first.second, entry.first.first);
            return !plain_.contains(back) && !marked_.contains(back) &&
                   !marked_.contains(entry.first);
        };
        if (std::ranges::count_if(plain_, is_lone) * 5 > std::ssize(plain_)) return;
        for (const auto& entry : plain_) {
            if (!is_lone(entry)) continue;
            const auto [from, to] = entry.first;
            name_space(
                diagnostics_.note(
                    Code::one_way_link,
                    fmt::format(R"("{0}" lists "{1}", but "{1}" does not list "{0}" as most )"
                                "spaces would; the link runs both ways all the same",
                                id(from), id(to)),
                    entry.second->place,
                    "list it at both ends, move it to one_way, or remove it if it is a slip"),
                from);
        }
    }

    /// The largest set of spaces that can all be reached from one another (Kosaraju's method).
    Indexes largest_circuit() const {
        Indexes finished;
        for (const Indexes& region : regions(onwards_, in_order_))
            finished.insert(finished.end(), region.begin(), region.end());
        std::ranges::reverse(finished);
        const std::vector<Indexes> circuits = regions(backwards_, finished);
        return *std::ranges::max_element(circuits, {}, &Indexes::size);
    }

    /// On a race track no space can be reached again, and that is meant. Where most can, the rest
    /// are suspect, except for a start that is listed first and a finish that is listed last.
    void report_one_way_regions(const Indexes& mainland) {
        const Indexes circuit = largest_circuit();
        if (circuit.size() * 2 <= mainland.size()) return;
        if (std::ranges::count(mainland, circuit.front()) == 0) return;
        std::vector<bool> reached(in_order_.size()), returns(in_order_.size());
        walk(onwards_, circuit.front(), reached);
        walk(backwards_, circuit.front(), returns);
        if (returns.front()) walk(onwards_, 0, reached);
        if (reached.back()) walk(backwards_, in_order_.back(), returns);
        Indexes unreached = mainland;
        std::erase_if(unreached, [&](std::size_t space) { return reached[space]; });
        if (!unreached.empty())
            report_unreachable(unreached, "one-way links only lead away, so move one to links");
        for (const auto& [ends, link] : marked_) {
            const auto [from, to] = ends;
            if (!returns[from] || returns[to]) continue;
            name_space(diagnostics_.warn(
                           Code::one_way_link,
                           fmt::format(R"(after the one-way link from "{}" to "{}", no way leads )"
                                       R"(back to the rest of "{}")",
                                       id(from), id(to), board_.id),
                           link->place,
                           "move it to links, or add a way out; for a dead end that is meant, "
                           "[[accept]] this"),
                       from);
        }
    }

    const Deck& board_;
    Diagnostics& diagnostics_;
    Indexes in_order_;
    Steps onwards_, backwards_, either_;
    Written plain_, marked_; ///< by the space that lists it, and the one that it names
};

} // namespace

void check_links(const Game& game, Diagnostics& diagnostics) {
    const auto is_linked = [](const Space& space) { return !space.links.empty(); };
    for (const Deck& deck : game.decks) {
        if (std::ranges::any_of(deck.spaces, is_linked)) LinkCheck(deck, diagnostics).run();
    }
}

} // namespace playproof

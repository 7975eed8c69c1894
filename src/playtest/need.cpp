#include "playtest/need.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::playtest {
namespace {

/// Whether so few of the games would go past a count in under 5% of runs, if that count fell short
/// in the share `risk` of all games. This is the binomial test, and assumes no distribution.
bool are_too_few(std::int64_t past, std::int64_t games, double risk) {
    const auto all = static_cast<double>(games);
    if (static_cast<double>(past) >= all * risk) return false;
    double log_chance = all * std::log1p(-risk);
    double total = std::exp(log_chance);
    for (std::int64_t count = 0; count < past; ++count) {
        const auto before = static_cast<double>(count);
        log_chance += std::log((all - before) / (before + 1) * risk / (1 - risk));
        total += std::exp(log_chance);
    }
    return total <= 0.05;
}

/// The first whole number from `low` for which `holds` is false; it is false from there to `high`.
template <typename Holds>
std::int64_t first_failing(std::int64_t low, std::int64_t high, const Holds& holds) {
    while (low < high) {
        const std::int64_t middle = low + (high - low) / 2;
        if (holds(middle)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/// The share that is covered by a count with `past` of the games ranked above it.
double share_shown(std::int64_t past, std::int64_t games) {
    constexpr std::int64_t steps = 100'000;
    const auto share = [](std::int64_t step) { return static_cast<double>(step) / steps; };
    return share(first_failing(
                     1, steps,
                     [&](std::int64_t step) { return are_too_few(past, games, 1 - share(step)); }) -
                 1);
}

Need need_in(const Tally& run, const Distribution& in_use) {
    const auto most = static_cast<std::int64_t>(in_use.moments.max());
    // A histogram may have rounded up.
    const auto covering = [&](double share) { return std::min(in_use.covering(share), most); };
    Need need{.in_sample = covering(share_covered), .most = most};
    if (run.exhaustive) return {need.in_sample, share_covered, need.in_sample, need.most, 1};
    const std::int64_t games = run.games();
    const std::int64_t expected_past = games / std::llround(1 / (1 - share_covered));
    need.covers = share_shown(expected_past, games);
    need.most_covers = share_shown(0, games);
    const std::int64_t allowed_past =
        first_failing(
            0, expected_past + 1,
            [&](std::int64_t past) { return are_too_few(past, games, 1 - share_covered); }) -
        1;
    if (allowed_past >= 0) {
        need.shown =
            covering(static_cast<double>(games - allowed_past) / static_cast<double>(games));
    }
    return need;
}

/// `use_in` gives a run's figures, or null if it has none.
template <typename UseIn>
Need greatest_need(std::span<const Tally> runs, const UseIn& use_in) {
    std::optional<Need> all;
    for (const Tally& run : runs) {
        const Distribution* use = use_in(run);
        if (run.games() == 0 || !use) continue;
        const Need own = need_in(run, *use);
        const Need before = all.value_or(own);
        all = {std::max(before.in_sample, own.in_sample), std::min(before.covers, own.covers),
               before.shown && own.shown ? std::max(before.shown, own.shown) : std::nullopt,
               std::max(before.most, own.most), std::min(before.most_covers, own.most_covers)};
    }
    return all.value_or(Need());
}

/// "20 damage tokens", "4 boats" or "3 battle dice".
std::string counted_stock(const Deck& deck) {
    const std::string& id = deck.id;
    if (deck.kind == ComponentKind::die) {
        const std::size_t noun = id.ends_with("dice") ? 4 : id.ends_with("die") ? 3 : 0;
        const std::string kind = noun > 0 ? id.substr(0, id.size() - noun) : id + ' ';
        return counted(deck.pieces(), kind + "die", kind + "dice");
    }
    const bool says_token = id.ends_with("token") || id.ends_with("tokens");
    const bool is_plural = id.ends_with('s') && !id.ends_with("ss") && !id.ends_with("us");
    if (is_plural && !says_token && deck.total() != 1) return thousands(deck.total()) + ' ' + id;
    return counted(deck.total(), says_token ? id.substr(0, id.rfind("token") + 5) : id + " token");
}

} // namespace

Need need_of(std::span<const Tally> runs, std::size_t component) {
    return greatest_need(runs, [&](const Tally& run) { return &run.in_use[component]; });
}

Need need_of(std::span<const Tally> runs, std::string_view counter,
             Distribution CounterTally::*end) {
    return greatest_need(runs, [&](const Tally& run) {
        const CounterTally* found = run.counters.find(counter);
        return found ? &(found->*end) : nullptr;
    });
}

std::string Need::advised_share() const {
    const double share = shown ? share_covered : most_covers;
    const auto thousandths = static_cast<int>(share * 1000 + 1e-6);
    return thousandths < 990 ? fmt::format("{}%", thousandths / 10)
                             : fmt::format("{}.{}%", thousandths / 10, thousandths % 10);
}

void Need::describe(Value& json) const {
    json.set("need", in_sample).set("need_covers", covers);
    json.set("shown_need", shown ? Value(*shown) : Value())
        .set("games_to_show", games_to_show_a_need);
}

std::string advise(const Deck& token, const Need& need) {
    const std::string box = "the box has " + counted_stock(token);
    if (!need.shown) {
        return fmt::format("{}; no game took more than {}, which is enough for at least {} of "
                           "games (it takes {} games to show 99.9%)",
                           box, thousands(need.most), need.advised_share(),
                           thousands(games_to_show_a_need));
    }
    std::string advice = fmt::format("{}; {} {} {} of games", box, thousands(*need.shown),
                                     need.shown == 1 ? "covers" : "cover", need.advised_share());
    if (*need.shown <= token.pieces() && need.most > token.pieces()) {
        advice += fmt::format(", but one took {}", thousands(need.most));
    }
    return advice;
}

} // namespace playproof::playtest

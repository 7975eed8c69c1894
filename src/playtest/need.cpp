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

Need need_in(const Tally& run, std::size_t component) {
    const Distribution& in_use = run.in_use[component];
    Need need{.in_sample = in_use.covering(share_covered),
              .most = static_cast<std::int64_t>(in_use.moments.max())};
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
            in_use.covering(static_cast<double>(games - allowed_past) / static_cast<double>(games));
    }
    return need;
}

} // namespace

Need need_of(std::span<const Tally> runs, std::size_t component) {
    std::optional<Need> all;
    for (const Tally& run : runs) {
        if (run.games() == 0) continue;
        const Need own = need_in(run, component);
        const Need before = all.value_or(own);
        all = {std::max(before.in_sample, own.in_sample), std::min(before.covers, own.covers),
               before.shown && own.shown ? std::max(before.shown, own.shown) : std::nullopt,
               std::max(before.most, own.most), std::min(before.most_covers, own.most_covers)};
    }
    return all.value_or(Need());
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
    const std::string noun = token.id.ends_with("token") || token.id.ends_with("tokens")
                                 ? token.id.substr(0, token.id.rfind("token") + 5)
                                 : token.id + " token";
    const std::string box = "the box has " + counted(token.total(), noun);
    if (!need.shown) {
        return fmt::format("{}; no game took more than {}, which is enough for at least {} of "
                           "games (it takes {} games to show 99.9%)",
                           box, thousands(need.most), need.advised_share(),
                           thousands(games_to_show_a_need));
    }
    std::string advice = fmt::format("{}; {} {} {} of games", box, thousands(*need.shown),
                                     need.shown == 1 ? "covers" : "cover", need.advised_share());
    if (*need.shown <= token.total() && need.most > token.total()) {
        advice += fmt::format(", but one took {}", thousands(need.most));
    }
    return advice;
}

} // namespace playproof::playtest

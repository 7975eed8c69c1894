#include "lab/study/survey.hpp"

#include "lab/study/use_watch.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace playproof::lab {
namespace {

using namespace table;

constexpr double survey_budget = 1.5e6;
constexpr std::int64_t most_survey_games = 1'000;
constexpr std::size_t pairs_of_each_batch = 2;
constexpr std::uint64_t survey_stream = 0x5EE;

/// The way in which the design is most often first offered, if choosing it there takes or uses it.
std::optional<Gateway> gateway_of(const Design& design, std::size_t number,
                                  const std::vector<Uses>& batches) {
    std::map<std::pair<Hash, std::string>, OfferWay> ways;
    double players = 0;
    bool is_given = false;
    for (const Uses& uses : batches) {
        for (auto way = uses.ways.lower_bound({number, 0, ""});
             way != uses.ways.end() && std::get<0>(way->first) == number; ++way) {
            ways[{std::get<1>(way->first), std::get<2>(way->first)}].merge(way->second);
        }
        players += static_cast<double>(uses.all.players);
        is_given = is_given || uses.given.contains(number);
    }
    const auto usual =
        std::ranges::max_element(ways, {}, [](const auto& way) { return way.second.players; });
    if (usual == ways.end() || players == 0) return std::nullopt;
    const OfferWay& way = usual->second;
    const bool can_pass = 2 * way.with_a_pass > way.players;
    const bool is_taken = 2 * way.kept > way.chosen || (way.is_own && can_pass);
    if (!is_taken || gives_up(way.prompt)) return std::nullopt;
    return Gateway{design,
                   way.prompt,
                   usual->first.second,
                   way.is_own,
                   can_pass,
                   is_given && !way.is_own,
                   false,
                   std::min(static_cast<double>(way.players) / players, 1.0)};
}

bool needs_skill(std::size_t design, const Uses& uses, const Gateways& gateways) {
    std::int64_t all = 0, followed = 0;
    for (auto sequel = uses.sequels.lower_bound({design, 0});
         sequel != uses.sequels.end() && sequel->first.first == design; ++sequel) {
        const Hash question = sequel->first.second;
        const auto asks_it = [&](const Gateway& gateway) {
            return hash_of_wording(gateway.prompt) == question;
        };
        all += sequel->second;
        if (question != 0 && std::ranges::none_of(gateways, asks_it)) followed += sequel->second;
    }
    return 2 * followed > all;
}

/// How many standard errors more its takers won with both than each alone explains.
double pair_promise(const Uses& uses, DesignPair pair) {
    constexpr std::int64_t fewest_players = 10;
    const WinCount both = uses.takers.at(pair), one = uses.takers.at({pair.first, pair.first}),
                   other = uses.takers.at({pair.second, pair.second});
    const std::array<WinCount, 4> cells{
        both,
        {uses.all.players - one.players - other.players + both.players,
         uses.all.wins - one.wins - other.wins + both.wins},
        {one.players - both.players, one.wins - both.wins},
        {other.players - both.players, other.wins - both.wins}};
    double excess = 0, variance = 0;
    for (std::size_t at = 0; at < cells.size(); ++at) {
        if (cells[at].players < fewest_players) return 0;
        const auto players = static_cast<double>(cells[at].players);
        excess += (at < 2 ? 1 : -1) * static_cast<double>(cells[at].wins) / players;
        variance += 0.25 / players;
    }
    return excess / std::sqrt(variance);
}

void add_pairs(CardSurvey& survey, const Uses& uses,
               const std::map<std::size_t, std::size_t>& gateways) {
    const auto of_gateways = [&](DesignPair pair) -> std::optional<DesignPair> {
        if (!gateways.contains(pair.first) || !gateways.contains(pair.second)) return std::nullopt;
        return DesignPair{gateways.at(pair.first), gateways.at(pair.second)};
    };
    for (const DesignPair& pair : uses.met_together) {
        const auto met = of_gateways(pair);
        if (!met) continue;
        survey.are_met_together[met->first][met->second] = true;
        survey.are_met_together[met->second][met->first] = true;
    }
    std::vector<std::pair<double, DesignPair>> ranked;
    for (const auto& [pair, count] : uses.takers) {
        const auto taken = of_gateways(pair);
        if (!taken || pair.first == pair.second ||
            std::ranges::count(survey.hopeful_pairs, *taken) > 0)
            continue;
        if (const double promise = pair_promise(uses, pair); promise > 0)
            ranked.emplace_back(-promise, *taken);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), pairs_of_each_batch));
    for (const auto& [promise, pair] : ranked) survey.hopeful_pairs.push_back(pair);
}

} // namespace

CardSurvey survey_cards(const Game& game, int players, const Forecast& forecast,
                        const bots::BotSpec& learned, std::uint64_t seed, int jobs) {
    const std::vector<Design> designs = designs_of(game);
    std::vector<Batch> batches;
    for (const Bots& bots : {Bots{learned}, Bots()}) {
        const double work = forecast.work(players, bots);
        batches.push_back({.game = &game,
                           .players = players,
                           .bots = bots,
                           .seed = Random::derive(seed, survey_stream),
                           .games = games_within(survey_budget, work, 50, most_survey_games),
                           .work_per_game = work});
    }
    const std::vector<Uses> uses =
        sum_batches(batches, {.jobs = jobs}, std::vector<Uses>(batches.size()),
                    [&](std::size_t, rules::Match& match, Uses& total) {
                        return watch_uses(match, designs, total);
                    });
    CardSurvey survey;
    std::map<std::size_t, std::size_t> gateways;
    for (std::size_t design = 0; design < designs.size(); ++design) {
        std::optional<Gateway> gateway = gateway_of(designs[design], design, uses);
        if (!gateway) continue;
        gateways[design] = survey.gateways.size();
        survey.gateways.push_back(std::move(*gateway));
    }
    for (const auto& [design, gateway] : gateways) {
        survey.gateways[gateway].needs_skill = needs_skill(design, uses.back(), survey.gateways);
    }
    survey.are_met_together.assign(gateways.size(), std::vector<bool>(gateways.size()));
    for (const Uses& each : uses) add_pairs(survey, each, gateways);
    const auto length = [](const Uses& each) {
        return static_cast<double>(each.decisions + 1) / static_cast<double>(each.games + 1);
    };
    survey.work_per_game = batches[0].work_per_game * length(uses[0]) / length(uses[1]);
    return survey;
}

} // namespace playproof::lab

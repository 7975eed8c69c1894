#include "lab/balance/steps.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::lab {
namespace {

/// A dead card is chosen less than this part as often as a random player would choose it.
constexpr double dead_part = 0.25;
/// Of the copies of a penalty that reach a player, more than this part are forced picks.
constexpr double forced_part = 0.25;
/// The least share of offers that count as always, for a card that is often one of several.
constexpr double always_share = 0.9;
constexpr double most_chance_for_always = 0.6;

/// Wins beyond chance, and how many chances there were.
struct Lift {
    Sample excess, weight;
    std::int64_t games = 0;
};

Lift lift_of_holding(const SumsByCount& by_count, const std::string& key) {
    const MetricTotal wins = pooled(by_count, Metric::card_win, key);
    return {wins.sum - wins_by_chance(by_count, Metric::card_win, key), wins.weight, wins.games};
}

Lift lift_of_choosing(const SumsByCount& by_count, const std::string& key) {
    const MetricTotal trial = pooled(by_count, Metric::card_trial, key);
    Lift lift{trial.sum, trial.weight, trial.games};
    // Surprises sum to zero on average, so taking their chance wins off only removes noise.
    for (const MetricSums* sums : by_count) {
        lift.excess = lift.excess - sums->read(Metric::card_surprise, key).sum *
                                        sums->read(Metric::any_seat_wins).ratio();
    }
    return lift;
}

/// Of a share of wins among that many chances, also where wins or losses are rare.
double variance_of_wins(double usual, double chances) {
    return chances > 0 ? allowing_for_rare_games(share_variance(usual, chances), 1 / chances) : 0;
}

void add_effect(Balance& balance, BalanceFigure figure, const Sample& effect, std::int64_t games,
                double least_variance, Claims& claims) {
    const Effect measured{effect, games, least_variance};
    figure.estimate = measured.estimate();
    BalanceFigure& added = balance.figures.add(std::move(figure));
    // A card that was put to trial is judged by that alone.
    if (balance.figures.find(Metric::card_worth, balance.study ? balance.study->players : 0,
                             "learned", added.subject))
        return;
    claims.add("cards", added.test.emplace(Significance{measured.p_against(0)}));
}

/// Winners often take more cards of every kind, so a card is measured against the rest of its deck.
void add_held_effects(Balance& balance, const SumsByCount& by_count, Claims& claims) {
    const double usual = pooled(by_count, Metric::any_seat_wins).ratio().value();
    std::map<const Deck*, Lift> decks;
    std::vector<Lift> lifts;
    for (const CardVerdict& card : balance.cards) {
        const Lift& lift = lifts.emplace_back(lift_of_holding(by_count, card.design.key));
        Lift& deck = decks[card.design.deck];
        deck = {deck.excess + lift.excess, deck.weight + lift.weight, deck.games + lift.games};
    }
    for (std::size_t at = 0; at < lifts.size(); ++at) {
        const Lift& lift = lifts[at];
        const Design& design = balance.cards[at].design;
        const Lift& deck = decks[design.deck];
        const Sample rest_weight = deck.weight - lift.weight;
        const std::int64_t rest_games = deck.games - lift.games;
        if (lift.games == 0) continue;
        Sample effect = lift.excess / lift.weight;
        double variance = variance_of_wins(usual, lift.weight.value());
        if (rest_games > 0) {
            effect = effect - (deck.excess - lift.excess) / rest_weight;
            variance += variance_of_wins(usual, rest_weight.value());
        }
        add_effect(balance, {Metric::card_held_effect, design.key, balance.overall, balance.bot},
                   effect, rest_games > 0 ? std::min(lift.games, rest_games) : lift.games, variance,
                   claims);
    }
}

void add_choice_effects(Balance& balance, const SumsByCount& by_count, Claims& claims) {
    const double usual = pooled(by_count, Metric::any_seat_wins).ratio().value();
    for (const CardVerdict& card : balance.cards) {
        const Lift lift = lift_of_choosing(by_count, card.design.key);
        if (lift.games == 0) continue;
        add_effect(balance,
                   {Metric::card_choice_effect, card.design.key, balance.overall, "random"},
                   lift.excess / lift.weight, lift.games,
                   variance_of_wins(usual, lift.weight.value()), claims);
    }
}

void add_use(Balance& balance, const Design& design, const SumsByCount& by_count, Claims& claims) {
    for (const Metric metric : {Metric::card_seen, Metric::card_chosen, Metric::card_win}) {
        const MetricTotal total = pooled(by_count, metric, design.key);
        if (total.games == 0) continue;
        BalanceFigure& figure = balance.figures.add(
            {metric, design.key, balance.overall, balance.bot, total.estimate(metric)});
        if (metric == Metric::card_win) {
            figure.expected = (wins_by_chance(by_count, metric, design.key) / total.weight).value();
        }
        if (metric != Metric::card_chosen) continue;
        const Sample chance = pooled(by_count, Metric::card_chance, design.key).ratio();
        figure.expected = chance.value();
        // A learnt bot may settle on one of two equal cards, so its choices alone prove nothing.
        if (balance.bot == "random" || balance.is_learnt) continue;
        const double share = figure.estimate.value;
        double p = 1;
        if (share < chance.value() * dead_part) p = total.p_against(chance * dead_part);
        if (share > always_share && chance.value() < most_chance_for_always) {
            p = total.p_against(always_share);
        }
        claims.add("cards", figure.test.emplace(Significance{p}));
    }
}

/// Whether the effect is far beyond those of the other cards of its deck, not the top of a slope.
bool stands_out(const Balance& balance, const Design& design, const BalanceFigure& effect) {
    double sum = 0;
    double squares = 0;
    double count = 0;
    for (const CardVerdict& other : balance.cards) {
        if (other.design.deck != design.deck || other.design.key == design.key) continue;
        const BalanceFigure* theirs = balance.card_figure(effect.metric, other.design);
        if (!theirs || theirs->estimate.games < fewest_games_to_test) continue;
        sum += theirs->estimate.value;
        squares += theirs->estimate.value * theirs->estimate.value;
        ++count;
    }
    const double spread =
        count > 0 ? std::sqrt(std::max(squares - sum * sum / count, 0.0) / count) : 0;
    return effect.estimate.value >= 2.5 * spread;
}

/// The figure that tells whether it helps: a cause, or a correlation that no cause speaks against.
const BalanceFigure* telling_effect(const Balance& balance, const CardVerdict& card,
                                    double slight) {
    const BalanceFigure* cause = balance.card_figure(Metric::card_choice_effect, card.design);
    const BalanceFigure* held = balance.card_figure(Metric::card_held_effect, card.design);
    const auto tells = [&](const BalanceFigure* effect) {
        return effect && effect->holds() && std::abs(effect->estimate.value) >= slight;
    };
    if (tells(cause)) return cause;
    if (!tells(held) || card.goes_with_a_side) return nullptr;
    if (!cause) return held;
    const bool has_room =
        held->estimate.value > 0 ? cause->estimate.high >= slight : cause->estimate.low <= -slight;
    return has_room ? held : nullptr;
}

/// Of a card that was not put to trial.
std::vector<Remark> judge(const Balance& balance, const CardVerdict& card) {
    const Design& design = card.design;
    const BalanceFigure* wins = balance.card_figure(Metric::card_win, design);
    const double fair = wins ? std::min(*wins->expected, 1 - *wins->expected) : 0.5;
    const double large = std::max(0.05, 0.3 * fair);
    std::vector<Remark> remarks;
    const BalanceFigure* effect = telling_effect(balance, card, std::max(0.02, 0.1 * fair));
    const double size = effect ? effect->estimate.value : 0;
    if (effect) remarks.push_back({size < 0 ? Verdict::weak : Verdict::strong, effect->metric});
    if (effect && size >= large && stands_out(balance, design, *effect)) {
        remarks.push_back({Verdict::dominant, effect->metric});
    }
    const BalanceFigure* chosen = balance.card_figure(Metric::card_chosen, design);
    if (!chosen || !chosen->holds()) return remarks;
    if (chosen->excess() > 0) {
        remarks.push_back({Verdict::always_chosen, Metric::card_chosen});
    } else if (size <= 0) {
        // A strong card that is chosen least is chosen to be given up. Greedy also passes over
        // every card whose worth shows only later.
        const bool has_a_reason =
            card.is_forced_on_players || (balance.bot == "greedy" && size == 0);
        remarks.push_back({has_a_reason ? Verdict::avoided : Verdict::dead, Metric::card_chosen});
    }
    return remarks;
}

/// Such as the cards of one faction's deck, or a role's card and its team.
void mark_sides(Balance& balance) {
    std::map<std::pair<std::int64_t, std::int64_t>, int> results;
    const auto result_of = [](const BalanceFigure& wins) {
        return std::pair<std::int64_t, std::int64_t>(wins.estimate.games,
                                                     std::llround(wins.estimate.value * 1e9));
    };
    for (const Metric metric : {Metric::card_win, Metric::tag_win, Metric::team_win}) {
        for (const BalanceFigure* wins :
             balance.figures.select(metric, balance.overall, balance.bot)) {
            // A tag may only be another name for holding one card, but a faction's has a group.
            const auto has_it = [&](const auto& group) {
                return group.second.find(wins->subject) != nullptr;
            };
            if (metric != Metric::tag_win || std::ranges::any_of(balance.tag_groups, has_it))
                ++results[result_of(*wins)];
        }
    }
    for (CardVerdict& card : balance.cards) {
        const BalanceFigure* wins = balance.card_figure(Metric::card_win, card.design);
        card.goes_with_a_side = wins && results[result_of(*wins)] > 1;
    }
}

} // namespace

std::string_view verdict_name(Verdict verdict) {
    constexpr std::array names{"unseen",  "dominant",      "dead",   "staple",
                               "avoided", "always-chosen", "strong", "weak"};
    return names[static_cast<std::size_t>(verdict)];
}

bool is_concern(Verdict verdict) { return verdict <= Verdict::dead; }

const Remark* CardVerdict::has(Verdict verdict) const {
    const auto found = std::ranges::find(remarks, verdict, &Remark::verdict);
    return found == remarks.end() ? nullptr : &*found;
}

void add_card_figures(Balance& balance, const SumsByCount& main, const SumsByCount& random,
                      Claims& claims) {
    for (Design& design : designs_of(*balance.game)) {
        const bool is_played = pooled(main, Metric::card_seen, design.key).sum.value() > 0;
        if (design.deck->kind == ComponentKind::token && !is_played) continue;
        add_use(balance, design, main, claims);
        const double forced = pooled(main, Metric::card_forced, design.key).sum.value();
        const double held = pooled(main, Metric::card_win, design.key).weight.value();
        balance.cards.push_back(
            {.design = std::move(design), .is_forced_on_players = forced > held * forced_part});
    }
    add_held_effects(balance, main, claims);
    add_choice_effects(balance, random, claims);
}

void judge_cards(Balance& balance) {
    std::map<const Deck*, bool> seen;
    for (const CardVerdict& card : balance.cards) {
        const BalanceFigure* figure = balance.card_figure(Metric::card_seen, card.design);
        seen[card.design.deck] |= figure && figure->estimate.value > 0;
    }
    std::map<std::string, std::size_t> tried;
    for (std::size_t at = 0; balance.study && at < balance.study->trials.size(); ++at) {
        if (balance.study->trials[at].was_played())
            tried[balance.study->survey.gateways[at].design.key] = at;
    }
    mark_sides(balance);
    for (CardVerdict& card : balance.cards) {
        const BalanceFigure* sightings = balance.card_figure(Metric::card_seen, card.design);
        if (sightings && sightings->estimate.value == 0 && seen[card.design.deck] &&
            sightings->estimate.high < 0.01) {
            card.remarks = {{Verdict::unseen, Metric::card_seen}};
        } else if (!balance.are_verdicts_withheld) {
            const auto trial = tried.find(card.design.key);
            card.remarks = trial == tried.end() ? judge(balance, card)
                                                : judge_studied_card(balance, trial->second);
        }
        std::ranges::sort(card.remarks, {}, &Remark::verdict);
        if (balance.game_as_typed.empty() ||
            !(card.has(Verdict::dominant) || card.has(Verdict::dead)))
            continue;
        card.tune_command = tune_command(balance, card);
    }
}

} // namespace playproof::lab

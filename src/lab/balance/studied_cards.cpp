#include "lab/balance/steps.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::lab {
namespace {

// Each of these is a part of a fair chance of winning.
constexpr double slight_part = 0.1, large_part = 0.3, staple_part = 0.3;
/// A dominant card is worth at least this many times what its peers are.
constexpr double times_its_peers = 2;
/// A card that is worth this much of a win is no measure for others.
constexpr double towering = 0.4;
/// Nor is a card dominant beside one that is worth this many times as much.
constexpr double overshadowing = 1.5;
/// A card in the hand is dead if it does less than this part of what its peers do.
constexpr double dead_in_hand = 0.2;
/// A card that adds less than this to the chance of winning, against nothing at all, is dead.
constexpr double next_to_nothing = 0.02;

Effect worth_effect(const CardTrial& trial) { return paired_difference(trial.free, trial.barred); }
Effect take_effect(const CardTrial& trial) {
    return paired_difference(trial.made_to_take, trial.barred);
}

/// Less the mean of its peers; nothing if none was played. Of four or more, the best and the worst
/// are left out, so that one odd card does not colour the verdicts on the others.
std::optional<Effect> beyond_peers(const CardStudy& study, std::size_t card,
                                   const std::vector<std::size_t>& peers,
                                   Effect (*measure)(const CardTrial&)) {
    std::vector<Sample> theirs;
    for (const std::size_t peer : peers) {
        const CardTrial& trial = study.trials[peer];
        if (peer == study.set_aside || !trial.was_played() ||
            trial.barred.games < fewest_games_to_test)
            continue;
        if (trial.worth().value() < towering) theirs.push_back(measure(trial).size);
    }
    if (theirs.empty()) return std::nullopt;
    std::ranges::stable_sort(theirs, {}, &Sample::value);
    const std::span<const Sample> usual =
        theirs.size() < 4 ? std::span(theirs) : std::span(theirs).subspan(1, theirs.size() - 2);
    Effect own = measure(study.trials[card]);
    for (const Sample& peer : usual) own.size = own.size - peer / static_cast<double>(usual.size());
    return own;
}

bool is_overshadowed(const CardStudy& study, std::size_t card) {
    const double worth = study.trials[card].worth().value();
    for (std::size_t other = 0; other < study.trials.size(); ++other) {
        const bool is_rival = study.survey.are_met_together[card][other] &&
                              !study.peers[other].alike.empty() && !study.peers[other].is_dearest;
        if (is_rival && study.trials[other].worth().value() > overshadowing * worth) return true;
    }
    return false;
}

class StudyFigures {
public:
    StudyFigures(Balance& balance, Claims& claims) : balance_(balance), claims_(claims) {}

    void add_total(Metric metric, const std::string& subject, const MetricTotal& total) {
        if (total.games > 0) add(metric, subject, total.estimate(metric));
    }

    BalanceFigure& add(Metric metric, const std::string& subject, const Estimate& estimate) {
        return balance_.figures.add(
            {metric, subject, balance_.study->players, "learned", estimate});
    }

    void test(BalanceFigure& figure, double p) {
        claims_.add("cards", figure.test.emplace(Significance{p}));
    }

    void add_card(std::size_t card) {
        const CardStudy& study = *balance_.study;
        const CardTrial& trial = study.trials[card];
        const std::string& key = study.survey.gateways[card].design.key;
        for (const Metric metric :
             {Metric::card_taken, Metric::card_takers, Metric::card_taken_when}) {
            add_total(metric, key, study.habits.read(metric, key));
        }
        if (!trial.was_played()) return;
        const double fair = trial.free.ratio().value();
        add_total(Metric::card_barred_win, key, trial.barred);
        add_total(Metric::card_made_win, key, trial.made_to_take);
        for (const Metric metric : {Metric::card_barred_win, Metric::card_made_win}) {
            balance_.figures.find(metric, study.players, "learned", key)->expected = fair;
        }
        add(Metric::card_take_effect, key, take_effect(trial).estimate());
        BalanceFigure& worth = add(Metric::card_worth, key, worth_effect(trial).estimate());
        if (const auto over = beyond_peers(study, card, study.peers[card].alike, worth_effect)) {
            test(add(Metric::card_worth_over_peers, key, over->estimate()), over->p_against(0));
        } else {
            test(worth, worth_effect(trial).p_against(0));
        }
        if (const auto over = beyond_peers(study, card, study.peers[card].beside, take_effect)) {
            test(add(Metric::card_take_over_peers, key, over->estimate()), over->p_against(0));
        }
        if (!trial.against_nothing || trial.against_nothing->first.games == 0) return;
        const Effect gain =
            paired_difference(trial.against_nothing->first, trial.against_nothing->second);
        test(add(Metric::card_over_nothing, key, gain.estimate()),
             gain.size.value() <= 0 ? gain.p_against(next_to_nothing) : 1);
    }

    void add_pair(const PairTrial& pair) {
        const Effect with_other = paired_difference(pair.both, pair.only_other);
        const Effect alone = paired_difference(pair.only_one, pair.neither);
        const Effect together{with_other.size - alone.size, std::min(with_other.games, alone.games),
                              std::max(with_other.least_variance, alone.least_variance)};
        if (together.games == 0) return;
        // Two handicaps cannot both take all of a chance, so the odds must show it too.
        const auto odds = [](const MetricTotal& wins) {
            return (wins.sum.value() + 1) / (wins.weight.value() - wins.sum.value() + 1);
        };
        constexpr double least_odds_ratio = 1.25;
        const bool adds = together.size.value() > 0 &&
                          odds(pair.both) > std::max({odds(pair.neither), odds(pair.only_one),
                                                      odds(pair.only_other)}) &&
                          odds(pair.both) * odds(pair.neither) >=
                              least_odds_ratio * odds(pair.only_one) * odds(pair.only_other);
        test(add(Metric::pair_effect, pair_name(*balance_.study, pair), together.estimate()),
             adds ? together.p_against(0) : 1);
    }

private:
    Balance& balance_;
    Claims& claims_;
};

} // namespace

std::string pair_name(const CardStudy& study, const PairTrial& pair) {
    return study.survey.gateways[pair.one].design.key + " + " +
           study.survey.gateways[pair.other].design.key;
}

void add_study_figures(Balance& balance, Claims& claims) {
    const CardStudy& study = *balance.study;
    StudyFigures figures(balance, claims);
    for (std::size_t card = 0; card < study.trials.size(); ++card) figures.add_card(card);
    for (const PairTrial& pair : study.pairs) figures.add_pair(pair);
    for (const std::string& answer : study.habits.subjects(Metric::answer)) {
        figures.add_total(Metric::answer, answer, study.habits.read(Metric::answer, answer));
    }
}

double fair_chance(const Balance& balance) {
    const double wins = balance.study->habits.read(Metric::own_win).ratio().value();
    return std::clamp(std::min(wins, 1 - wins), 0.2, 0.5);
}

std::vector<Remark> judge_studied_card(const Balance& balance, std::size_t card) {
    const CardStudy& study = *balance.study;
    const Gateway& gateway = study.survey.gateways[card];
    const auto figure = [&](Metric metric) { return balance.card_figure(metric, gateway.design); };
    const auto shown = [&](Metric metric) {
        return figure(metric) && figure(metric)->holds() ? figure(metric)->estimate.value : 0;
    };
    const double fair = fair_chance(balance), worth = figure(Metric::card_worth)->estimate.value;
    const double worth_over = shown(Metric::card_worth_over_peers),
                 take_over = shown(Metric::card_take_over_peers);
    std::vector<Remark> remarks;
    const bool stands_out =
        worth_over >= large_part * fair && worth >= times_its_peers * (worth - worth_over);
    // What has no like at its price, or is the prize that the others pay for, is meant to be
    // needed.
    const bool is_prize = !gateway.is_own && study.peers[card].is_dearest;
    const bool is_often_offered = gateway.offered >= 1.0 / 3;
    if (stands_out && !is_prize && !is_overshadowed(study, card)) {
        remarks.push_back({Verdict::dominant, Metric::card_worth_over_peers});
    } else if (!gateway.is_own && is_often_offered &&
               ((stands_out && is_prize) || shown(Metric::card_worth) >= staple_part * fair)) {
        return {{Verdict::staple, Metric::card_worth}};
    }
    // The fault may be the bot's, if it must choose well to gain from the card and seldom has it.
    const bool is_unpractised = gateway.needs_skill && figure(Metric::card_over_nothing);
    const bool is_weak = take_over <= -slight_part * fair && !is_unpractised;
    const double take = figure(Metric::card_take_effect)->estimate.value;
    if (figure(Metric::card_over_nothing) && figure(Metric::card_over_nothing)->holds()) {
        remarks.push_back(
            {gateway.needs_skill ? Verdict::avoided : Verdict::dead, Metric::card_over_nothing});
    } else if (is_weak && gateway.is_own && gateway.can_pass &&
               worth < dead_in_hand * (take - take_over) &&
               take < dead_in_hand * (take - take_over)) {
        remarks.push_back({Verdict::dead, Metric::card_take_over_peers});
    }
    // The best of several cards that are all a mistake to take is not strong.
    if (take_over >= slight_part * fair && take > -slight_part * fair) {
        remarks.push_back({Verdict::strong, Metric::card_take_over_peers});
    } else if (stands_out) {
        remarks.push_back({Verdict::strong, Metric::card_worth_over_peers});
    } else if (is_weak && worth < slight_part * fair + std::max(take - take_over, 0.0)) {
        // A card that is much missed is not weak, however early it was forced on a player.
        remarks.push_back({Verdict::weak, Metric::card_take_over_peers});
    }
    return remarks;
}

} // namespace playproof::lab

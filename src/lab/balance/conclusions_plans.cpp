#include "base/text.hpp"
#include "lab/balance/steps.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::lab {
namespace {

constexpr std::size_t most_habits_told = 5, most_answers_told = 3;
/// A plan crowds out the others if this share of players follow it, and those who may not are left
/// with less than half of their chance.
constexpr double crowding_share = 0.8;

struct Habit {
    const Design* design = nullptr;
    const BalanceFigure *taken = nullptr, *takers = nullptr, *when = nullptr;
};

/// The most taken first.
std::vector<Habit> habits_of(const Balance& balance) {
    std::vector<Habit> habits;
    for (const Gateway& gateway : balance.study->survey.gateways) {
        const Design& design = gateway.design;
        const Habit habit{&design, balance.card_figure(Metric::card_taken, design),
                          balance.card_figure(Metric::card_takers, design),
                          balance.card_figure(Metric::card_taken_when, design)};
        if (habit.taken) habits.push_back(habit);
    }
    std::ranges::stable_sort(habits, std::greater(),
                             [](const Habit& habit) { return habit.taken->estimate.value; });
    return habits;
}

std::string answers_text(const Balance& balance) {
    std::vector<const BalanceFigure*> answers = balance.figures.select(Metric::answer);
    std::erase_if(answers,
                  [](const BalanceFigure* answer) { return answer->estimate.value <= 0.5; });
    std::ranges::stable_sort(answers, std::greater(),
                             [](const BalanceFigure* answer) { return answer->estimate.games; });
    answers.resize(std::min(answers.size(), most_answers_told));
    std::vector<std::string> parts;
    for (const BalanceFigure* answer : answers) {
        parts.push_back(
            fmt::format("“{}” ({} of the time)", answer->subject, percent(answer->estimate.value)));
    }
    return parts.empty() ? "" : fmt::format("It usually answers {}.", listed(parts, "and"));
}

void conclude_on_habits(Balance& balance) {
    std::vector<std::string> taken, left, sentences;
    for (const Habit& habit : habits_of(balance)) {
        if (habit.takers->estimate.value < hardly_ever) {
            left.push_back(habit.design->title);
        } else if (taken.size() < most_habits_told) {
            taken.push_back(fmt::format("{} ({:.1f} a game, {})", habit.design->title,
                                        habit.taken->estimate.value,
                                        moment_text(habit.when->estimate.value)));
        }
    }
    if (!taken.empty())
        sentences.push_back(fmt::format("Most often it chooses {}.", listed(taken, "and")));
    if (!left.empty())
        sentences.push_back(fmt::format("It hardly ever touches {}.", listed(left, "or")));
    if (std::string answers = answers_text(balance); !answers.empty())
        sentences.push_back(std::move(answers));
    if (sentences.empty()) return;
    describe(balance, "how-it-plays", Tone::remark,
             fmt::format("How the bot plays with {}", counted(balance.study->players, "player")),
             join(sentences, " "));
}

void conclude_on_crowding(Balance& balance) {
    const Design* vital = nullptr;
    const BalanceFigure* without = nullptr;
    std::vector<std::string> openings;
    for (const CardVerdict& card : balance.cards) {
        const BalanceFigure* barred = balance.card_figure(Metric::card_barred_win, card.design);
        if (!barred || !balance.card_figure(Metric::card_worth_over_peers, card.design) ||
            card.has(Verdict::staple))
            continue;
        if (!without || barred->excess() < without->excess()) {
            vital = &card.design;
            without = barred;
        }
        const BalanceFigure* made = balance.card_figure(Metric::card_made_win, card.design);
        if (made->estimate.low >= 0.8 * *made->expected) openings.push_back(card.design.title);
    }
    if (!vital) return;
    const BalanceFigure* takers = balance.card_figure(Metric::card_takers, *vital);
    const std::string barred = fmt::format(
        "a player who is barred from {} wins {} {}, and a free one {}", vital->title,
        stated(*without), backing(*without), to_text(*without->expected, FigureUnit::share));
    if (takers->estimate.low >= crowding_share && without->estimate.high < *without->expected / 2 &&
        balance.card_figure(Metric::card_worth_over_peers, *vital)->holds()) {
        claim(balance, "one-plan", Tone::concern,
              fmt::format("Plans without {} are crowded out", vital->title),
              fmt::format("Of those who are offered it, {} take it; {}.", stated(*takers), barred));
        balance.conclusions.back().cards = {vital->key};
        return;
    }
    std::string evidence =
        fmt::format("Staples aside, the card that is missed most is {}: {}.", vital->title, barred);
    if (!openings.empty()) {
        evidence += fmt::format(
            " A player keeps most of their chance when made to take {} at the first offer.",
            listed(openings, "or"));
    }
    const bool is_clear = without->estimate.low >= *without->expected / 2;
    describe(balance, "several-plans", is_clear ? Tone::good : Tone::remark,
             is_clear ? "No one plan crowds out the others"
                      : "No one plan is shown to crowd out the others",
             evidence);
}

void conclude_on_pairs(Balance& balance) {
    const CardStudy& study = *balance.study;
    std::vector<std::string> tried;
    bool found = false;
    for (const PairTrial& pair : study.pairs) {
        const BalanceFigure* effect = balance.figures.find(Metric::pair_effect, study.players,
                                                           "learned", pair_name(study, pair));
        if (!effect) continue;
        const Design &one = study.survey.gateways[pair.one].design,
                     &other = study.survey.gateways[pair.other].design;
        tried.push_back(fmt::format("{} with {}", one.title, other.title));
        if (!effect->holds()) continue;
        found = true;
        const auto wins = [](const MetricTotal& total) {
            return to_text(total.ratio().value(), FigureUnit::share);
        };
        claim(balance, "card-pair", Tone::remark,
              fmt::format("{} and {} are worth more together", one.title, other.title),
              fmt::format("A player wins {} with both, {} with only {}, {} with only {}, and {} "
                          "with neither. "
                          "That is {:.1f} percentage points more than the two add alone {}.",
                          wins(pair.both), wins(pair.only_one), one.title, wins(pair.only_other),
                          other.title, wins(pair.neither), effect->estimate.value * 100,
                          backing(*effect)));
        balance.conclusions.back().cards = {one.key, other.key};
    }
    if (found || tried.empty()) return;
    describe(balance, "no-card-pair", Tone::remark,
             "No two cards are shown to be worth more together",
             fmt::format("Only the likeliest were put to trial: {}.", listed(tried, "and")));
}

} // namespace

std::string moment_text(double share_of_game) {
    return share_of_game < 0.35 ? "early" : share_of_game > 0.65 ? "late" : "mid-game";
}

void conclude_on_plans(Balance& balance) {
    if (!balance.study) return;
    conclude_on_habits(balance);
    if (balance.are_verdicts_withheld) return;
    conclude_on_crowding(balance);
    conclude_on_pairs(balance);
}

} // namespace playproof::lab

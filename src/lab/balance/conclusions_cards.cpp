#include "base/text.hpp"
#include "lab/balance/steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::lab {
namespace {

constexpr std::size_t most_cards_named = 3;

std::string card_evidence(const Balance& balance, const CardVerdict& card, Metric evidence) {
    const BalanceFigure& figure = *balance.card_figure(evidence, card.design);
    const std::string& title = card.design.title;
    const std::string points =
        fmt::format("{:.1f} percentage points", std::abs(figure.estimate.value) * 100);
    const bool helps = figure.estimate.value > 0;
    const auto other = [&](Metric metric) { return balance.card_figure(metric, card.design); };
    switch (evidence) {
    case Metric::card_worth:
    case Metric::card_worth_over_peers: {
        const BalanceFigure& barred = *other(Metric::card_barred_win);
        std::string bar = fmt::format("Barred from {}, a player's wins fall from {} to {} {}.",
                                      title, to_text(*barred.expected, FigureUnit::share),
                                      stated(barred), backing(barred));
        if (evidence == Metric::card_worth) return bar;
        return fmt::format(
            "{} A bar on one of its peers costs {:.1f} percentage points.", bar,
            std::max(other(Metric::card_worth)->estimate.value - figure.estimate.value, 0.0) * 100);
    }
    case Metric::card_take_over_peers:
        return fmt::format("Taking {} at the first offer, against being barred from it, does {} {} "
                           "for a player than the same does with its peers {}.",
                           title, points, helps ? "more" : "less", backing(figure));
    case Metric::card_over_nothing:
        return fmt::format("{} is hardly ever chosen, and a player who is made to take one wins {} "
                           "less than one who takes nothing {}.",
                           title, points, backing(figure));
    case Metric::card_choice_effect:
        return fmt::format(
            "Choosing {} over another card of its deck {} the chance of winning by {} {}.", title,
            helps ? "raises" : "lowers", points, backing(figure));
    case Metric::card_held_effect:
        return fmt::format("{} {} goes with a chance of winning that is {} {} {}.",
                           balance.cooperative ? "Meeting" : "Holding", title, points,
                           helps ? "higher" : "lower", backing(figure));
    case Metric::card_chosen:
        return fmt::format("{} is chosen in {} of its offers {}, where chance would give {}.",
                           title, stated(figure), backing(figure),
                           to_text(*figure.expected, FigureUnit::share));
    default:
        return fmt::format("{} is seen in {} of games {}.", title, stated(figure), backing(figure));
    }
}

/// The most extreme first.
std::vector<const CardVerdict*> cards_judged(const Balance& balance, Verdict verdict) {
    std::vector<const CardVerdict*> cards;
    for (const CardVerdict& card : balance.cards) {
        if (card.has(verdict)) cards.push_back(&card);
    }
    std::ranges::stable_sort(cards, std::greater(), [&](const CardVerdict* card) {
        return std::abs(balance.card_figure(card->has(verdict)->evidence, card->design)->excess());
    });
    return cards;
}

struct VerdictWords {
    Verdict verdict;
    Tone tone;
    std::string_view of_one, of_many;
};

constexpr std::array card_wordings{
    VerdictWords{Verdict::dominant, Tone::concern, "is dominant", "are dominant"},
    VerdictWords{Verdict::dead, Tone::concern, "is a dead card", "are dead cards"},
    VerdictWords{Verdict::unseen, Tone::concern, "is never seen", "are never seen"},
    VerdictWords{Verdict::staple, Tone::remark, "is a staple, which nobody can do without",
                 "are staples, which nobody can do without"},
    VerdictWords{Verdict::avoided, Tone::remark, "is avoided where there is a choice",
                 "are avoided where there is a choice"},
    VerdictWords{Verdict::always_chosen, Tone::remark, "is hardly ever passed over",
                 "are hardly ever passed over"},
    VerdictWords{Verdict::strong, Tone::remark, "is stronger than its peers",
                 "are stronger than their peers"},
    VerdictWords{Verdict::weak, Tone::remark, "is weaker than its peers",
                 "are weaker than their peers"},
};

void conclude_on(Balance& balance, const VerdictWords& wording) {
    const std::vector<const CardVerdict*> cards = cards_judged(balance, wording.verdict);
    if (cards.empty()) return;
    Conclusion conclusion{.code = fmt::format("{}-card", verdict_name(wording.verdict)),
                          .tone = wording.tone,
                          .is_claim = wording.verdict != Verdict::unseen};
    std::vector<std::string> titles;
    std::vector<std::string> sentences;
    bool correlated = false;
    const std::size_t named =
        wording.tone == Tone::concern || cards.size() <= 3 ? most_cards_named : 2;
    for (const CardVerdict* card : cards) {
        conclusion.cards.push_back(card->design.key);
        if (titles.size() == named) continue;
        titles.push_back(card->design.title);
        if (wording.tone != Tone::concern && !sentences.empty()) continue;
        const Metric evidence = card->has(wording.verdict)->evidence;
        sentences.push_back(card_evidence(balance, *card, evidence));
        correlated = correlated || evidence == Metric::card_held_effect;
        if (wording.tone == Tone::concern && !card->tune_command.empty()) {
            conclusion.commands.push_back(card->tune_command);
        }
    }
    if (cards.size() > titles.size()) {
        titles.push_back(fmt::format("{} more", cards.size() - titles.size()));
    }
    if (wording.verdict == Verdict::avoided && balance.bot == "greedy") {
        sentences.emplace_back("That may be the bot: greedy sees only what a card does at once.");
    }
    const Metric first_evidence = cards.front()->has(wording.verdict)->evidence;
    if (wording.verdict == Verdict::avoided && first_evidence == Metric::card_over_nothing) {
        sentences.emplace_back(
            "That may be the bot: the card asks for choices that it has not mastered.");
    }
    if (wording.verdict == Verdict::dead && balance.study) {
        sentences.emplace_back("A card that needs others to work may only be beyond the bot.");
    }
    if (correlated) {
        sentences.emplace_back(
            "That is only a correlation: a card may go to those who are winning or losing anyway.");
    }
    conclusion.headline = fmt::format("{} {}", listed(titles, "and"),
                                      cards.size() == 1 ? wording.of_one : wording.of_many);
    conclusion.evidence = join(sentences, " ");
    balance.conclusions.push_back(std::move(conclusion));
}

void conclude_that_none_dominates(Balance& balance) {
    std::vector<double> reaches;
    for (const CardVerdict& card : balance.cards) {
        if (card.has(Verdict::dominant)) return;
        double reach = 1;
        for (const Metric metric : {Metric::card_held_effect, Metric::card_choice_effect,
                                    Metric::card_worth_over_peers}) {
            const BalanceFigure* effect = balance.card_figure(metric, card.design);
            if (!effect || !effect->test || effect->estimate.games < fewest_games_to_test) continue;
            reach = std::min(reach, (effect->estimate.high - effect->estimate.low) / 2);
        }
        if (reach < 1 && reach > 0) reaches.push_back(reach);
    }
    if (reaches.empty()) return;
    std::ranges::sort(reaches);
    const double typical = reaches[reaches.size() / 2];
    // Where next to nothing is won, every card's effect is next to nothing too.
    const BalanceFigure* ends =
        balance.overall_figure(balance.cooperative ? Metric::win_rate : Metric::no_winner);
    const bool end_alike =
        ends && (ends->estimate.value == 1 || (balance.cooperative && ends->estimate.value == 0));
    if (end_alike || (balance.cooperative && typical < 0.002)) {
        describe(balance, "no-dominant-card", Tone::remark,
                 "Too few games are won or lost to judge the cards",
                 "Nearly all end alike. Try other --bots, or other values.");
        return;
    }
    const bool is_sharp = typical <= 0.05;
    describe(balance, "no-dominant-card", is_sharp ? Tone::good : Tone::remark,
             is_sharp ? "No card is found to dominate"
                      : "Too few games to rule out a dominant card",
             fmt::format("Of {} {}, none is shown to stand far above its peers. A typical card's "
                         "effect on winning is known to within {:.1f} percentage points.",
                         counted(std::ssize(reaches), "card"),
                         balance.study ? "with peers to compare" : "measured", typical * 100));
}

} // namespace

void conclude_on_cards(Balance& balance) {
    for (const VerdictWords& wording : card_wordings) conclude_on(balance, wording);
    if (!balance.are_verdicts_withheld) conclude_that_none_dominates(balance);
}

} // namespace playproof::lab

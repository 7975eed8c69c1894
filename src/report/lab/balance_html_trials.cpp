#include "base/text.hpp"
#include "report/lab/balance_sections.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::report {

using lab::Metric;

Html trials_html(const BalanceReport& report) {
    const lab::Balance& balance = report.balance;
    if (!balance.study) return {};
    std::vector<const lab::CardVerdict*> cards;
    for (const lab::CardVerdict& card : balance.cards) {
        if (balance.card_figure(Metric::card_worth, card.design)) cards.push_back(&card);
    }
    if (cards.empty()) return {};
    std::ranges::stable_sort(cards, std::greater(), [&](const lab::CardVerdict* card) {
        return balance.card_figure(Metric::card_worth, card->design)->estimate.value;
    });
    constexpr std::array columns{
        CardColumn{Metric::card_takers, "Chosen by", "of those offered it"},
        CardColumn{Metric::card_worth, "Worth", "what a bar costs"},
        CardColumn{Metric::card_worth_over_peers, "Beyond its peers", "in worth"},
        CardColumn{Metric::card_take_effect, "Taking it", "against being barred"},
        CardColumn{Metric::card_over_nothing, "Against nothing", "if seldom chosen"}};
    Html apart;
    if (const std::optional<std::size_t> aside = balance.study->set_aside) {
        apart = tag("p.notice", fmt::format("“Chosen by” is of the whole game. The rest, for every "
                                            "card but {0}, is of the game without {0}.",
                                            balance.study->survey.gateways[*aside].design.title));
    }
    const char* subject = balance.cooperative ? "the table" : "one player";
    const std::size_t untried = balance.study->trials.size() - cards.size();
    return tag("p",
               fmt::format(
                   "With {}, {} was barred from each card, or made to take it at the first "
                   "offer, on the same deals as in free play. So these are cause and effect, in "
                   "percentage points of the chance of winning, among players as good as the bot. "
                   "A card's peers are those of its kind and faction, at a like cost.{}",
                   counted(balance.study->players, "player"), subject,
                   untried == 0
                       ? ""
                       : fmt::format(" {} offered least went untried.",
                                     counted(static_cast<std::int64_t>(untried), "card")))) +
           apart + panel("The most missed first", card_table(report, cards, columns));
}

} // namespace playproof::report

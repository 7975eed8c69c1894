#include "base/text.hpp"
#include "lab/balance/steps.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::lab {
namespace {

/// The main bot's results; in a co-operative game, against random play and each strategy's table.
std::vector<const BalanceFigure*> bouts_of_the_bot(const Balance& balance) {
    std::vector<const BalanceFigure*> bouts = balance.figures.select(Metric::bot_win);
    std::erase_if(
        bouts, [&](const BalanceFigure* bout) { return bout->bot != balance.bot || !bout->test; });
    return bouts;
}

bool is_against_random(const BalanceFigure& bout) {
    return bout.subject == "random" || bout.subject == "the game";
}

/// Why its verdicts on cards would mislead; empty if nothing says so.
std::string weakness(const Balance& balance) {
    for (const BalanceFigure* bout : bouts_of_the_bot(balance)) {
        const bool is_better = bout->holds() && bout->excess() > 0;
        if (is_against_random(*bout)) {
            if (balance.is_learnt && !is_better) return "is not shown to beat random play";
        } else if (bout->holds() && !is_better && !bout->subject.starts_with("search")) {
            return "loses to " + bout->subject;
        }
    }
    return {};
}

} // namespace

bool is_bot_too_weak(const Balance& balance) { return !weakness(balance).empty(); }

void conclude_on_trust(Balance& balance) {
    if (balance.quick || !balance.bots_alike || balance.games == 0) return;
    std::vector<std::string> results;
    const BalanceFigure* any = nullptr;
    bool loses = false;
    for (const BalanceFigure* bout : bouts_of_the_bot(balance)) {
        any = bout;
        loses = loses || (bout->holds() && bout->excess() < 0);
        const std::string rival = bout->subject == "the game" ? "random" : bout->subject;
        results.push_back(balance.cooperative
                              ? fmt::format("{} where {} wins {}", stated(*bout), rival,
                                            to_text(*bout->expected, FigureUnit::share))
                              : fmt::format("{} against {}", stated(*bout), rival));
    }
    std::string evidence;
    if (any) {
        evidence = fmt::format("With {}, it wins {}", counted(any->players, "player"),
                               listed(results, "and"));
        evidence += balance.cooperative ? ". "
                                        : fmt::format("; {} would be even. ",
                                                      to_text(*any->expected, FigureUnit::share));
    }
    Conclusion trust{.code = "bot-trust"};
    if (const std::string why = weakness(balance); !why.empty()) {
        trust = {"weak-bot", Tone::concern,
                 fmt::format("The {} bot {}, so no card is judged", balance.bot, why),
                 evidence + (balance.is_learnt
                                 ? "Give it longer, with playproof train --time 10m. It may also "
                                   "be that choices matter little here."
                                 : "Leave out --bots, for one that learns the game.")};
    } else if (balance.is_learnt) {
        trust.tone = loses ? Tone::remark : Tone::good;
        trust.headline = loses ? "The learned bot plays well, but search plays better"
                               : "The learned bot plays well enough to judge the cards";
        trust.evidence = evidence + "It finds plain plans, and can miss a combination of cards.";
        if (balance.study && balance.study->set_aside) {
            trust.evidence +=
                fmt::format(" {} outweighs all else, so the other cards were judged with every "
                            "player barred from it.",
                            balance.study->survey.gateways[*balance.study->set_aside].design.title);
        }
        if (!balance.study) trust.evidence += " The run ended before the cards were put to trial.";
    } else {
        trust.headline =
            balance.bot == "random"
                ? "This is random play, which shows only gross imbalance"
                : fmt::format("Cards are judged roughly, from the play of {}", balance.bot);
        trust.evidence =
            evidence +
            "For cards that are bought or played by choice, --bots learned puts each to trial.";
    }
    balance.conclusions.insert(balance.conclusions.begin(), std::move(trust));
}

} // namespace playproof::lab

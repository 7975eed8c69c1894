#include "base/diagnostic_output.hpp"
#include "base/text.hpp"
#include "report/common.hpp"
#include "report/lab/balance_sections.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::report {
namespace {

constexpr std::size_t most_pictures_in_a_conclusion = 4;

Html conclusion_html(const BalanceReport& report, const lab::Conclusion& conclusion) {
    constexpr std::array classes{"concern", "good", "remark"};
    constexpr std::array kickers{"Look into this", "Good sign", "Worth knowing"};
    const auto tone = static_cast<std::size_t>(conclusion.tone);
    Html hand;
    const std::size_t shown = std::min(conclusion.cards.size(), most_pictures_in_a_conclusion);
    for (const std::string& key : std::span(conclusion.cards).first(shown)) {
        for (const lab::CardVerdict& card : report.balance.cards) {
            if (card.design.key == key) hand += picture_html(report, card.design);
        }
    }
    Html commands;
    for (const std::string& command : conclusion.commands) commands += tag("pre.command", command);
    if (!commands.empty()) commands = tag("p.next", "To look for a fair value:") + commands;
    return tag(fmt::format("div.panel.conclusion.{}", classes[tone]),
               tag("p.kicker", kickers[tone]) + tag("h3", conclusion.headline) +
                   tag("p", conclusion.evidence) + (hand.empty() ? hand : tag("div.hand", hand)) +
                   commands);
}

Html conclusions_html(const BalanceReport& report) {
    Html all;
    if (const int errors = report.findings.count(Severity::error); errors > 0) {
        all += tag(
            "div.panel.conclusion.concern",
            tag("p.kicker", "Look into this") +
                tag("h3", fmt::format("The game has {}", counted(errors, "error"))) +
                tag("p", Html("See the ") + tag("a", "findings", {{"href", "#findings"}}) + "."));
    }
    // Those with pictures are taller, so they stand together.
    Html pictured;
    for (const lab::Conclusion& conclusion : report.balance.conclusions) {
        const bool waits =
            !conclusion.cards.empty() && conclusion.tone != lab::Conclusion::Tone::concern;
        (waits ? pictured : all) += conclusion_html(report, conclusion);
    }
    return panels(all) + panels(pictured);
}

Html findings_html(const BalanceReport& report) {
    Html all;
    for (const Diagnostic& finding : report.findings.all()) {
        all += tag(finding.severity == Severity::error ? "div.panel.conclusion.concern"
                                                       : "div.panel.conclusion",
                   tag("pre", trim(to_text(finding))));
    }
    if (!all.empty()) return all;
    return tag("p", fmt::format("None of the {} met a hole in the rules.",
                                counted(report.playtest.games(), "game")));
}

Html method_html(const BalanceReport& report) {
    const lab::Balance& balance = report.balance;
    Html html = tag(
        "p",
        fmt::format(
            "A range beside a figure, and the thin line on its bar, is its 95% interval. One in "
            "twenty "
            "of those misses the truth, so a single odd figure proves little. A claim is held to "
            "more: "
            "it must survive all {} in this report, so that at most one report in twenty makes any "
            "claim that only chance supports. Such figures are bold. An effect in points is a "
            "difference of percentages, not a score.",
            counted(balance.comparisons, "comparison")));
    html += tag("p",
                "Bots are not people. They do not bluff, talk, make deals or hold grudges, and "
                "they miss long plans. Take each conclusion as a question for your next playtest.");
    return html;
}

struct PageSection {
    const char* id;
    const char* title;
    Html (*content)(const BalanceReport& report);
};

constexpr std::array page_sections{
    PageSection{"conclusions", "Conclusions", conclusions_html},
    PageSection{"wins", "Who wins", wins_html},
    PageSection{"course", "Length", course_html},
    PageSection{"scores", "Scores and leads", scores_html},
    PageSection{"skill", "Skill and choices", skill_html},
    PageSection{"trials", "What each card is worth", trials_html},
    PageSection{"cards", "Cards", cards_html},
    PageSection{"components", "Components", box_html},
    PageSection{"rules", "Rules", rules_html},
    PageSection{"findings", "Findings", findings_html},
    PageSection{"method", "How to read this", method_html},
};

std::string selection_text(const Selection& selection) {
    std::vector<std::string> parts;
    for (const std::string& variant : selection.variants) parts.push_back("variant " + variant);
    for (const auto& [name, value] : selection.settings)
        parts.push_back(name + " = " + value.to_toml());
    return parts.empty() ? "" : fmt::format(" Played with {}.", listed(parts, "and"));
}

Html heading_html(const lab::Balance& balance) {
    const Game& game = *balance.game;
    const lab::BalanceFigure* main = balance.overall_figure(lab::Metric::finished);
    Html html = tag("p.kicker", balance.quick ? "Quick balance report" : "Balance report") +
                tag("h1", game.name + (game.version.empty() ? "" : ' ' + game.version));
    html += tag("p", fmt::format("{} with {}, from seed {}. Unless marked otherwise, figures are "
                                 "from the {} that the bot “{}” played.{}",
                                 counted(balance.games, "game"), counts_text(balance.player_counts),
                                 balance.seed, thousands(main ? main->estimate.games : 0),
                                 balance.bot, selection_text(game.selection)));
    if (balance.quick) {
        html += tag("p.notice", Html("This is a moment of random play, which shows only gross "
                                     "imbalance. For bots that play to win, run ") +
                                    tag("code", "playproof balance") + ".");
    }
    for (const std::string& caveat : caveats(balance.end, balance.provisional)) {
        html += tag("p.notice", caveat);
    }
    return html;
}

} // namespace

std::string balance_html(const BalanceReport& report) {
    Html links;
    Html sections;
    for (const PageSection& section : page_sections) {
        const Html content = section.content(report);
        if (content.empty()) continue;
        links += tag("a", section.title, {{"href", fmt::format("#{}", section.id)}});
        sections += tag("section", tag("h2", section.title) + content, {{"id", section.id}});
    }
    const Html body = tag("header", heading_html(report.balance) + tag("nav", links)) + sections;
    return Html::page(report.balance.game->name + ": balance report", body).markup();
}

} // namespace playproof::report

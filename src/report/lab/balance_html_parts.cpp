#include "base/text.hpp"
#include "playtest/component_findings.hpp"
#include "playtest/need.hpp"
#include "report/lab/balance_sections.hpp"
#include "report/play_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::report {
namespace {

using lab::Metric;

constexpr std::array shown_card_columns{
    CardColumn{Metric::card_seen, "Seen", "of games"},
    CardColumn{Metric::card_chosen, "Chosen", "when offered"},
    CardColumn{Metric::card_win, "Holder wins", "correlation only"},
    CardColumn{Metric::card_held_effect, "Holding it", "correlation only"},
    CardColumn{Metric::card_choice_effect, "Choosing it", "cause, in random play"},
};

Html card_cell(const lab::BalanceFigure& figure, double widest_effect) {
    const bool is_effect = figure.unit() == runs::FigureUnit::points;
    const char* sign = figure.estimate.value > 0 ? "good" : "concern";
    const char* tone = !is_effect ? "" : figure.holds() ? sign : "plain";
    return tag(figure.holds() ? "b" : "span", to_text(figure.estimate.value, figure.unit())) +
           track(figure.estimate, is_effect ? BarAxis{-widest_effect, widest_effect} : BarAxis(),
                 is_effect ? 0 : figure.expected, tone) +
           tag("small", interval_text(figure.estimate, figure.unit())) +
           tag("small", counted(figure.estimate.games, "game"));
}

Html card_heading(const BalanceReport& report, const lab::CardVerdict& card) {
    Html words =
        tag("b", card.design.title) + tag("small", counted(card.design.copies, "copy", "copies"));
    const lab::Balance& balance = report.balance;
    if (const lab::BalanceFigure* when =
            balance.card_figure(Metric::card_taken_when, card.design)) {
        const double taken = balance.card_figure(Metric::card_taken, card.design)->estimate.value;
        if (taken >= lab::hardly_ever) {
            words += tag("small", fmt::format("{:.1f} a game, {}", taken,
                                              lab::moment_text(when->estimate.value)));
        }
    }
    for (const lab::Remark& remark : card.remarks) {
        words += tag(is_concern(remark.verdict) ? "span.badge.concern" : "span.badge",
                     replace_all(std::string(verdict_name(remark.verdict)), "-", " ")) +
                 " ";
    }
    return tag("th", tag("div.who", picture_html(report, card.design) + tag("span", words)),
               {{"scope", "row"}});
}

Html deck_panel(const BalanceReport& report, const Deck& deck) {
    std::vector<const lab::CardVerdict*> cards;
    for (const lab::CardVerdict& card : report.balance.cards) {
        // A card that was put to trial has a better row of its own.
        if (card.design.deck == &deck &&
            !report.balance.card_figure(Metric::card_worth, card.design))
            cards.push_back(&card);
    }
    if (cards.empty()) return {};
    Html title = deck.name;
    if (!deck.provisional.empty()) {
        title += " " + tag("small", "provisional: " + join(deck.provisional, ", "));
    }
    return panel(title, card_table(report, cards, shown_card_columns));
}

std::string how_reached(const playtest::RuleCoverage& rule) {
    using By = playtest::Reach::By;
    if (!rule.is_cited) return "the script does not cite it";
    if (rule.reach.by == By::play)
        return to_text(rule.reach.per_game, runs::FigureUnit::number) + " times a game";
    if (rule.reach.by == By::scenario) return "only in a scenario";
    return rule.reach.by == By::other_setting ? "only with " + rule.reach.setting : "never reached";
}

std::vector<Html> headings_by_players(std::vector<Html> row, const playtest::Playtest& playtest) {
    for (const playtest::Tally& run : playtest.runs)
        row.emplace_back(counted(run.players, "player"));
    return row;
}

Html tracks_panel(const playtest::Playtest& playtest) {
    std::vector<std::vector<Html>> rows{headings_by_players({"Counter", "Track"}, playtest)};
    for (const CounterRow& counter : counter_rows(playtest)) {
        auto& row = rows.emplace_back(std::vector<Html>{counter.name(), counter.track()});
        for (std::size_t at = 0; at < counter.ranges.size(); ++at) {
            row.push_back(tag(counter.is_off_the_track[at] ? "span.badge.concern" : "span",
                              counter.ranges[at]));
        }
    }
    return panel("How far the counters go", html_table(rows));
}

Html emptied_panel(const playtest::Playtest& playtest) {
    constexpr std::size_t most_piles = 30;
    std::vector<std::vector<Html>> rows{headings_by_players({"Pile"}, playtest)};
    for (const EmptiedPile& pile : emptied_piles(playtest)) {
        if (rows.size() > most_piles) break;
        auto& row = rows.emplace_back(1, pile.name);
        for (const double share : pile.shares) row.emplace_back(runs::percent(share));
    }
    return panel("Games of all bots in which a pile runs out", html_table(rows));
}

} // namespace

Html picture_html(const BalanceReport& report, const lab::Design& design) {
    const auto picture = report.pictures.find(design.key);
    if (picture == report.pictures.end()) return {};
    return png_image(picture->second, design.title);
}

Html card_table(const BalanceReport& report, std::span<const lab::CardVerdict* const> cards,
                std::span<const CardColumn> columns) {
    const lab::Balance& balance = report.balance;
    double widest_effect = 0.1;
    for (const lab::BalanceFigure& figure : balance.figures.all()) {
        if (figure.unit() != runs::FigureUnit::points || !figure.holds()) continue;
        widest_effect = std::max(widest_effect, std::abs(figure.estimate.value) * 1.2);
    }
    Html rows;
    for (const lab::CardVerdict* card : cards) {
        Html cells = card_heading(report, *card);
        for (const CardColumn& column : columns) {
            const lab::BalanceFigure* figure = balance.card_figure(column.metric, card->design);
            cells += tag("td", figure ? card_cell(*figure, widest_effect) : Html(),
                         {{"data-title", column.title}, {"data-remark", column.remark}});
        }
        rows += tag("tr", cells);
    }
    Html head = tag("th", "Card", {{"scope", "col"}});
    for (const CardColumn& column : columns) {
        head += tag("th", column.title + tag("small", column.remark), {{"scope", "col"}});
    }
    return tag("div.cards", tag("table", tag("thead", tag("tr", head)) + tag("tbody", rows)));
}

Html cards_html(const BalanceReport& report) {
    const lab::Balance& balance = report.balance;
    if (balance.games == 0) return {};
    Html decks;
    for (const Deck& deck : balance.game->decks) decks += deck_panel(report, deck);
    if (decks.empty()) return {};
    const char* holder = balance.cooperative
                             ? "Every card that comes into view counts as held by the team."
                             : "A card's holder is the first player to take or choose it.";
    return tag("p",
               tag("b", "Holding it") +
                   fmt::format(" is how much more often its holder wins than the holders of its "
                               "deck's other cards. {} This is only a correlation: a card may go "
                               "to those who are winning anyway.",
                               holder)) +
           tag("p",
               tag("b", "Choosing it") +
                   " is what picking the card, rather than another of its deck, does to the "
                   "chance of winning. The picks were made by lot, so this is cause and effect, "
                   "but only among random players. Dashed lines show what chance would give.") +
           decks;
}

Html box_html(const BalanceReport& report) {
    const Game& game = *report.balance.game;
    const playtest::Playtest& playtest = report.playtest;
    if (playtest.games() == 0) return {};
    std::vector<std::vector<Html>> rows{{"Component", "In the box"}};
    for (const playtest::Tally& run : playtest.runs) {
        Html heading = counted(run.players, "player") + tag("small", counted(run.games(), "game"));
        if (run.games() > 0 && !game.decks.empty()) {
            heading += tag("small", "enough for " + playtest::need_of(run, 0).advised_share());
        }
        rows[0].push_back(heading);
    }
    for (std::size_t at = 0; at < game.decks.size(); ++at) {
        const Deck& deck = game.decks[at];
        if (!deck.is_stock() && deck.kind != ComponentKind::die) continue;
        auto& row = rows.emplace_back(std::vector<Html>{deck.name, thousands(deck.pieces())});
        for (const playtest::Tally& run : playtest.runs) {
            const std::int64_t need = playtest::need_of(run, at).advised();
            const runs::Moments& use = run.in_use[at].moments;
            row.push_back(
                tag(need > deck.pieces() ? "span.badge.concern" : "span", thousands(need)) +
                tag("small", fmt::format("{:.0f} to {:.0f}", use.min(), use.max())));
        }
    }
    Html more = tracks_panel(playtest) + emptied_panel(playtest);
    if (rows.size() == 1) return more;
    return tag("p",
               fmt::format(
                   "How many are in use at once, and below it the range from game to game. Each "
                   "column says what share of games its counts are enough for, at 95% confidence; "
                   "it takes {} games to show 99.9%. Cards in a face-down pile are not in use.",
                   thousands(playtest::games_to_show_a_need))) +
           tag("div.panel", html_table(rows)) + more;
}

Html rules_html(const BalanceReport& report) {
    const playtest::Playtest& playtest = report.playtest;
    if (playtest.games() == 0) return {};
    std::deque<lab::BalanceFigure> figures;
    std::vector<Bar> bars;
    for (const playtest::RuleCoverage& rule : playtest.coverage.rules) {
        figures.push_back(
            {.metric = Metric::finished,
             .bot = "all bots",
             .estimate = lab::estimate_share(rule.reach.share.value_or(0), playtest.games(), 0)});
        bars.push_back({rule.title() + tag("small", how_reached(rule)), &figures.back()});
    }
    const auto& lines = playtest.coverage.lines;
    const auto reached = std::ranges::count_if(lines, [](const playtest::LineCoverage& line) {
        return line.reach.by == playtest::Reach::By::play;
    });
    return tag("p", fmt::format("The {} of all bots ran {} of the script's {}.",
                                counted(playtest.games(), "game"), thousands(reached),
                                counted(std::ssize(lines), "line"))) +
           panel("Games in which each rule comes up", bar_chart(bars));
}

} // namespace playproof::report

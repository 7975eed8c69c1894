#include "base/text.hpp"
#include "lab/balance/steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::lab {
namespace {

/// An edge below this part of a fair share is real, but few tables would notice it.
constexpr double slight_edge = 0.1;

double edge_of(const BalanceFigure* seat) { return seat->excess() / *seat->expected; }

void conclude_on_broken_games(Balance& balance) {
    for (const std::string& bot : balance.bots()) {
        const BalanceFigure* finished =
            balance.figures.find(Metric::finished, balance.overall, bot);
        if (!finished || finished->estimate.value == 1) continue;
        describe(
            balance, "broken-games", Tone::concern,
            finished->estimate.value == 0 ? "No game reaches its end" : "Some games break off",
            fmt::format("Only {} finish {}; see the findings. Wins, lengths and scores are of the "
                        "games that do, so mend the rules before you trust them.",
                        stated(*finished), backing(*finished)));
        return;
    }
}

/// False if this bot's games show no unfair seat.
bool conclude_on_unfair_seats(Balance& balance, const std::string& bot) {
    std::vector<const BalanceFigure*> unfair = balance.figures.select(Metric::seat_win);
    std::erase_if(unfair,
                  [&](const BalanceFigure* seat) { return seat->bot != bot || !seat->holds(); });
    if (unfair.empty()) return false;
    // Name the favoured seat, unless one lags by more. With two players they are one fact.
    const BalanceFigure* worst =
        *std::ranges::max_element(unfair, {}, [](const BalanceFigure* seat) {
            return std::abs(edge_of(seat)) * (seat->excess() > 0 ? 1.5 : 1);
        });
    const bool slight = std::abs(edge_of(worst)) < slight_edge;
    std::vector<std::string> counts;
    for (const BalanceFigure* seat : unfair) {
        if (seat->subject != worst->subject || seat->excess() * worst->excess() < 0) continue;
        if (seat->players != all_counts) counts.push_back(std::to_string(seat->players));
    }
    std::string headline =
        fmt::format("{} {}", worst->subject == "last" ? "The last seat" : "Seat " + worst->subject,
                    worst->excess() > 0 ? (slight ? "has a slight edge" : "is favoured")
                    : slight            ? "is at a slight disadvantage"
                                        : "is at a disadvantage");
    if (balance.player_counts.size() > 1 && !counts.empty() && worst->players != all_counts) {
        headline += fmt::format(" with {} players", listed(counts, "and"));
    }
    if (bot != balance.bot) headline += ", in random play";
    std::string evidence =
        fmt::format("It takes {} of the wins {} {}, where {} would be fair.", stated(*worst),
                    players_text(worst->players), backing(*worst),
                    to_text(*worst->expected, FigureUnit::share));
    if (bot != balance.bot && balance.bots_alike) {
        evidence += fmt::format(" The fewer games of {} do not show an unfair seat.", balance.bot);
    }
    claim(balance, worst->excess() > 0 ? "seat-advantage" : "seat-disadvantage",
          slight ? Tone::remark : Tone::concern, headline, evidence);
    return true;
}

void conclude_on_seats(Balance& balance) {
    for (const std::string& bot : balance.bots()) {
        if (conclude_on_unfair_seats(balance, bot)) return;
    }
    std::vector<std::string> bounds;
    double tightest = 1;
    for (const std::string& bot : balance.bots()) {
        double widest = 0;
        double blur = 0;
        std::int64_t games = 0;
        for (const BalanceFigure* seat : balance.figures.select(Metric::seat_win)) {
            if (seat->bot != bot || !seat->test || seat->players == all_counts) continue;
            widest = std::max({widest, seat->estimate.high - *seat->expected,
                               *seat->expected - seat->estimate.low});
            blur = std::max(blur, (seat->estimate.high - seat->estimate.low) / 2);
            if (seat->subject == "1") games += seat->estimate.games;
        }
        if (games == 0) continue;
        tightest = std::min(tightest, blur);
        bounds.push_back(fmt::format("{:.1f} percentage points ({}, {})", widest * 100,
                                     counted(games, "game"), bot));
    }
    if (bounds.empty()) return;
    const bool is_sharp = tightest <= 0.03;
    describe(balance, "no-seat-advantage", is_sharp ? Tone::good : Tone::remark,
             is_sharp ? "No seat is found to be favoured" : "Too few games to judge the seats",
             fmt::format("No seat's interval strays from a fair share by more than {}.",
                         join(bounds, ", or ")));
}

void conclude_on_win_rate(Balance& balance) {
    const BalanceFigure* rate = balance.overall_figure(Metric::win_rate);
    if (!rate) return;
    std::vector<std::string> parts;
    for (const int players : balance.player_counts) {
        const BalanceFigure* part = balance.figures.find(Metric::win_rate, players, balance.bot);
        if (!part) continue;
        parts.push_back(
            fmt::format("{} {} {}", stated(*part), players_text(players), backing(*part)));
    }
    const bool one_sided =
        balance.bot != "random" && (rate->estimate.high < 0.1 || rate->estimate.low > 0.9);
    describe(balance, "win-rate", one_sided ? Tone::concern : Tone::remark,
             fmt::format("Played by {}, the game is won {} of the time", balance.bot,
                         to_text(rate->estimate.value, FigureUnit::share)),
             fmt::format("It is won in {}.", listed(parts, "and")));
}

std::string tag_evidence(const Balance& balance, const BalanceFigure& tag) {
    std::string evidence =
        fmt::format("“{}” wins {} {}, against {} for any player.", tag.subject, stated(tag),
                    backing(tag), to_text(*tag.expected, FigureUnit::share));
    const BalanceFigure* split =
        balance.figures.find(Metric::tag_win_split, tag.players, tag.bot, tag.subject);
    if (split && balance.has_shared_wins()) {
        evidence +=
            fmt::format(" That counts a shared win whole; split, it is {}.", stated(*split));
    }
    return evidence;
}

void conclude_on_tags(Balance& balance) {
    std::vector<const BalanceFigure*> tags = balance.figures.select(Metric::tag_win);
    std::erase_if(tags, [](const BalanceFigure* tag) { return !tag->holds(); });
    std::ranges::stable_sort(tags, std::greater(),
                             [](const BalanceFigure* tag) { return std::abs(tag->excess()); });
    if (tags.empty()) return;
    tags.resize(std::min<std::size_t>(tags.size(), 3));
    std::string evidence;
    for (const BalanceFigure* tag : tags) evidence += tag_evidence(balance, *tag) + ' ';
    claim(balance, "tag-effect", Tone::remark,
          fmt::format("“{}” goes with {}", tags[0]->subject,
                      tags[0]->excess() > 0 ? "winning" : "losing"),
          evidence + "Unless a tag is dealt by chance, that is only a correlation.");
}

/// A role or deed that brings nothing is as much news as one that wins.
void conclude_on_idle_tags(Balance& balance) {
    std::vector<std::string> names;
    std::vector<std::string> sentences;
    for (const BalanceFigure* tag : balance.figures.select(Metric::tag_win)) {
        const bool is_sharp = tag->estimate.high - tag->estimate.low <= 0.1;
        if (!tag->test || tag->holds() || !is_sharp || names.size() == 3) continue;
        if (tag->estimate.low > *tag->expected || tag->estimate.high < *tag->expected) continue;
        names.push_back("“" + tag->subject + "”");
        sentences.push_back(tag_evidence(balance, *tag));
    }
    if (names.empty()) return;
    describe(balance, "no-tag-effect", Tone::remark,
             fmt::format("{} {} about as often as anyone", listed(names, "and"),
                         names.size() == 1 ? "wins" : "win"),
             join(sentences, " "));
}

void conclude_on_skill(Balance& balance) {
    const std::vector<const BalanceFigure*> rungs = balance.figures.select(Metric::bot_win);
    const BalanceFigure* best = nullptr;
    const BalanceFigure* step = nullptr;
    for (const BalanceFigure* rung : rungs) {
        if (!rung->test || rung->bot == "random") continue;
        const bool is_step = rung->subject != "random" && rung->subject != "the game";
        const bool is_of_ladder = std::ranges::count(balance.contest.entrants, rung->subject) == 0;
        if (is_step && is_of_ladder && rung->holds() && rung->excess() > 0) step = rung;
        if (!is_step && (!best || rung->estimate.low > best->estimate.low)) best = rung;
    }
    if (!best) return;
    std::string evidence = fmt::format(
        fmt::runtime(balance.cooperative
                         ? "A table of {} wins {} {} {}, where random play wins {}."
                         : "Against random players, {} wins {} {} {}, where {} would be even."),
        best->bot, stated(*best), players_text(best->players), backing(*best),
        to_text(*best->expected, FigureUnit::share));
    if (!best->holds() || best->excess() < 0) {
        const bool is_sharp = best->estimate.high - *best->expected < 0.1;
        describe(balance, "no-skill-shown", is_sharp ? Tone::concern : Tone::remark,
                 is_sharp ? "No bot does clearly better than random play"
                          : "Too few games to judge skill",
                 evidence +
                     (is_sharp ? " Either luck decides, or the skill is beyond these bots." : ""));
        return;
    }
    if (step) {
        evidence += fmt::format(" More thought pays again: against {}, {} wins {} {}.",
                                step->subject, step->bot, stated(*step), backing(*step));
    }
    claim(balance, "skill-matters", Tone::good, "Skill matters", evidence);
}

} // namespace

void conclude_on_players(Balance& balance) {
    conclude_on_broken_games(balance);
    conclude_on_win_rate(balance);
    conclude_on_seats(balance);
    conclude_on_skill(balance);
    conclude_on_tags(balance);
    conclude_on_idle_tags(balance);
}

} // namespace playproof::lab

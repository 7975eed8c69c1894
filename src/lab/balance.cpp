#include "lab/balance/steps.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::lab {
namespace {

bool is_of_seats(Metric metric) {
    return metric == Metric::seat_win || metric == Metric::seat_win_whole ||
           metric == Metric::seat_score || metric == Metric::seat_gap;
}

void add_figures(Balance& balance, const MetricSums& sums, int players, const std::string& bot) {
    for (const MetricInfo& each : metrics()) {
        const Metric metric = each.metric;
        if (metric >= Metric::bot_win || (players == all_counts && is_of_seats(metric))) continue;
        if (metric == Metric::rounds && balance.length != Metric::rounds) continue;
        const auto subjects =
            each.has_subject() ? sums.subjects(metric) : std::vector{std::string()};
        for (const std::string& subject : subjects) {
            if (const auto estimate = estimate_of(sums, metric, subject)) {
                balance.figures.add({metric, subject, players, bot, *estimate});
            }
        }
    }
}

void add_figures(Balance& balance, const SumsByCount& by_count, const std::string& bot) {
    MetricSums together;
    for (std::size_t at = 0; at < by_count.size(); ++at) {
        add_figures(balance, *by_count[at], balance.player_counts[at], bot);
        together.merge(*by_count[at]);
    }
    if (balance.overall == all_counts) add_figures(balance, together, all_counts, bot);
    if (bot == balance.bot) balance.scores = together.histogram(HistogramOf::scores);
}

void test_seats(Balance& balance, const SumsByCount& by_count, const std::string& bot,
                Claims& claims) {
    for (std::size_t at = 0; at < by_count.size(); ++at) {
        const int players = balance.player_counts[at];
        for (const std::string& seat : by_count[at]->subjects(Metric::seat_win)) {
            BalanceFigure& figure = *balance.figures.find(Metric::seat_win, players, bot, seat);
            figure.expected = 1.0 / players;
            if (players == 1 || (bot == balance.bot && !balance.bots_alike)) continue;
            const double p = by_count[at]->read(Metric::seat_win, seat).p_against(*figure.expected);
            claims.add("seats", figure.test.emplace(Significance{p}));
        }
    }
}

/// A small edge in turn order may show only when all player counts are taken together.
void test_turn_order(Balance& balance, const SumsByCount& by_count, const std::string& bot,
                     Claims& claims) {
    if (balance.overall != all_counts || (bot == balance.bot && !balance.bots_alike)) return;
    for (const std::string seat : {"1", "last"}) {
        MetricTotal wins;
        Sample fair;
        for (std::size_t at = 0; at < by_count.size(); ++at) {
            const int players = balance.player_counts[at];
            if (players == 1) continue;
            const MetricTotal part =
                by_count[at]->read(Metric::seat_win, seat == "1" ? seat : std::to_string(players));
            wins += part;
            fair = fair + part.weight / players;
        }
        if (wins.games == 0) return;
        const Sample expected = fair / wins.weight;
        BalanceFigure& figure = balance.figures.add(
            {Metric::seat_win, seat, all_counts, bot, wins.estimate(Metric::seat_win),
             expected.value(), Significance{wins.p_against(expected)}});
        claims.add("seats", *figure.test);
    }
}

void test_tags(Balance& balance, const SumsByCount& by_count, Claims& claims) {
    for (const BalanceFigure* each :
         balance.figures.select(Metric::tag_win, balance.overall, balance.bot)) {
        BalanceFigure& figure =
            *balance.figures.find(each->metric, each->players, each->bot, each->subject);
        const MetricTotal wins = pooled(by_count, Metric::tag_win, figure.subject);
        const Sample expected =
            wins_by_chance(by_count, Metric::tag_win, figure.subject) / wins.weight;
        figure.expected = expected.value();
        claims.add("play", figure.test.emplace(Significance{wins.p_against(expected)}));
    }
}

/// Where the seats have different bots, a team's or a tag's wins may be those of its bot.
void test_sides(Balance& balance, const SumsByCount& by_count, Claims& claims) {
    if (!balance.bots_alike || balance.cooperative) return;
    for (const Metric metric : {Metric::team_win_split, Metric::matchup}) {
        for (const BalanceFigure* each :
             balance.figures.select(metric, balance.overall, balance.bot)) {
            BalanceFigure& figure =
                *balance.figures.find(metric, each->players, each->bot, each->subject);
            const Sample even = metric == Metric::matchup
                                    ? Sample(0.5)
                                    : pooled(by_count, Metric::team_chance, figure.subject).ratio();
            figure.expected = even.value();
            const double p = pooled(by_count, metric, figure.subject).p_against(even);
            claims.add("sides", figure.test.emplace(Significance{p}));
        }
    }
}

void test_leads(Balance& balance, const SumsByCount& by_count, Claims& claims) {
    BalanceFigure* figure =
        balance.figures.find(Metric::leader_wins, balance.overall, balance.bot, "50");
    if (!figure || !balance.bots_alike) return;
    const MetricTotal wins = pooled(by_count, Metric::leader_wins, "50");
    Sample limit;
    for (std::size_t at = 0; at < by_count.size(); ++at) {
        limit = limit + by_count[at]->read(Metric::leader_wins, "50").weight / wins.weight *
                            runaway_share(balance.player_counts[at]);
    }
    figure->expected = limit.value();
    claims.add("play", figure->test.emplace(
                           Significance{figure->excess() > 0 ? wins.p_against(limit) : 1}));
}

/// Whether the bots leave more games without a winner than random play does.
void test_stalemates(Balance& balance, const SumsByCount& main, const SumsByCount& random,
                     Claims& claims) {
    BalanceFigure* figure = balance.figures.find(Metric::no_winner, balance.overall, balance.bot);
    const MetricTotal theirs = pooled(main, Metric::no_winner);
    const MetricTotal usual = pooled(random, Metric::no_winner);
    if (!figure || main == random || usual.games == 0) return;
    figure->expected = usual.ratio().value();
    const double p = figure->excess() > 0 ? theirs.p_against(usual.ratio()) : 1;
    claims.add("play", figure->test.emplace(Significance{p}));
}

void add_ladder(Balance& balance, const BalancePlan& plan, const Recordings& results,
                Claims& claims) {
    const Metric metric = plan.cooperative ? Metric::win_rate : Metric::bot_win;
    for (std::size_t at = plan.first_rung; at < plan.experiments.size(); ++at) {
        const Batch& rung = plan.experiments[at].batch;
        const MetricTotal wins = results.of[at].sums.read(metric);
        if (wins.games == 0) continue;
        BalanceFigure& figure = balance.figures.add(
            {Metric::bot_win, plan.cooperative ? "the game" : name_of(rung.bots), rung.players,
             rung.challenger ? rung.challenger->name : name_of(rung.bots), wins.estimate(metric)});
        const MetricTotal at_random = results.of[plan.first_rung].sums.read(metric);
        if (plan.cooperative && (at == plan.first_rung || at_random.games == 0)) continue;
        const Sample expected = plan.cooperative ? at_random.ratio() : Sample(1.0 / rung.players);
        figure.expected = expected.value();
        claims.add("play", figure.test.emplace(Significance{wins.p_against(expected)}));
    }
}

void add_contest(Balance& balance, Claims& claims) {
    const std::vector<Bout>& bouts = balance.contest.bouts;
    for (const Bout& bout : bouts) {
        const bool is_strategy =
            balance.cooperative && bout.bot != "random" && bout.bot != balance.bot;
        if (!is_strategy &&
            balance.figures.find(Metric::bot_win, bout.players, bout.bot, bout.against))
            continue;
        BalanceFigure& figure =
            balance.figures.add({Metric::bot_win, bout.against, bout.players, bout.bot,
                                 bout.wins.estimate(Metric::bot_win)});
        if (bout.bot == "random" && balance.cooperative) continue;
        Sample expected = 1.0 / bout.players;
        if (balance.cooperative) {
            // A table of the main bot is set beside one of random players, or of a strategy.
            const std::string rival = bout.against == "the game" ? "random" : bout.against;
            const auto theirs = std::ranges::find(bouts, rival, &Bout::bot);
            if (is_strategy || theirs == bouts.end()) continue;
            expected = theirs->wins.ratio();
        }
        figure.expected = expected.value();
        claims.add("play", figure.test.emplace(Significance{bout.wins.p_against(expected)}));
    }
}

SumsByCount sums_from(const BalancePlan& plan, const Recordings& results, std::size_t first) {
    SumsByCount by_count;
    for (std::size_t at = 0; at < plan.player_counts.size() && !results.of.empty(); ++at) {
        by_count.push_back(&results.of[first + at].sums);
    }
    return by_count;
}

} // namespace

MetricTotal pooled(const SumsByCount& by_count, Metric metric, std::string_view subject) {
    MetricTotal total;
    for (const MetricSums* sums : by_count) total += sums->read(metric, subject);
    return total;
}

Sample wins_by_chance(const SumsByCount& by_count, Metric metric, std::string_view subject) {
    Sample wins;
    for (const MetricSums* sums : by_count) {
        wins =
            wins + sums->read(metric, subject).weight * sums->read(Metric::any_seat_wins).ratio();
    }
    return wins;
}

Conclusion& describe(Balance& balance, std::string code, Tone tone, std::string headline,
                     std::string evidence) {
    return balance.conclusions.emplace_back(std::move(code), tone, std::move(headline),
                                            std::move(evidence));
}

void claim(Balance& balance, std::string code, Tone tone, std::string headline,
           std::string evidence) {
    describe(balance, std::move(code), tone, std::move(headline), std::move(evidence)).is_claim =
        true;
}

std::string stated(const BalanceFigure& figure) {
    return to_text(figure.estimate.value, figure.unit());
}

std::string backing(const BalanceFigure& figure) {
    return fmt::format("({}; {})", interval_text(figure.estimate, figure.unit()),
                       basis_text(figure));
}

double runaway_share(int players) { return 0.7 + 0.3 / players; }

std::vector<std::string> Balance::bots() const {
    return bot == "random" ? std::vector{bot} : std::vector<std::string>{bot, "random"};
}

bool Balance::has_shared_wins() const {
    const BalanceFigure* shared = overall_figure(Metric::shared_win);
    return shared && shared->estimate.value > 0;
}

const BalanceFigure* Balance::overall_figure(Metric metric, const std::string& subject) const {
    return figures.find(metric, overall, bot, subject);
}

const BalanceFigure* Balance::card_figure(Metric metric, const Design& design) const {
    if (metric > Metric::card_choice_effect) {
        return study ? figures.find(metric, study->players, "learned", design.key) : nullptr;
    }
    return figures.find(metric, overall, metric == Metric::card_choice_effect ? "random" : bot,
                        design.key);
}

Balance assess_balance(const Game& game, const BalancePlan& plan, const Recordings& results,
                       Inquiry inquiry) {
    Balance balance{.game = &game,
                    .player_counts = plan.player_counts,
                    .overall = plan.player_counts.size() == 1 ? plan.player_counts[0] : all_counts,
                    .bot = name_of(plan.bots),
                    .bots_alike = are_alike(plan.bots),
                    .is_learnt = plan.is_learnt(),
                    .cooperative = plan.cooperative,
                    .quick = plan.quick,
                    .seed = plan.seed,
                    .games = results.games(),
                    .end = results.end,
                    .provisional = provisional_values(game)};
    static_cast<Inquiry&>(balance) = std::move(inquiry);
    balance.games += balance.contest.games + (balance.study ? balance.study->games : 0);
    for (const Recording& result : results.of) {
        balance.effort += result.effort;
        if (result.tally) balance.tag_groups.merge(result.tally->tag_groups);
    }
    const SumsByCount main = sums_from(plan, results, 0);
    const SumsByCount random = sums_from(plan, results, plan.first_random);
    const bool has_rounds =
        (pooled(main, Metric::rounds) += pooled(random, Metric::rounds)).sum.value() > 0;
    balance.length = has_rounds ? Metric::rounds : Metric::decisions;
    for (std::size_t at = 0; at < main.size(); ++at) {
        balance.lengths[plan.player_counts[at]] =
            main[at]->histogram(has_rounds ? HistogramOf::rounds : HistogramOf::decisions);
    }

    Claims claims;
    for (const std::string& bot : balance.bots()) {
        add_figures(balance, bot == balance.bot ? main : random, bot);
        test_seats(balance, bot == balance.bot ? main : random, bot, claims);
        test_turn_order(balance, bot == balance.bot ? main : random, bot, claims);
    }
    test_tags(balance, main, claims);
    test_sides(balance, main, claims);
    test_leads(balance, main, claims);
    test_stalemates(balance, main, random, claims);
    add_ladder(balance, plan, results, claims);
    add_contest(balance, claims);
    if (balance.study) add_study_figures(balance, claims);
    add_card_figures(balance, main, random, claims);
    balance.comparisons = claims.settle();

    balance.are_verdicts_withheld = is_bot_too_weak(balance);
    judge_cards(balance);
    conclude_on_players(balance);
    conclude_on_sides(balance);
    conclude_on_cards(balance);
    conclude_on_play(balance);
    conclude_on_plans(balance);
    std::ranges::stable_sort(balance.conclusions, {}, &Conclusion::tone);
    conclude_on_trust(balance);
    return balance;
}

} // namespace playproof::lab

#include "base/csv.hpp"
#include "base/text.hpp"
#include "playtest/component_findings.hpp"
#include "playtest/counter_findings.hpp"
#include "playtest/need.hpp"
#include "report/common.hpp"
#include "report/lab/balance_report.hpp"
#include "report/matchup_tables.hpp"

#include <fmt/core.h>

namespace playproof::report {
namespace {

using lab::Metric;

constexpr int csv_format = 1;
constexpr std::array card_columns{Metric::card_seen,
                                  Metric::card_chosen,
                                  Metric::card_win,
                                  Metric::card_held_effect,
                                  Metric::card_choice_effect,
                                  Metric::card_worth,
                                  Metric::card_worth_over_peers,
                                  Metric::card_take_effect,
                                  Metric::card_take_over_peers,
                                  Metric::card_over_nothing,
                                  Metric::card_taken,
                                  Metric::card_takers,
                                  Metric::card_taken_when};

/// "held_effect".
std::string card_column_name(Metric metric) {
    return replace_all(std::string(info(metric).name.substr(std::size("card"))), "-", "_");
}

/// How a figure of wins counts one that is shared; null for any other figure.
Value shared_win_json(Metric metric) {
    switch (metric) {
    case Metric::seat_win:
    case Metric::seat_gap:
    case Metric::team_win_split:
    case Metric::matchup:
    case Metric::card_worth:
    case Metric::card_worth_over_peers:
    case Metric::card_take_effect:
    case Metric::card_take_over_peers:
    case Metric::card_over_nothing:
    case Metric::card_barred_win:
    case Metric::card_made_win:
    case Metric::pair_effect:
    case Metric::tag_win_split: return "split";
    case Metric::seat_win_whole:
    case Metric::tag_win:
    case Metric::team_win:
    case Metric::leader_wins:
    case Metric::card_win:
    case Metric::card_held_effect:
    case Metric::card_choice_effect: return "whole";
    default: return {};
    }
}

Value figure_json(const lab::BalanceFigure& figure) {
    Value json = Value::Map{{"figure", info(figure.metric).name},
                            {"of", figure.subject.empty() ? Value() : figure.subject},
                            {"players", players_json(figure.players)},
                            {"bot", figure.bot}};
    const Value estimate = estimate_json(figure.estimate);
    for (const auto& [key, value] : estimate.map()) json.set(key, value);
    json.set("expected", figure.expected ? *figure.expected : Value());
    json.set("p", figure.test ? figure.test->p : Value());
    json.set("significant", figure.test ? figure.test->holds : Value());
    json.set("shared_win", shared_win_json(figure.metric));
    return json;
}

Value card_json(const lab::Balance& balance, const lab::CardVerdict& card) {
    Value json = Value::Map{
        {"card", card.design.key},
        {"name", card.design.title},
        {"copies", card.design.copies},
        {"provisional", !card.design.deck->provisional.empty()},
        {"verdict", card.remarks.empty() ? Value() : verdict_name(card.remarks.front().verdict)}};
    for (const Metric metric : card_columns) {
        const lab::BalanceFigure* figure = balance.card_figure(metric, card.design);
        json.set(card_column_name(metric),
                 figure ? estimate_json(figure->estimate).set("bot", figure->bot) : Value());
    }
    Value remarks = Value::List{};
    for (const lab::Remark& remark : card.remarks) remarks.push(verdict_name(remark.verdict));
    json.set("remarks", std::move(remarks));
    json.set("tune", card.tune_command.empty() ? Value() : card.tune_command);
    return json;
}

Value conclusion_json(const lab::Conclusion& conclusion) {
    constexpr std::array tones{"concern", "good", "remark"};
    return Value::Map{{"code", conclusion.code},
                      {"tone", tones[static_cast<std::size_t>(conclusion.tone)]},
                      {"claim", conclusion.is_claim},
                      {"headline", conclusion.headline},
                      {"evidence", conclusion.evidence},
                      {"cards", texts_json(conclusion.cards)},
                      {"commands", texts_json(conclusion.commands)}};
}

Value needs_json(const Game& game, const playtest::Playtest& playtest) {
    Value needs = Value::List{};
    for (std::size_t at = 0; at < game.decks.size() && playtest.games() > 0; ++at) {
        if (!game.decks[at].is_stock() && game.decks[at].kind != ComponentKind::die) continue;
        const playtest::Need need = playtest::need_of(playtest.runs, at);
        Value json = Value::Map{{"component", game.decks[at].id},
                                {"box", game.decks[at].pieces()},
                                {"most", need.most},
                                {"games", playtest.games()}};
        need.describe(json);
        needs.push(std::move(json));
    }
    return needs;
}

Value counters_json(const playtest::Playtest& playtest) {
    Value counters = Value::List{};
    for (const auto& [players, specs] : playtest.counters) {
        const playtest::Tally& run = playtest.run(players);
        for (const table::CounterSpec& spec : specs) {
            if (!run.counters.find(spec.name)) continue;
            counters.push(playtest::describe_counter(spec, run)
                              .set("counter", spec.name)
                              .set("players", players));
        }
    }
    return counters;
}

Value rule_shares_json(const playtest::Playtest& playtest) {
    Value rules = Value::List{};
    for (const playtest::RuleCoverage& rule : playtest.coverage.rules) {
        const auto games = static_cast<double>(playtest.games());
        const lab::Estimate share =
            lab::estimate_share(rule.reach.share.value_or(0), playtest.games(), games);
        rules.push(estimate_json(share).set("rule", rule.id).set("per_game", rule.reach.per_game));
    }
    return rules;
}

} // namespace

Value balance_json(const BalanceReport& report) {
    const lab::Balance& balance = report.balance;
    Value::List conclusions;
    Value::List figures;
    Value::List cards;
    for (const auto& conclusion : balance.conclusions)
        conclusions.push_back(conclusion_json(conclusion));
    for (const auto& figure : balance.figures.all()) figures.push_back(figure_json(figure));
    for (const auto& card : balance.cards) cards.push_back(card_json(balance, card));
    const std::vector<int>& counts = balance.player_counts;
    return Value::Map{{"game", balance.game->name},
                      {"players", Value::List(counts.begin(), counts.end())},
                      {"bot", balance.bot},
                      {"seed", store_seed(balance.seed)},
                      {"games", balance.games},
                      {"end", end_name(balance.end)},
                      {"cooperative", balance.cooperative},
                      {"provisional", texts_json(balance.provisional)},
                      {"comparisons", balance.comparisons},
                      {"false_alarm_rate", lab::false_alarm_rate},
                      {"imagined", imagined_json(balance.effort)},
                      {"conclusions", std::move(conclusions)},
                      {"figures", std::move(figures)},
                      {"cards", std::move(cards)},
                      {"needs", needs_json(*balance.game, report.playtest)},
                      {"counters", counters_json(report.playtest)},
                      {"matchups", matchups_json(matchup_tables(balance))},
                      {"strategies", matchups_json(strategy_tables(balance))["strategy"]},
                      {"verdicts_withheld", balance.are_verdicts_withheld},
                      {"rules", rule_shares_json(report.playtest)}};
}

std::string figures_csv(const lab::Balance& balance) {
    Value::List rows;
    for (const lab::BalanceFigure& figure : balance.figures.all()) {
        rows.push_back(figure_json(figure).set("provisional", !balance.provisional.empty()));
    }
    return to_csv(csv_format,
                  {"figure", "of", "players", "bot", "value", "low", "high", "games", "expected",
                   "p", "significant", "provisional", "shared_win"},
                  rows);
}

std::string cards_csv(const lab::Balance& balance) {
    std::vector<std::string> columns{"card", "name", "copies", "provisional", "verdict"};
    constexpr std::array parts{"value", "low", "high", "games", "bot"};
    const auto name_of = [](Metric metric, std::string_view part) {
        return card_column_name(metric) + (part == "value" ? "" : fmt::format("_{}", part));
    };
    for (const Metric metric : card_columns) {
        for (const char* part : parts) columns.push_back(name_of(metric, part));
    }
    columns.emplace_back("remarks");
    Value::List rows;
    for (const lab::CardVerdict& card : balance.cards) {
        const Value json = card_json(balance, card);
        Value& row = rows.emplace_back(json).set("remarks", json["remarks"].to_text());
        for (const Metric metric : card_columns) {
            for (const char* part : parts) {
                row.set(name_of(metric, part), json[card_column_name(metric)][part]);
            }
        }
    }
    return to_csv(csv_format, columns, rows);
}

} // namespace playproof::report

#include "playtest/component_findings.hpp"
#include "playtest/counter_findings.hpp"
#include "playtest/need.hpp"
#include "report/check_report.hpp"
#include "report/common.hpp"
#include "report/matchup_tables.hpp"
#include "rules/script_facts.hpp"

#include <array>

namespace playproof::report {
namespace {

using playtest::Tally;

Value card_ids(const std::vector<const Card*>& cards) {
    Value ids = Value::List{};
    for (const Card* card : cards) ids.push(card->id);
    return ids;
}

Value components_json(const Game& game, const Tally& run) {
    const auto fates = playtest::fates_by_component(game, run.fates);
    Value components = Value::Map{};
    for (std::size_t at = 0; at < game.decks.size(); ++at) {
        const Deck& deck = game.decks[at];
        const runs::Distribution& in_use = run.in_use[at];
        Value unused = Value::Map{};
        for (const playtest::DesignUse& design : fates[at].designs) {
            const bool is_put = deck.kind == ComponentKind::token && in_use.moments.max() > 0;
            const bool is_stock = deck.is_stock() || deck.kind == ComponentKind::aid;
            if (design.unused > 0 && !is_put && is_stock)
                unused.set(design.card->id, design.unused);
        }
        Value json = Value::Map{{"kind", kind_name(deck.kind)},
                                {"box", deck.pieces()},
                                {"most", static_cast<std::int64_t>(in_use.moments.max())},

                                {"in_use", in_use.moments.summary()},
                                {"unused", std::move(unused)},
                                {"never_seen", card_ids(fates[at].never_seen())},
                                {"never_played", card_ids(fates[at].never_played())}};
        playtest::need_of(run, at).describe(json);
        if (const runs::Moments* rolled = run.rolls.find(deck.id))
            json.set("rolled", rolled->summary());
        if (!deck.spaces.empty()) {
            Value ids = Value::List{};
            for (const Space* space : playtest::unused_spaces(game, deck, run.spaces))
                ids.push(space->id);
            json.set("spaces", deck.spaces.size()).set("unused_spaces", std::move(ids));
        }
        components.set(deck.id, std::move(json));
    }
    return components;
}

void add_named_figures(const Game& game, const Tally& run, Value& json) {
    using runs::Moments;
    json.set("records", run.records.described([](const Moments& record) {
        Value summary = record.summary();
        summary.set("games", record.count());
        return summary;
    }));
    Value tokens = Value::Map{};
    for (std::size_t at = 0; at < game.decks.size(); ++at) {
        if (game.decks[at].kind != ComponentKind::token) continue;
        tokens.set(game.decks[at].id, run.in_use[at].moments.summary());
    }
    json.set("tokens", std::move(tokens));
    json.set("endings", run.endings.described([&](const Moments& ending) {
        return Value(run.share(ending.weight()));
    }));
    Value::Map tags;
    for (const auto& [name, wins] : run.tags) {
        const Moments* won = run.has_whole_wins() ? run.tags_won.find(name) : nullptr;
        tags.push_back({name, Value::Map{{"players", wins.count()},
                                         {"win", wins.mean()},
                                         {"win_split", wins.mean()},
                                         {"win_whole", won ? Value(won->mean()) : Value()}}});
    }
    json.set("tags", std::move(tags));
    json.set("components", components_json(game, run));
    json.set("piles", run.piles.described([](const playtest::PileTally& pile) {
        return Value::Map{{"least_left", pile.least_left.summary()},
                          {"reshuffles", pile.reshuffles.summary()}};
    }));
    json.set("rules", run.rules.described([&](const Moments& cited) {
        return Value::Map{{"games", cited.count()}, {"per_game", run.share(cited.sum())}};
    }));
}

void add_declared_figures(const playtest::Playtest& playtest, const Tally& run, Value& json) {
    Value::Map counters;
    for (const auto& [name, range] : run.counters) {
        const table::CounterSpec* spec = playtest.counter(run.players, name);
        if (spec) counters.push_back({name, playtest::describe_counter(*spec, run)});
    }
    json.set("counters", std::move(counters));
    json.set("supplies", run.supplies.described([&](const auto& piles) {
        return piles.described([&](const playtest::SupplyTally& pile) {
            return Value::Map{{"games", pile.left.count()},
                              {"ran_out", run.share(pile.ran_out.sum())},
                              {"left", pile.left.summary()}};
        });
    }));
    json.set("teams", run.teams.described([](const playtest::TeamTally& team) {
        return Value::Map{{"games", team.win.count()},
                          {"win_split", team.win.mean()},
                          {"win_whole", team.won.mean()}};
    }));
    json.set("matchups", matchups_json(matchup_tables({&run, 1})));
}

Value run_json(const CheckReport& report, const Tally& run) {
    Value json =
        Value::Map{{"players", run.players}, {"games", run.games()}, {"finished", run.finished()}};
    json.set("end", end_name(run.end));
    if (report.walked) {
        json.set("exhaustive", run.exhaustive);
        json.set("histories", run.exhaustive ? run.games() : Value());
    }
    json.set("rarer_than", run.exhaustive ? 0 : playtest::rarest_excluded(run.games()));
    json.set("decisions", run.decisions.summary());
    json.set("forced", run.forced.summary());
    json.set("options", run.options.summary());
    json.set("rounds", run.rounds.summary());
    Value seats = Value::List{};
    for (const playtest::SeatTally& seat : run.seats) {
        seats.push(Value::Map{
            {"win", seat.win.mean()},
            {"win_split", seat.win.mean()},
            {"win_whole", run.has_whole_wins() ? Value(run.share(seat.won.weight())) : Value()},
            {"score", seat.score.summary()}});
    }
    json.set("seats", std::move(seats));
    json.set("no_winner", run.share(run.no_winner.sum()));
    add_named_figures(report.game, run, json);
    add_declared_figures(*report.playtest, run, json);
    return json;
}

Value with_reach(Value json, const playtest::Reach& reach) {
    constexpr std::array names{"play", "scenario", "other-setting", "nothing"};
    json.set("reached_by", names.at(static_cast<std::size_t>(reach.by)));
    json.set("per_game", reach.per_game);
    if (reach.share) json.set("share", *reach.share);
    if (!reach.setting.empty()) json.set("setting", reach.setting);
    return json;
}

Value coverage_json(const Game& game, const playtest::Coverage& coverage) {
    Value rules = Value::List{};
    for (const playtest::RuleCoverage& rule : coverage.rules) {
        rules.push(with_reach(Value::Map{{"id", rule.id},
                                         {"heading", rule.heading ? rule.heading->title : Value()},
                                         {"cited", rule.is_cited},
                                         {"games", rule.games}},
                              rule.reach));
    }
    Value lines = Value::List{};
    const rules::RuleFiles files(game);
    for (const auto& [line, reach] : coverage.lines) {
        const rules::RuleFiles::File& file = files.file_of(line);
        Value entry = Value::Map{{"line", line - file.lines_before}};
        if (!file.module.empty()) entry.set("module", file.module);
        lines.push(with_reach(std::move(entry), reach));
    }
    return Value::Map{{"rules", std::move(rules)}, {"lines", std::move(lines)}};
}

} // namespace

Value check_json(const CheckReport& report) {
    const Game& game = report.game;
    Value json = Value::Map{{"game", game.name},
                            {"total", game.total()},
                            {"expect", game.expect ? game.expect->count : Value()}};
    playtest::store_selection(game.selection, json);
    if (!report.playtest) {
        json.set("runs", Value::List{});
        return json;
    }
    json.set("hash", rules::fingerprint(game));
    json.set("seed", report.plan.seed);
    Value bots = Value::List{};
    for (const bots::BotSpec& bot : report.plan.bots) bots.push(bot.name);
    json.set("bots", std::move(bots));
    Value runs = Value::List{};
    for (const Tally& run : report.playtest->runs) runs.push(run_json(report, run));
    json.set("runs", std::move(runs));
    bots::BotEffort effort;
    for (const Tally& run : report.playtest->runs) effort += run.effort;
    json.set("imagined", imagined_json(effort));
    Value scenarios = Value::List{};
    for (const playtest::ScenarioResult& result : report.playtest->scenarios.results) {
        scenarios.push(Value::Map{{"name", result.scenario.name},
                                  {"line", result.scenario.place.line},
                                  {"passed", result.passed()}});
    }
    json.set("scenarios", std::move(scenarios));
    json.set("coverage", coverage_json(game, report.playtest->coverage));
    return json;
}

} // namespace playproof::report

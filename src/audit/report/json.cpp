#include "audit/report/report.hpp"

#include <array>

namespace playproof::audit {
namespace {

template <typename Items, typename Convert>
Value list_of(const Items& items, const Convert& convert) {
    Value::List list;
    for (const auto& item : items) list.emplace_back(convert(item));
    return list;
}

template <typename Item>
Value list_of(const std::vector<Item>& items) {
    return Value::List(items.begin(), items.end());
}

Value optional_json(const std::optional<double>& number) {
    return number ? Value(*number) : Value();
}

Value bucket_json(const Bucket& bucket) {
    constexpr std::array kinds{"value", "range", "others", "blank"};
    return Value::Map{{"kind", kinds.at(static_cast<std::size_t>(bucket.kind))},
                      {"label", bucket.label},
                      {"value", bucket.value},
                      {"cards", bucket.cards},
                      {"designs", bucket.designs}};
}

Value spread_json(const Spread& spread) {
    Value json = Value::Map{{"name", spread.column->name},
                            {"role", role_name(spread.column->role)},
                            {"cards", spread.filled},
                            {"distinct", spread.distinct}};
    if (const auto& numbers = spread.numbers) {
        json.set("min", numbers->min).set("median", numbers->median);
        json.set("mean", numbers->mean).set("max", numbers->max);
    }
    json.set("values", list_of(spread.buckets, bucket_json));
    return json;
}

Value cross_json(const Cross& cross) {
    return Value::Map{{"field", cross.columns->name},
                      {"by", cross.rows->name},
                      {"rows", list_of(cross.row_buckets, bucket_json)},
                      {"columns", list_of(cross.column_buckets, bucket_json)},
                      {"cards", list_of(cross.cards, [](const auto& row) { return list_of(row); })},
                      {"means", list_of(cross.means, optional_json)}};
}

Value line_json(const CostLine& line) {
    Value weights = Value::Map{};
    for (const auto& [column, weight] : line.weights) weights.set(column->name, weight);
    Value costs = Value::Map{};
    for (const auto& [column, rate] : line.costs) costs.set(column->name, rate);
    return Value::Map{
        {"kind", line.kind},          {"designs", line.marks.size()}, {"costs", costs},
        {"constant", line.constant},  {"weights", weights},           {"explained", line.explained},
        {"tolerance", line.tolerance}};
}

Value comparison_json(const Comparison& comparison) {
    Value better = Value::Map{};
    for (const Direction& direction : comparison.directions) {
        better.set(direction.column->name, better_name(direction.better));
    }
    return Value::Map{{"compared", comparison.why_not.empty()},
                      {"why_not", comparison.why_not.empty() ? Value() : comparison.why_not},
                      {"better", better},
                      {"held_equal", list_of(comparison.held_equal,
                                             [](const Column* each) { return each->name; })},
                      {"lines", list_of(comparison.lines, line_json)},
                      {"unsettled", comparison.unsettled}};
}

Value checked_odds_json(const CheckedOdds& checked) {
    Value json = odds_json(checked.odds);
    json.set("min", optional_json(checked.must.min)).set("max", optional_json(checked.must.max));
    json.set("holds", checked.must.allows(checked.odds.chance()));
    return json;
}

Value deck_json(const DeckAudit& audit) {
    const Deck& deck = audit.deck();
    return Value::Map{{"id", deck.id},
                      {"name", deck.name},
                      {"total", deck.total()},
                      {"designs", deck.cards.size()},
                      {"fields", list_of(audit.spreads, spread_json)},
                      {"crosses", list_of(audit.crosses, cross_json)},
                      {"comparison", comparison_json(audit.comparison)},
                      {"odds", list_of(audit.odds, checked_odds_json)}};
}

} // namespace

Value audit_json(const Audit& audit) {
    return Value::Map{{"format", audit_format},
                      {"game", audit.game->name},
                      {"decks", list_of(audit.decks, deck_json)}};
}

Value odds_json(const Odds& odds) {
    const Draw& draw = odds.draw;
    Value conditions;
    for (std::size_t at = 0; at < draw.wishes.size(); ++at) {
        const CountRange count = draw.wishes[at].count;
        conditions.push(
            Value::Map{{"of", draw.wishes[at].condition.text},
                       {"at_least", count.least},
                       {"at_most", count.most == CountRange::unlimited ? Value() : count.most},
                       {"matching", odds.matching(at)},
                       {"by_count", list_of(odds.by_count[at])}});
    }
    Value turns;
    for (int turn = 1; turn <= draw.turns; ++turn) {
        turns.push(Value::Map{
            {"turn", turn}, {"seen", draw.seen_by(turn)}, {"chance", odds.by_turn[turn - 1]}});
    }
    return Value::Map{{"chance", odds.chance()},
                      {"decks", list_of(odds.decks, [](const Deck* deck) { return deck->id; })},
                      {"total", odds.mix.total()},
                      {"seen", draw.seen_by(draw.turns)},
                      {"conditions", conditions},
                      {"matching_both", odds.mix.both},
                      {"by_turn", turns}};
}

} // namespace playproof::audit

#include "lab/balance/steps.hpp"
#include "playtest/fault_findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::lab {
namespace {

constexpr std::int64_t most_values_tried = 7;

/// Its cost, or else the whole number in which it differs most from its deck's mean.
const Field* field_to_vary(const Design& design) {
    const Field* cost = cost_of(*design.card);
    if (cost && cost->value.is_whole()) return cost;
    const Field* oddest = nullptr;
    double most = 0;
    for (const Field& field : design.card->fields) {
        if (!field.value.is_whole()) continue;
        double sum = 0, size = 0, count = 0;
        for (const Card& other : design.deck->cards) {
            const Value& value = other.value(field.name);
            if (!value.is_number()) continue;
            sum += value.number();
            size += std::abs(value.number());
            ++count;
        }
        const double oddness = std::abs(field.value.number() * count - sum) / (size + 1);
        if (oddness > most) oddest = &field;
        most = std::max(most, oddness);
    }
    return oddest;
}

std::string range_for(const Design& design, const Field& field, bool is_too_good) {
    const std::int64_t now = std::clamp<std::int64_t>(field.value.whole(), -1'000'000, 1'000'000);
    std::int64_t low = now, high = now;
    for (const Card& other : design.deck->cards) {
        const Value& value = other.value(field.name);
        if (!value.is_whole() || std::abs(value.number()) > 1e6) continue;
        low = std::min(low, value.whole());
        high = std::max(high, value.whole());
    }
    if (&field == cost_of(*design.card)) {
        low = is_too_good ? now : std::min<std::int64_t>(now - 1, 0);
        high = is_too_good ? std::max(high + 1, now + 3) : now;
    }
    const std::int64_t step = (high - low) / most_values_tried + 1;
    return fmt::format("{}..{}{}", low, high, step > 1 ? fmt::format(":{}", step) : "");
}

} // namespace

std::string tune_command(const Balance& balance, const CardVerdict& card) {
    const Design& design = card.design;
    const Field* field = field_to_vary(design);
    if (!field) return {};
    const bool is_too_good = card.has(Verdict::dominant);
    std::string players, target;
    if (const BalanceFigure* worth = balance.card_figure(Metric::card_worth, design)) {
        // About what its peers are worth, and enough to be taken at all.
        const BalanceFigure* over = balance.card_figure(Metric::card_worth_over_peers, design);
        const double usual = 100 * (over ? worth->estimate.value - over->estimate.value : 0);
        const double leeway = 100 * fair_chance(balance) / 10;
        target = fmt::format("card-worth:{}={:.0f}%..{:.0f}%", design.key,
                             std::max(usual - leeway, 1.0), std::max(usual, leeway) + leeway);
        if (balance.player_counts.size() > 1 ||
            balance.game->players.min < balance.game->players.max) {
            players = fmt::format(" --players {}", worth->players);
        }
    } else {
        const Metric metric = is_too_good ? Metric::card_win : Metric::card_chosen;
        const BalanceFigure* figure = balance.card_figure(metric, design);
        if (!figure) return {};
        const double usual = 100 * figure->expected.value_or(0.5);
        target = fmt::format("{}:{}={:.0f}%..{:.0f}%", info(metric).name, design.key, usual * 0.8,
                             std::min(usual * 1.2, 100.0));
    }
    const std::string vary =
        fmt::format("{}.{}={}", design.key, field->name, range_for(design, *field, is_too_good));
    return fmt::format("playproof tune {}{} --vary {} --target {}", balance.game_as_typed, players,
                       playtest::shell_word(vary), playtest::shell_word(target));
}

} // namespace playproof::lab

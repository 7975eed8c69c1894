#include "base/text.hpp"
#include "playtest/tally.hpp"

namespace playproof::playtest {
namespace {

constexpr std::string_view fate_digits = "0123456789abcdef";

template <typename Figure>
Value save_each(const std::vector<Figure>& figures) {
    Value saved = Value::List{};
    for (const Figure& figure : figures) saved.push(figure.save());
    return saved;
}

/// `figures` has the right size already.
template <typename Figure>
void load_each(const Stored& stored, std::vector<Figure>& figures) {
    const std::vector<Stored> items = stored.items();
    if (items.size() != figures.size()) stored.reject(counted(std::ssize(figures), "item"));
    for (std::size_t at = 0; at < items.size(); ++at) figures[at] = Figure::load(items[at]);
}

void load_fates(const Stored& stored, std::vector<std::uint8_t>& fates) {
    const std::string& digits = stored.text();
    if (digits.size() != fates.size() || digits.find_first_not_of(fate_digits) != digits.npos) {
        stored.reject("a hexadecimal digit for each card");
    }
    for (std::size_t at = 0; at < fates.size(); ++at) {
        fates[at] = static_cast<std::uint8_t>(fate_digits.find(digits[at]));
    }
}

} // namespace

Value SeatTally::save() const { return Value::Map{{"win", win.save()}, {"score", score.save()}}; }

SeatTally SeatTally::load(const Stored& stored) {
    return {Measure::load(stored["win"]), Measure::load(stored["score"])};
}

Value PileTally::save() const {
    return Value::Map{{"least_left", least_left.save()}, {"reshuffles", reshuffles.save()}};
}

PileTally PileTally::load(const Stored& stored) {
    return {Measure::load(stored["least_left"]), Measure::load(stored["reshuffles"])};
}

Value Tally::save() const {
    std::string digits;
    for (const std::uint8_t fate : fates) digits += fate_digits[fate];
    Value reached = Value::List{};
    for (const auto& [line, measure] : probes) {
        reached.push(Value::Map{{"line", line}, {"games", measure.save()}});
    }
    return Value::Map{{"players", players},
                      {"waste", waste.save()},
                      {"decisions", decisions.save()},
                      {"forced", forced.save()},
                      {"options", options.save()},
                      {"rounds", rounds.save()},
                      {"no_winner", no_winner.save()},
                      {"seats", save_each(seats)},
                      {"endings", endings.save()},
                      {"records", records.save()},
                      {"tags", tags.save()},
                      {"in_use", save_each(in_use)},
                      {"fates", digits},
                      {"piles", piles.save()},
                      {"rules", rules.save()},
                      {"probes", std::move(reached)},
                      {"faults", faults.save()}};
}

Tally Tally::load(const Stored& stored, const Game& game) {
    Tally tally(game,
                static_cast<int>(stored["players"].whole(game.players.min, game.players.max)));
    tally.waste = Waste::load(stored["waste"]);
    tally.decisions = Measure::load(stored["decisions"]);
    tally.forced = Measure::load(stored["forced"]);
    tally.options = Measure::load(stored["options"]);
    tally.rounds = Measure::load(stored["rounds"]);
    tally.no_winner = Measure::load(stored["no_winner"]);
    load_each(stored["seats"], tally.seats);
    tally.endings = ByName<Measure>::load(stored["endings"]);
    tally.records = ByName<Measure>::load(stored["records"]);
    tally.tags = ByName<Measure>::load(stored["tags"]);
    load_each(stored["in_use"], tally.in_use);
    load_fates(stored["fates"], tally.fates);
    tally.piles = ByName<PileTally>::load(stored["piles"]);
    tally.rules = ByName<Measure>::load(stored["rules"]);
    for (const Stored& probe : stored["probes"].items()) {
        tally.probes[probe["line"].small()] = Measure::load(probe["games"]);
    }
    tally.faults = FaultTally::load(stored["faults"]);
    return tally;
}

} // namespace playproof::playtest

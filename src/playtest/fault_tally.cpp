#include "playtest/fault_tally.hpp"

#include <algorithm>

namespace playproof::playtest {
namespace {

bool is_shorter(const table::Fault& fault, const GameId& game, const FaultExample& than) {
    return std::pair(fault.decisions, game.index) <
           std::pair(than.fault.decisions, than.game.index);
}

Value store_fault(const table::Fault& fault) {
    Value saved = Value::Map{{"code", name_of(fault.code)}, {"message", fault.message},
                             {"hint", fault.hint},          {"line", fault.place.line},
                             {"rule", fault.rule},          {"deck", fault.deck},
                             {"round", fault.round},        {"decisions", fault.decisions},
                             {"fatal", fault.fatal},        {"costly", fault.costly}};
    if (fault.of_copies) saved.set("copies", *fault.of_copies);
    if (fault.is_doubtful) saved.set("doubtful", true);
    if (!fault.module.empty()) saved.set("module", fault.module);
    if (!fault.card.empty()) saved.set("card", fault.card);
    if (!fault.field.empty()) saved.set("field", fault.field);
    return saved;
}

table::Fault load_fault(const Stored& stored) {
    return {.code = stored["code"].code(),
            .message = stored["message"].text(),
            .hint = stored["hint"].text(),
            .place = {.line = stored["line"].small()},
            .rule = stored["rule"].text(),
            .deck = stored["deck"].text(),
            .round = stored["round"].whole(),
            .decisions = stored["decisions"].whole(),
            .fatal = stored["fatal"].flag(),
            .costly = stored["costly"].flag(),
            .of_copies = load_copies(stored),
            .is_doubtful = stored["doubtful"].present() && stored["doubtful"].flag(),
            .module = stored["module"].optional_text().value_or(""),
            .card = stored["card"].optional_text().value_or(""),
            .field = stored["field"].optional_text().value_or("")};
}

} // namespace

FaultKey FaultKey::of(const table::Fault& fault) {
    if (fault.code == Code::token_shortage || fault.code == Code::off_the_track) {
        return {fault.code, 0, fault.deck};
    }
    FaultKey key{.code = fault.code, .of_copies = fault.of_copies};
    if (fault.costly || fault.code == Code::endless) return key;
    key.line = fault.place.line;
    key.module = fault.module;
    if (fault.code == Code::unknown_value) key.token = fault.deck;
    if (fault.code == Code::unknown_effect) {
        key.cell = fault.deck + "/" + fault.card + "/" + fault.field;
    }
    return key;
}

void FaultTally::add(const rules::Match& match, const GameId& game,
                     std::optional<double> probability) {
    std::vector<FaultKey> met;
    for (const table::Fault& fault : match.faults()) {
        FaultKey key = FaultKey::of(fault);
        if (std::ranges::find(met, key) != met.end()) continue;
        FaultCount& count = counts_[key];
        met.push_back(std::move(key));
        const bool first = count.games++ == 0;
        count.weight.add(probability.value_or(1));
        count.first_round = first ? fault.round : std::min(count.first_round, fault.round);
        if (!first && !is_shorter(fault, game, count.shortest)) continue;
        count.shortest = {game, match.tape(), fault};
        table::Tape& tape = count.shortest.tape;
        tape.choices.resize(std::min<std::size_t>(tape.choices.size(), fault.decisions));
        if (!probability) tape.draws.clear();
    }
}

void FaultTally::merge(const FaultTally& other) {
    for (const auto& [key, theirs] : other.counts_) {
        const auto [found, is_new] = counts_.try_emplace(key, theirs);
        if (is_new) continue;
        FaultCount& ours = found->second;
        ours.games += theirs.games;
        ours.weight.merge(theirs.weight);
        ours.first_round = std::min(ours.first_round, theirs.first_round);
        if (is_shorter(theirs.shortest.fault, theirs.shortest.game, ours.shortest)) {
            ours.shortest = theirs.shortest;
        }
    }
}

Value FaultTally::save() const {
    Value saved = Value::List{};
    for (const auto& [key, count] : counts_) {
        const FaultExample& example = count.shortest;
        saved.push(Value::Map{{"games", count.games},
                              {"weight", count.weight.save()},
                              {"first_round", count.first_round},
                              {"game", example.game.index},
                              {"seed", store_seed(example.game.seed)},
                              {"choices", store_numbers(example.tape.choices)},
                              {"draws", store_numbers(example.tape.draws)},
                              {"fault", store_fault(example.fault)}});
    }
    return saved;
}

FaultTally FaultTally::load(const Stored& stored) {
    FaultTally tally;
    for (const Stored& entry : stored.items()) {
        const FaultExample example{{entry["game"].whole(), entry["seed"].seed()},
                                   {load_numbers(entry["choices"]), load_numbers(entry["draws"])},
                                   load_fault(entry["fault"])};
        tally.counts_[FaultKey::of(example.fault)] = {entry["games"].whole(1),
                                                      ExactSum::load(entry["weight"]),
                                                      entry["first_round"].whole(), example};
    }
    return tally;
}

std::optional<bool> load_copies(const Stored& fault) {
    return fault["copies"].present() ? std::optional(fault["copies"].flag()) : std::nullopt;
}

Value store_numbers(const std::vector<std::uint32_t>& numbers) {
    return Value::List(numbers.begin(), numbers.end());
}

std::vector<std::uint32_t> load_numbers(const Stored& stored) {
    std::vector<std::uint32_t> numbers;
    for (const Stored& item : stored.items()) numbers.push_back(item.small());
    return numbers;
}

} // namespace playproof::playtest

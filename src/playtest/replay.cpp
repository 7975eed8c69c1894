#include "playtest/replay.hpp"

#include "base/files/read_file.hpp"
#include "base/json.hpp"
#include "base/random.hpp"
#include "rules/script_facts.hpp"

#include <fmt/core.h>

namespace playproof::playtest {
namespace {

Replay load_replay(const Stored& stored) {
    Replay replay{.game_name = stored["game"].optional_text().value_or(""),
                  .saved_as = stored["saved_as"].optional_text().value_or(""),
                  .hash = stored["hash"].text(),
                  .players = static_cast<int>(stored["players"].whole(1, 32)),
                  .selection = load_selection(stored),
                  .seed = stored["seed"].seed()};
    for (const auto& [name, value] : stored["options"].entries()) {
        replay.options.set(name, value.value());
    }
    replay.tape.choices = load_numbers(stored["choices"]);
    if (stored["draws"].present()) replay.tape.draws = load_numbers(stored["draws"]);
    if (stored["moves"].present()) replay.moves = stored["moves"].texts();
    if (const Stored finding = stored["finding"]; finding.present()) {
        replay.finding = {finding["code"].code(),
                          finding["line"].small(),
                          finding["token"].optional_text().value_or(""),
                          load_copies(finding),
                          finding["module"].optional_text().value_or(""),
                          finding["cell"].optional_text().value_or("")};
    }
    return replay;
}

} // namespace

Replay record_replay(const Game& game, int players, std::uint64_t seed, const table::Tape& tape) {
    Replay replay{.game_name = game.name,
                  .hash = rules::fingerprint(game),
                  .players = players,
                  .selection = game.selection,
                  .options = game.option_values(players),
                  .seed = seed,
                  .tape = tape};
    if (tape.choices.empty()) return replay;
    rules::Match match(game, players);
    TapedChance chance(tape, match);
    match.start(seed);
    for (const std::uint32_t choice : tape.choices) {
        if (match.over() || choice >= match.decision().count()) break;
        replay.moves.push_back(match.label(choice));
        // What follows the last choice may be a loop that takes a second to stop.
        if (replay.moves.size() < tape.choices.size()) match.choose(choice);
    }
    if (replay.moves.size() != tape.choices.size()) replay.moves.clear();
    return replay;
}

Replay record_replay(const Game& game, int players, const FaultExample& example) {
    Replay replay = record_replay(game, players, example.game.seed, example.tape);
    replay.finding = FaultKey::of(example.fault);
    return replay;
}

Value to_value(const Replay& replay) {
    Value saved = Value::Map{{"format", Replay::format},
                             {"kind", "replay"},
                             {"game", replay.game_name},
                             {"hash", replay.hash},
                             {"players", replay.players}};
    if (!replay.saved_as.empty()) saved.set("saved_as", replay.saved_as);
    store_selection(replay.selection, saved);
    saved.set("options", replay.options);
    if (replay.finding) {
        Value finding =
            Value::Map{{"code", name_of(replay.finding->code)}, {"line", replay.finding->line}};
        if (!replay.finding->token.empty()) finding.set("token", replay.finding->token);
        if (!replay.finding->module.empty()) finding.set("module", replay.finding->module);
        if (!replay.finding->cell.empty()) finding.set("cell", replay.finding->cell);
        if (replay.finding->of_copies) finding.set("copies", *replay.finding->of_copies);
        saved.set("finding", std::move(finding));
    }
    saved.set("seed", store_seed(replay.seed));
    saved.set("choices", store_numbers(replay.tape.choices));
    if (!replay.tape.draws.empty()) saved.set("draws", store_numbers(replay.tape.draws));
    saved.set("moves", Value::List(replay.moves.begin(), replay.moves.end()));
    return saved;
}

Replay read_replay(const fs::path& path) {
    const SourcePtr source = read_source(path);
    const Value json = parse_json(source);
    if (json["kind"] != Value("replay")) {
        throw Failure(Code::bad_replay, R"(this file is not a replay: its "kind" is not "replay")",
                      {source},
                      "`playproof check` saves replays in the folder `replays` of its output");
    }
    try {
        const Stored stored(json);
        if (const std::int64_t format = stored["format"].whole(1); format > Replay::format) {
            throw Failure(
                Code::bad_replay,
                fmt::format("this replay has format {}, and this Playproof reads up to {}", format,
                            Replay::format),
                {source}, "use a newer Playproof, or run `playproof check` again");
        }
        return load_replay(stored);
    } catch (const Damaged& damage) {
        throw Failure(Code::bad_replay, fmt::format("this replay is damaged: {}", damage.what()),
                      {source}, "run `playproof check` again to save it afresh");
    }
}

void store_selection(const Selection& selection, Value& into) {
    into.set("variants", Value::List(selection.variants.begin(), selection.variants.end()));
    into.set("set", selection.settings);
}

Selection load_selection(const Stored& stored) {
    Selection selection{.variants = stored["variants"].texts()};
    for (const auto& [name, value] : stored["set"].entries()) {
        if (!value.present()) value.reject("a value");
        selection.settings.push_back({name, value.value()});
    }
    return selection;
}

TapedChance::TapedChance(const table::Tape& tape, rules::Match& match) : tape_(tape) {
    if (!tape.draws.empty()) match.set_chance(this);
}

std::uint32_t TapedChance::draw(const table::Draw& draw) {
    const std::size_t at = drawn_++;
    return (at < tape_.draws.size() ? tape_.draws[at] : Random::derive(0, at)) % draw.outcomes;
}

} // namespace playproof::playtest

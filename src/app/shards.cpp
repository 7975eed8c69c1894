#include "app/shards.hpp"

#include "base/fingerprint.hpp"
#include "base/json.hpp"
#include "base/read_file.hpp"
#include "base/text.hpp"
#include "playtest/replay.hpp"
#include "rules/script_facts.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::app {
namespace {

/// Rises whenever the figures change their form, or a seed its games.
constexpr int shard_format = 1;
constexpr const char* run_it_again = "run that shard again";

std::string shard_checksum(const ShardFile& file) {
    return Fingerprint()
        .add(file.shard.to_text())
        .add(to_json(file.run, JsonStyle::compact))
        .add(to_json(file.figures, JsonStyle::compact))
        .hex();
}

ShardFile read_shard(const fs::path& path) {
    const SourcePtr source = read_source(path);
    const auto refusal = [&](const std::string& message, const std::string& hint) {
        return Failure(Code::bad_shard, message, {source}, hint);
    };
    if (trim(source->text()).empty()) throw refusal("this shard is empty", run_it_again);
    Value json;
    try {
        json = parse_json(source);
    } catch (const Failure& failure) {
        throw refusal(fmt::format("this shard is cut short or damaged: {}", failure.what()),
                      run_it_again);
    }
    if (json["kind"] != Value("shard")) {
        const Value& reason = json["findings"][0]["message"];
        const bool failed = reason.is_text() && !json.find("runs");
        throw refusal(failed ? "this shard failed: " + reason.text() : "this file is not a shard",
                      "a shard is what a command prints when it is given --shard I/N");
    }
    try {
        const playtest::Stored stored(json);
        if (stored["format"].whole() != shard_format) {
            throw refusal("this shard is from another version of Playproof",
                          "use one version for the shards and for merge");
        }
        const auto count = static_cast<int>(stored["of"].whole(1, playtest::Shard::most));
        ShardFile file{path,
                       {static_cast<int>(stored["shard"].whole(1, count)), count},
                       json["run"],
                       json["figures"]};
        if (stored["checksum"].text() == shard_checksum(file)) return file;
        throw playtest::Damaged("its checksum does not match");
    } catch (const playtest::Damaged& damage) {
        throw refusal(fmt::format("this shard is damaged: {}", damage.what()), run_it_again);
    }
}

/// How a shard's run differs from the first's, or nothing. Paths may differ between machines.
std::optional<std::string> run_difference(const Value& first, const Value& other) {
    if (!first.is_map()) return std::nullopt;
    for (const auto& [key, value] : first.map()) {
        if (key == "game" || key == "output" || other[key] == value) continue;
        if (key == "hash") return "it was played with other rules or cards";
        if (key == "settings") {
            if (auto inner = run_difference(value, other[key])) return inner;
        }
        return fmt::format("its \"{}\" is {}, not {}", key, to_json(other[key], JsonStyle::compact),
                           to_json(value, JsonStyle::compact));
    }
    return std::nullopt;
}

void refuse_strays(const std::vector<ShardFile>& files, Diagnostics& diagnostics) {
    const ShardFile& first = files.front();
    std::map<int, const ShardFile*> seen;
    for (const ShardFile& file : files) {
        const std::optional<std::string> difference =
            file.shard.count == first.shard.count
                ? run_difference(first.run, file.run)
                : fmt::format("it is one of {}, not of {}", file.shard.count, first.shard.count);
        if (difference) {
            diagnostics.refuse(Code::foreign_shard,
                               fmt::format("this shard is not of the same run as \"{}\": {}",
                                           first.path.string(), *difference),
                               place_of_file(file.path),
                               "give every shard the same files and flags, and clear out old ones");
        } else if (!seen.try_emplace(file.shard.number, &file).second) {
            diagnostics.refuse(Code::repeated_shard,
                               fmt::format("shard {} is given twice: also as \"{}\"",
                                           file.shard.to_text(),
                                           seen[file.shard.number]->path.string()),
                               place_of_file(file.path), "give each shard once");
        }
    }
    std::vector<std::string> missing;
    for (int number = 1; number <= first.shard.count; ++number) {
        if (seen.contains(number)) continue;
        missing.push_back(playtest::Shard{number, first.shard.count}.to_text());
    }
    if (missing.empty()) return;
    diagnostics.refuse(Code::missing_shard,
                       fmt::format(fmt::runtime(missing.size() == 1 ? "shard {} is missing"
                                                                    : "shards {} are missing"),
                                   listed(missing, "and")),
                       {}, fmt::format("run the same command with --shard {}", missing.front()));
}

} // namespace

std::string hash_for_shards(const Game& game) { return rules::fingerprint(game); }

Outcome shard_outcome(const Project& project, std::string_view kind, const playtest::Shard& shard,
                      Value settings, Value figures) {
    const Request& request = project.request;
    Value run = Value::Map{
        {"command", kind}, {"game", request.game.string()}, {"output", project.output.string()}};
    playtest::store_selection(request.selection, run);
    run.set("players", request.players ? *request.players : Value());
    run.set("games", request.games ? *request.games : Value());
    run.set("seed", playtest::store_seed(request.seed));
    run.set("settings", std::move(settings));
    run.set("hash", hash_for_shards(project.game));
    const ShardFile file{{}, shard, std::move(run), std::move(figures)};
    Value json = Value::Map{{"format", shard_format},
                            {"kind", "shard"},
                            {"shard", shard.number},
                            {"of", shard.count},
                            {"run", file.run},
                            {"figures", file.figures},
                            {"checksum", shard_checksum(file)}};
    return {to_json(json), std::move(json)};
}

Request ShardSet::request() const {
    const playtest::Stored stored = run();
    Request request{.game = stored["game"].text(),
                    .selection = playtest::load_selection(stored),
                    .output = stored["output"].text(),
                    .seed = stored["seed"].seed()};
    if (stored["players"].present()) request.players = stored["players"].small();
    if (stored["games"].present()) request.games = stored["games"].whole(1);
    return request;
}

std::optional<ShardSet> read_shards(const std::vector<fs::path>& paths, Diagnostics& diagnostics) {
    Diagnostics found;
    ShardSet set;
    for (const fs::path& path : paths) {
        try {
            set.files.push_back(read_shard(path));
        } catch (const Failure& failure) {
            found.add(failure.diagnostic());
        }
    }
    if (!set.files.empty()) refuse_strays(set.files, found);
    diagnostics.append(found);
    if (found.refused() || set.files.empty()) return std::nullopt;
    std::ranges::sort(set.files, {}, [](const ShardFile& file) { return file.shard.number; });
    return set;
}

} // namespace playproof::app

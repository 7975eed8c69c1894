#include "runs/shard_file.hpp"

#include "base/files/read_file.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "bots/learned/model.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::runs {
namespace {

/// Rises only when the figures change their form, and every earlier form must still be read.
constexpr int shard_format = 1;
constexpr const char* run_it_again = "run that shard again";

std::string shard_checksum(const ShardFile& file) {
    Fingerprint hash;
    if (file.version_of_games > 1) hash.add(static_cast<std::uint64_t>(file.version_of_games));
    return hash.add(file.shard.to_text())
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
        const Stored stored(json);
        if (stored["format"].whole(1) > shard_format) {
            throw refusal("this shard is from another version of Playproof",
                          "use one version for the shards and for merge");
        }
        const auto count = static_cast<int>(stored["of"].whole(1, Shard::most));
        ShardFile file{path,
                       {static_cast<int>(stored["shard"].whole(1, count)), count},
                       json["run"],
                       json["figures"]};
        const Stored version = stored["games_version"];
        file.version_of_games = version.present() ? version.small() : 1;
        if (stored["checksum"].text() == shard_checksum(file)) return file;
        throw Damaged("its checksum does not match");
    } catch (const Damaged& damage) {
        throw refusal(fmt::format("this shard is damaged: {}", damage.what()), run_it_again);
    }
}

/// How a shard's run differs from the first's, or nothing. Paths may differ between machines.
std::optional<std::string> run_difference(const Value& first, const Value& other) {
    if (!first.is_map()) return std::nullopt;
    for (const auto& [key, value] : first.map()) {
        if (key == "game" || key == "output" || other[key] == value) continue;
        if (key == "hash") return "it was played with other rules or cards";
        if (key == "model") return "its bots had another model";
        if (key == "settings") {
            if (auto inner = run_difference(value, other[key])) return inner;
        }
        return fmt::format("its \"{}\" is {}, not {}", key, to_json(other[key], JsonStyle::compact),
                           to_json(value, JsonStyle::compact));
    }
    return std::nullopt;
}

std::optional<std::string> shard_difference(const ShardFile& first, const ShardFile& other) {
    if (other.version_of_games != first.version_of_games) {
        return "it is from a version of Playproof in which the same seed plays other games";
    }
    if (other.shard.count == first.shard.count) return run_difference(first.run, other.run);
    return fmt::format("it is one of {}, not of {}", other.shard.count, first.shard.count);
}

void refuse_strays(const std::vector<ShardFile>& files, Diagnostics& diagnostics) {
    const ShardFile& first = files.front();
    std::map<int, const ShardFile*> seen;
    for (const ShardFile& file : files) {
        if (const std::optional<std::string> difference = shard_difference(first, file)) {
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
        missing.push_back(Shard{number, first.shard.count}.to_text());
    }
    if (missing.empty()) return;
    diagnostics.refuse(Code::missing_shard,
                       fmt::format(fmt::runtime(missing.size() == 1 ? "shard {} is missing"
                                                                    : "shards {} are missing"),
                                   listed(missing, "and")),
                       {}, fmt::format("run the same command with --shard {}", missing.front()));
}

} // namespace

Value to_value(const ShardFile& file) {
    Value json = Value::Map{
        {"format", shard_format},          {"kind", "shard"}, {"shard", file.shard.number},
        {"of", file.shard.count},          {"run", file.run}, {"figures", file.figures},
        {"checksum", shard_checksum(file)}};
    if (file.version_of_games > 1) json.set("games_version", file.version_of_games);
    return json;
}

Fingerprint hash_strategies(const Bots& bots) {
    Fingerprint hash;
    for (const bots::BotSpec& bot : bots) {
        hash.add(bot.script ? bot.script->text() : "");
        for (const Module& module : bot.modules) hash.add(module.file).add(module.source->text());
    }
    return hash;
}

void store_model(const Bots& bots, Value& settings) {
    for (const bots::BotSpec& bot : bots) {
        if (bot.model) settings.set("model", bot.model->fingerprint());
    }
}

void ShardSet::require_settings(const Value& now, const Game& game) const {
    if (settings()["model"].value() != now["model"]) {
        throw Failure(Code::foreign_shard, "the shards' bots had another model than is kept here",
                      game.place, "copy the shards' learned.json into this output folder");
    }
    if (!run_difference(settings().value(), now)) return;
    throw Failure(Code::foreign_shard,
                  "the shards were played with other strategies or player counts", game.place,
                  "run the shards again");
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
    if (!set.has_our_games()) {
        diagnostics
            .note(Code::shard_version,
                  "the shards are from a version of Playproof in which a seed plays other games",
                  place_of_file(set.files.front().path), "run the shards again for a full report")
            .notes = {"their figures stand, but replays and unreached lines may be left out",
                      "bots that --bots or --ladder did not name may be named wrongly"};
    }
    return set;
}

} // namespace playproof::runs

#pragma once

#include "app/project.hpp"
#include "playtest/shard.hpp"
#include "playtest/stored.hpp"

namespace playproof::app {

/// What a job returns in place of its result when it was given `--shard`.
/// `kind` names its row in merge.cpp. `settings` are the job's own flags, which all shards must
/// share; the project's are added. `figures` are whatever the job's merge needs.
Outcome shard_outcome(const Project& project, std::string_view kind, const playtest::Shard& shard,
                      Value settings, Value figures);

struct ShardFile {
    fs::path path;
    playtest::Shard shard;
    Value run; ///< the same in all the shards of one run
    Value figures;
};

/// Every shard of one run, each once, in order.
struct ShardSet {
    std::vector<ShardFile> files;

    playtest::Stored run() const { return playtest::Stored(files.front().run, "run"); }
    playtest::Stored settings() const { return run()["settings"]; }
    /// The game and the shared flags, as the shards were given them.
    Request request() const;
};

/// Refuses every file that is no shard, is cut short or altered, is of another run or is repeated,
/// and a set with any missing.
std::optional<ShardSet> read_shards(const std::vector<fs::path>& paths, Diagnostics& diagnostics);

/// Changes with all that play depends on.
std::string hash_for_shards(const Game& game);

} // namespace playproof::app

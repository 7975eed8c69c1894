#pragma once

#include "base/fingerprint.hpp"
#include "runs/scheduler.hpp"
#include "runs/sums.hpp"

namespace playproof::runs {

/// Raise it with any change to the rules engine or the bots that makes a seed play another game.
/// Shards of an earlier version still merge, but not with those of another.
constexpr int games_version = 2;

struct ShardFile {
    fs::path path;
    Shard shard;
    /// The command and its flags; the same in all the shards of one run.
    Value run;
    Value figures; ///< a list, with the sums of each batch
    int version_of_games = games_version;
};

/// The file's contents, with its format and a checksum.
Value to_value(const ShardFile& file);

/// A strategy's file is as much a part of a run as its name.
Fingerprint hash_strategies(const Bots& bots);

/// So is the model of any bot that has one. It goes into a run's settings only then, since the
/// shards of an earlier release have none.
void store_model(const Bots& bots, Value& settings);

/// Every shard of one run, each once, in order. Reading from it may throw Damaged.
struct ShardSet {
    std::vector<ShardFile> files;

    Stored run() const { return Stored(files.front().run, "run"); }
    Stored settings() const { return run()["settings"]; }
    std::size_t batches() const { return Stored(files.front().figures, "figures").items().size(); }
    /// Whether a seed plays the same game here as it did for the shards.
    bool has_our_games() const { return files.front().version_of_games == games_version; }

    /// Throws a Failure unless the shards' settings are those that their flags give now.
    void require_settings(const Value& now, const Game& game) const;

    /// Adds every shard's sums to `totals`, which are blank. `load(batch, stored)` reads one
    /// shard's, and `play(batch)` plays a whole batch here.
    template <std::derived_from<PlayedBatch> Sums, typename Load, typename Play>
    std::vector<Sums> join(std::vector<Sums> totals, const Load& load, const Play& play) const {
        for (const ShardFile& file : files) {
            const Stored figures(file.figures, "figures");
            const std::vector<Stored> parts = figures.items();
            if (parts.size() != totals.size()) figures.reject(counted(std::ssize(totals), "item"));
            for (std::size_t at = 0; at < parts.size(); ++at) {
                // A batch that is cut off within its first few games is whole in every shard.
                const bool is_copy =
                    totals[at].cutoff.last_game() && parts[at].value() == files.front().figures[at];
                if (is_copy) continue;
                const Sums part = load(at, parts[at]);
                merge_sums(totals[at], part);
                totals[at].effort += part.effort;
            }
        }
        for (std::size_t at = 0; at < totals.size(); ++at) {
            if (!totals[at].cutoff.last_game()) continue;
            // One process would have stopped at a game that no shard could know of, so the short
            // batch is played again. If that would give other games, the shards' figures stand.
            totals[at].end = RunEnd::too_many_endless;
            if (has_our_games()) totals[at] = play(at);
        }
        return totals;
    }
};

/// Refuses every file that is no shard, is cut short or altered, is of another run or is repeated,
/// and a set with any missing. Notes shards whose games this version does not play.
std::optional<ShardSet> read_shards(const std::vector<fs::path>& paths, Diagnostics& diagnostics);

} // namespace playproof::runs

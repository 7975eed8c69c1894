#include "app/merge.hpp"

#include "app/balance.hpp"
#include "app/check.hpp"
#include "app/shards.hpp"
#include "app/tune.hpp"

#include <algorithm>
#include <array>

namespace playproof::app {
namespace {

struct ShardKind {
    std::string_view command;
    /// May throw playtest::Damaged.
    Outcome (*merge)(const Project& project, const ShardSet& shards, Diagnostics& diagnostics);
};

constexpr std::array shard_kinds{
    ShardKind{"check", merge_check},
    ShardKind{"balance", merge_balance},
    ShardKind{"tune", merge_tune},
};

Outcome merge_set(const MergeRequest& asked, const ShardSet& shards, Diagnostics& diagnostics) {
    const playtest::Stored command = shards.run()["command"];
    const auto* kind = std::ranges::find(shard_kinds, command.text(), &ShardKind::command);
    if (kind == shard_kinds.end()) command.reject("a command that can be merged");
    Request request = shards.request();
    request.game = asked.game.value_or(request.game);
    if (asked.output) request.output = asked.output;
    request.jobs = asked.jobs;
    request.strict = asked.strict;
    request.colour = asked.colour;
    request.json = asked.json;
    if (std::error_code error; !fs::exists(request.game, error)) {
        throw Failure(Code::missing_file,
                      "the shards' game is not at \"" + request.game.string() + '"', {},
                      "merge in the folder where the shards were run, or give --game GAME");
    }
    const std::optional<Project> project = open_project(request, diagnostics);
    if (!project) return {};
    if (!project->game.rules || hash_for_shards(project->game) != shards.run()["hash"].text()) {
        throw Failure(
            Code::foreign_shard, "the shards were played with other rules or cards than these",
            project->game.place, "run the shards again, or give --game the game as it was then");
    }
    Outcome outcome = kind->merge(*project, shards, diagnostics);
    settle_findings(*project, diagnostics);
    return outcome;
}

} // namespace

Outcome merge(const MergeRequest& request, Diagnostics& diagnostics) {
    const std::optional<ShardSet> shards = read_shards(request.shards, diagnostics);
    if (!shards) return {};
    try {
        return merge_set(request, *shards, diagnostics);
    } catch (const playtest::Damaged& damage) {
        throw Failure(Code::bad_shard, std::string("these shards cannot be read: ") + damage.what(),
                      place_of_file(shards->files.front().path),
                      "use one version of Playproof for the shards and for merge");
    }
}

} // namespace playproof::app

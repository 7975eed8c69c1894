#include "app/merge.hpp"

#include "app/balance.hpp"
#include "app/check.hpp"
#include "app/tune.hpp"
#include "playtest/replay.hpp"
#include "rules/script_facts.hpp"

#include <algorithm>
#include <array>

namespace playproof::app {
namespace {

struct ShardKind {
    std::string_view command;
    /// May throw Damaged.
    Outcome (*merge)(const Project& project, const runs::ShardSet& shards,
                     Diagnostics& diagnostics);
};

constexpr std::array shard_kinds{
    ShardKind{"check", merge_check},
    ShardKind{"balance", merge_balance},
    ShardKind{"tune", merge_tune},
};

/// The game and the shared flags as the shards were given them, and what `merge` was given on top.
Request request_of(const MergeRequest& asked, const Stored& run) {
    Request request{.game = asked.game.value_or(run["game"].text()),
                    .selection = playtest::load_selection(run),
                    .output = asked.output.value_or(run["output"].text()),
                    .seed = run["seed"].seed(),
                    .jobs = asked.jobs,
                    .strict = asked.strict,
                    .confine = asked.confine,
                    .json = asked.json,
                    .colour = asked.colour};
    if (run["players"].present()) request.players = run["players"].small();
    if (run["games"].present()) request.games = run["games"].whole(1);
    return request;
}

Outcome merge_set(const MergeRequest& asked, const runs::ShardSet& shards,
                  Diagnostics& diagnostics) {
    const Stored command = shards.run()["command"];
    const auto* kind = std::ranges::find(shard_kinds, command.text(), &ShardKind::command);
    if (kind == shard_kinds.end()) command.reject("a command that can be merged");
    const Request request = request_of(asked, shards.run());
    if (std::error_code error; !fs::exists(request.game, error)) {
        throw Failure(Code::missing_file,
                      "the shards' game is not at \"" + request.game.string() + '"', {},
                      "merge in the folder where the shards were run, or give --game GAME");
    }
    std::optional<Project> project = open_project(request, diagnostics);
    if (!project) return {};
    // The shards name their folder even when it was only the default.
    if (!asked.output && project->output.parent_path() == "out") project->request.output.reset();
    if (!project->game.rules || rules::fingerprint(project->game) != shards.run()["hash"].text()) {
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
    const std::optional<runs::ShardSet> shards = runs::read_shards(request.shards, diagnostics);
    if (!shards) return {};
    try {
        return merge_set(request, *shards, diagnostics);
    } catch (const Damaged& damage) {
        throw Failure(Code::bad_shard, std::string("these shards cannot be read: ") + damage.what(),
                      place_of_file(shards->files.front().path),
                      "use one version of Playproof for the shards and for merge");
    }
}

} // namespace playproof::app

#include "app/merge.hpp"

#include "cli/command.hpp"

namespace playproof::cli {
namespace {

app::Outcome run_merge(const Arguments& arguments, Diagnostics& diagnostics) {
    const app::Request shared = arguments.request();
    app::MergeRequest request{.game = arguments.text("game"),
                              .output = shared.output,
                              .jobs = shared.jobs,
                              .strict = shared.strict,
                              .confine = shared.confine,
                              .colour = shared.colour,
                              .json = shared.json};
    for (const std::string& path : arguments.all("SHARD")) request.shards.emplace_back(path);
    return app::merge(request, diagnostics);
}

} // namespace

Command merge_command() {
    return {.name = "merge",
            .rank = 140,
            .summary = "Join the shards of a run into what one run gives",
            .operands = {{"SHARD", "the output of a command that was given --shard", true}},
            .flags =
                {{"game", "GAME", "where the game is, if not where the shards found it"},
                 {"output", "DIR", "the folder to write to (default: the shards')", {}, false, 'o'},
                 {"jobs", "N", "cores to use (default: all)", {}, false, 'j'},
                 {"strict", "", "let warnings fail too"},
                 confine_flag()},
            .examples = {"playproof merge shards/*.json"},
            .run = run_merge};
}

} // namespace playproof::cli

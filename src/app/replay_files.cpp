#include "app/replay_files.hpp"

#include "base/json.hpp"

#include <algorithm>

namespace playproof::app {
namespace {

bool is_stale_replay(const fs::path& path, const Game& game, const playtest::Playtest& playtest) {
    if (!path.filename().string().ends_with("p.json")) return false;
    try {
        const playtest::Replay replay = playtest::read_replay(path);
        const auto supersedes = [&](const playtest::Tally& run) {
            return run.players == replay.players && run.end <= playtest::RunEnd::too_many_endless;
        };
        return replay.saved_as == path.filename() && replay.game_name == game.name &&
               (!game.players.holds(replay.players) ||
                std::ranges::any_of(playtest.runs, supersedes));
    } catch (const Failure&) {
        return false; // what cannot be read as a replay is not ours to delete
    }
}

} // namespace

playtest::ReplayPaths stage_replays(const Project& project, const playtest::Playtest& playtest,
                                    OutputFiles& files) {
    const fs::path folder = project.output / "replays";
    std::error_code no_folder;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, no_folder)) {
        if (is_stale_replay(entry.path(), project.game, playtest)) files.remove(entry.path());
    }
    for (const playtest::Finding& finding : playtest.findings) {
        for (const playtest::Occurrence& occurrence : finding.occurrences) {
            files.write(folder / occurrence.replay.saved_as, to_json(to_value(occurrence.replay)));
        }
    }
    return {project.request.game, folder};
}

} // namespace playproof::app

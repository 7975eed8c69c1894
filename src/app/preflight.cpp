#include "app/preflight.hpp"
#include "app/project_tracks.hpp"
#include "kit/parts.hpp"
#include "preflight/preflight.hpp"

namespace playproof::app {

void preflight(const Project& project, Diagnostics& diagnostics) {
    layout::Composer composer(project.game);
    preflight::check_cards(composer,
                           {.left_out = stopped_tracks(project.game, project.player_counts())},
                           project.request.jobs, diagnostics);
    kit::note_unprintable_components(composer, diagnostics);
    kit::check_rulebooks(composer, diagnostics);
    kit::check_own_pages(composer, diagnostics);
}

} // namespace playproof::app

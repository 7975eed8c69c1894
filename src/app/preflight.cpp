#include "app/preflight.hpp"
#include "kit/parts.hpp"
#include "preflight/preflight.hpp"

namespace playproof::app {

void preflight(const Project& project, Diagnostics& diagnostics) {
    layout::Composer composer(project.game);
    preflight::check_cards(composer, {}, project.request.jobs, diagnostics);
    kit::check_rulebooks(composer, diagnostics);
}

} // namespace playproof::app

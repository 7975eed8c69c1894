#include "app/export.hpp"

namespace playproof::app {

Outcome export_game(const Project& project, const ExportRequest& request,
                    Diagnostics& diagnostics) {
    exports::ExportRun run(project.game, request, project.output_folder(), project.request.jobs,
                           diagnostics);
    if (!run.check() || !(settle_findings(project, diagnostics) || request.force) ||
        diagnostics.refused()) {
        return {"Nothing was exported.\n", Value::Map{{"exported", false}}};
    }
    auto [text, json] = run.write();
    note_outside_files(diagnostics);
    return {std::move(text), std::move(json)};
}

} // namespace playproof::app

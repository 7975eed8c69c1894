#include "app/export.hpp"

namespace playproof::app {

Outcome export_game(const Project& project, const ExportRequest& request,
                    Diagnostics& diagnostics) {
    exports::ExportRun run(project.game, request, project.output, project.request.jobs,
                           diagnostics);
    if (!run.check() || !(settle_findings(project, diagnostics) || request.force)) {
        return {"Nothing was exported.\n", Value::Map{{"exported", false}}};
    }
    auto [text, json] = run.write();
    return {std::move(text), std::move(json)};
}

} // namespace playproof::app

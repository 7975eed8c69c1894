#include "app/build.hpp"

#include "app/audit.hpp"
#include "app/balance.hpp"
#include "app/check.hpp"
#include "app/project_tracks.hpp"
#include "base/diagnostic_output.hpp"
#include "base/interrupt.hpp"

#include <fmt/core.h>

#include <set>

namespace playproof::app {
namespace {

void add_step(Outcome& whole, const Outcome& step) {
    whole.text += (whole.text.empty() || step.text.empty() ? "" : "\n") + step.text;
    for (const Value::Entry& entry : step.json.map()) whole.json.set(entry.key, entry.value);
}

Outcome open_and_build(const Request& request, bool is_one_of_several, std::set<fs::path>& folders,
                       const PrintOptions& options, Diagnostics& diagnostics) {
    auto project = open_project(request, diagnostics);
    if (!project) return {};
    if (is_one_of_several && request.output) project->output /= project->game.id;
    if (!folders.insert(project->output).second) {
        diagnostics.refuse(Code::usage,
                           fmt::format("\"{}\" would replace another game's kit in \"{}\"",
                                       request.game.string(), project->output.string()),
                           {}, "build it on its own, with another folder for -o");
        return {};
    }
    try {
        return build(*project, options, diagnostics);
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic());
        return {};
    }
}

} // namespace

Outcome build(const Project& project, const PrintOptions& options, Diagnostics& diagnostics) {
    if (!options.force && !stopped_tracks(project.game, project.player_counts()).empty())
        return check(project, {}, diagnostics);
    kit::PrintRun run(layout::Composer(project.game), options_for(project, options), project.output,
                      diagnostics);
    run.prepare(true, project.request.jobs);
    OutputFiles files(project.output_folder());
    const std::string report = "balance-quick.html";
    const bool has_report = project.game.rules && run.options().only.empty();
    // A bare table's kit is only its cards, and is whole all the same.
    const bool has_audit = options.only.empty() && !options.since && options.choice.is_everything();
    if (run.can_write()) {
        std::vector<fs::path> targets = run.targets();
        if (has_report) targets.push_back(project.output / report);
        if (has_audit) targets.push_back(project.output / audit_page_name);
        files.expect(targets);
    }
    Outcome outcome;
    if (!diagnostics.refused()) outcome = check(project, {.preflight = false}, files, diagnostics);
    if (has_report && !stop_requested() && may_write(project, run, diagnostics)) {
        run.add_report(report, quick_balance_html(project, run.composer(), diagnostics));
    }
    if (has_audit && !stop_requested() && may_write(project, run, diagnostics)) {
        run.add_report(audit_page_name, kit_audit_html(project, run.composer()));
    }
    if (!stop_requested()) add_step(outcome, stage_print(project, run, files, diagnostics));
    files.commit(diagnostics);
    return outcome;
}

Outcome build_all(const std::vector<std::string>& games, const Request& request,
                  const PrintOptions& options, Diagnostics& diagnostics) {
    Outcome all;
    Value::List builds;
    std::set<fs::path> folders;
    for (const std::string& game : games) {
        Request one = request;
        one.game = game;
        Diagnostics found;
        Outcome outcome = open_and_build(one, games.size() > 1, folders, options, found);
        diagnostics.append(found);
        if (games.size() == 1) return outcome;
        add_step(all, {.text = outcome.text});
        outcome.json.set("path", game);
        outcome.json.set("findings", to_findings(found));
        builds.push_back(std::move(outcome.json));
        if (stop_requested()) break;
    }
    all.json.set("builds", std::move(builds));
    return all;
}

} // namespace playproof::app

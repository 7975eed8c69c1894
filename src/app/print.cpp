#include "app/print.hpp"
#include "base/text.hpp"
#include "kit/drawing/drawing.hpp"

#include <fmt/core.h>

namespace playproof::app {

PrintOptions options_for(const Project& project, PrintOptions options) {
    const bool has_game_file = lower(project.game.files.front().extension().string()) == ".toml";
    if (!has_game_file && options.only.empty()) options.only = kit::component_kinds();
    return options;
}

bool may_write(const Project& project, const kit::PrintRun& run, Diagnostics& diagnostics) {
    return (settle_findings(project, diagnostics) || run.options().force) && run.can_write();
}

Outcome stage_print(const Project& project, kit::PrintRun& run, OutputFiles& files,
                    Diagnostics& diagnostics) {
    if (!may_write(project, run, diagnostics)) {
        return {run.can_write() ? "Nothing was printed. Fix what is reported, or add --force.\n"
                                : "Nothing was printed.\n",
                Value::Map{{"printed", false}, {"files", Value::List()}}};
    }
    auto [text, json] = run.stage(files, project.request.colour);
    note_outside_files(diagnostics);
    return {std::move(text), std::move(json)};
}

Outcome print(const Project& project, const PrintOptions& options, Diagnostics& diagnostics) {
    kit::PrintRun run(layout::Composer(project.game), options_for(project, options), project.output,
                      diagnostics);
    run.prepare(false, project.request.jobs);
    OutputFiles files(project.output_folder());
    Outcome outcome = stage_print(project, run, files, diagnostics);
    files.commit(diagnostics);
    return outcome;
}

std::vector<std::string> kit_part_kinds() {
    std::vector<std::string> names;
    for (const kit::PartKind& kind : kit::part_kinds()) names.push_back(kind.name);
    return names;
}

std::vector<std::string> print_key_choices(std::string_view key) {
    return kit::print_keys.at(key).choices;
}

void check_print_settings(const Game& game, Diagnostics& diagnostics) {
    kit::read_settings(game, {}, diagnostics);
}

SheetPreviews sheet_previews(const Project& project, const layout::Composer& composer,
                             const std::string& language, Diagnostics& diagnostics) {
    if (project.game.decks.empty()) return {};
    kit::PrintRun run(composer.another(), {.language = language, .only = kit::component_kinds()},
                      project.output, diagnostics);
    try {
        run.prepare(false, 1);
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic());
    }
    SheetPreviews previews{.low_ink = run.settings().low_ink,
                           .guides = run.settings().guides,
                           .would_print = may_write(project, run, diagnostics)};
    for (const kit::KitPart& part : run.parts()) {
        for (std::size_t index = 0; index < part.pages.size(); ++index) {
            previews.pages.push_back(
                {fmt::format("{}, page {} of {}", part.title, index + 1, part.pages.size()),
                 kit::face_of(part.pages[index])});
        }
    }
    return previews;
}

} // namespace playproof::app

#include "app/export.hpp"

#include "app/language.hpp"
#include "app/preflight.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "exports/target.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::app {
namespace {

Length export_length(const std::string& flag, const std::string& typed, Length most) {
    const auto length = parse_length(typed);
    if (length && *length >= Length() && *length <= most + 0.001_mm) return std::min(*length, most);
    throw Failure(Code::usage, fmt::format("--{} cannot be \"{}\"", flag, typed), {},
                  fmt::format("give a length with its unit, from 0 to {:g}mm", most.mm()));
}

double export_dpi(const std::string& typed) {
    const double dpi = parse_number(typed).value_or(0);
    if (dpi >= 10 && dpi <= 2400) return dpi;
    throw Failure(Code::usage, fmt::format("--dpi cannot be \"{}\"", typed), {},
                  "give a number from 10 to 2400");
}

exports::ExportOptions export_options(const exports::ExportTarget& target,
                                      const ExportRequest& request) {
    exports::ExportOptions options;
    for (const auto& [flag, typed] : request.options) {
        if (std::ranges::count(target.flags, flag) == 0) {
            throw Failure(Code::usage, fmt::format("--{} does not apply to {}", flag, target.name),
                          {},
                          target.flags.empty() ? "the vendor decides that; leave it out"
                                               : "it takes --" + join(target.flags, ", --"));
        }
        if (flag == "dpi") options.dpi = export_dpi(typed);
        if (flag == "bleed") options.bleed = export_length(flag, typed, face::full_bleed);
        if (flag == "corners") options.corners = export_length(flag, typed, 20_mm);
        if (flag == "profile") options.profile = typed;
        if (flag == "base-url") options.base_url = typed;
    }
    return options;
}

/// Those in the one language that the target can make, with a note of any others.
kit::PrintList exportable_entries(const kit::Kit& kit, const exports::ExportTarget& target,
                                  const std::vector<std::string>& decks) {
    kit::PrintList entries = kit::make_print_list(kit, kit::chosen_cards(kit, {decks}));
    std::erase_if(entries, [&](const kit::PrintEntry& entry) {
        if (target.takes_tiles || entry.part == kit::ComponentPart::cards) return false;
        kit.diagnostics.note(
            Code::not_exported,
            fmt::format("\"{}\" is left out, as this target is for cards", entry.deck->id),
            entry.deck->place, "--to png gives its pictures");
        return true;
    });
    if (entries.empty() && !kit.diagnostics.refused()) {
        kit.diagnostics.refuse(Code::usage, "there is nothing to export", kit.game.place,
                               "add a [[deck]], or choose another target");
    }
    return entries;
}

Outcome export_outcome(const exports::ExportTarget& target, const fs::path& folder, Value index,
                       int pieces) {
    std::string text =
        fmt::format("Wrote {}: {}, {} in {}. index.csv says what is where.\n",
                    printable(folder.string()), target.about, counted(pieces, "piece"),
                    counted(std::ssize(index["files"].map()) + 1, "file"));
    if (!target.next_step.empty()) text += fmt::format("{}\n", target.next_step);
    index.set("folder", folder.string()).set("exported", true);
    return {text, std::move(index)};
}

} // namespace

std::vector<std::string> export_targets() {
    std::vector<std::string> names;
    for (const exports::ExportTarget& target : exports::targets()) names.emplace_back(target.name);
    return names;
}

Outcome export_game(const Project& project, const ExportRequest& request,
                    Diagnostics& diagnostics) {
    const Game& game = project.game;
    const auto& target =
        *std::ranges::find(exports::targets(), request.target, &exports::ExportTarget::name);
    const exports::ExportOptions options = export_options(target, request);
    Value::Map paper;
    if (request.options.contains("paper")) paper.push_back({"paper", request.options.at("paper")});
    const kit::Settings settings = kit::read_settings(game, paper, diagnostics);
    const std::string asked = language_asked(game, request.language, diagnostics);
    layout::Composer composer(game);
    const kit::Kit kit{game, settings, composer, diagnostics,
                       asked.empty() ? game.languages.front() : asked};
    exports::ExportFolder output(project.output / target.name);
    const exports::ExportRun run{kit, exportable_entries(kit, target, request.decks), options,
                                 output, project.request.jobs};
    Outcome stopped{"Nothing was exported.\n", Value::Map{{"exported", false}}};
    if (diagnostics.refused()) return stopped;

    PreflightOptions limits{
        {kit.language()}, {}, options.bleed.value_or(target.bleed), target.safe};
    for (const kit::PrintEntry& entry : run.entries) limits.cards.push_back(entry.card);
    preflight(project, composer, limits, diagnostics);
    exports::check_products(target, run);
    // Not even --force stretches a card.
    const bool fits = !diagnostics.has(Code::unsupported_size);
    const bool sound = settle_findings(project, diagnostics);
    if (!fits || diagnostics.refused() || !(sound || request.force)) return stopped;

    target.write(run);
    return export_outcome(target, output.folder(), output.commit(target.name, game.name),
                          kit::copies_in(run.entries));
}

} // namespace playproof::app

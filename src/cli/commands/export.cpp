#include "app/export.hpp"

#include "base/text.hpp"
#include "cli/print_flags.hpp"

namespace playproof::cli {
namespace {

std::vector<std::string> target_names() {
    std::vector<std::string> names;
    for (const auto& target : app::export_targets()) names.emplace_back(target.name);
    return names;
}

app::Outcome run_export(const Arguments& arguments, Diagnostics& diagnostics) {
    if (!arguments.has("to")) {
        throw Failure(Code::usage, "export needs --to TARGET", {},
                      "use one of " + listed(target_names()));
    }
    app::ExportRequest request{*arguments.text("to"), arguments.text("lang").value_or(""),
                               names_given(arguments, "deck")};
    for (const auto& flag : app::export_flags()) {
        if (const auto typed = arguments.text(flag.name)) request.options[flag.name] = *typed;
    }
    request.force = arguments.has("force");
    return with_project(arguments, diagnostics, [&](const app::Project& project) {
        return app::export_game(project, request, diagnostics);
    });
}

} // namespace

Command export_command() {
    std::vector<Flag> flags{{"to", "TARGET", "what to make", target_names()}};
    for (const auto& flag : app::export_flags()) {
        flags.push_back({flag.name, flag.placeholder,
                         "for " + listed(flag.targets(), "and") + ": " + flag.help});
    }
    flags.insert(flags.end(), {{"lang", "CODE", "export in this one of the game's languages"},
                               {"deck", "ID", "export only this component; repeatable", {}, true},
                               {"force", "", "export even if preflight finds errors"}});
    return {
        .name = "export",
        .rank = 110,
        .summary = "Write files for a print shop, a virtual table or a cutting machine",
        .operands = {game_operand()},
        .flags = flags,
        .examples = {"playproof export my-game --to png --dpi 150 --corners 3mm",
                     "playproof export my-game --to drivethrucards",
                     "playproof export my-game --to tts --base-url https://example.org/my-game"},
        .run = run_export};
}

} // namespace playproof::cli

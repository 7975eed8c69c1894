#include "app/export.hpp"

#include "base/text.hpp"
#include "cli/command.hpp"

namespace playproof::cli {
namespace {

std::vector<Flag> target_flags() {
    return {{"dpi", "N", "the pictures' resolution (default: 300; for a press, 600)"},
            {"bleed", "LENGTH", "for png, svg and press: how far past the cut, up to 0.125in"},
            {"corners", "LENGTH", "for png, svg and cutter: the radius of round corners"},
            {"profile", "FILE", "for press and drivethrucards: the press's ICC profile"},
            {"base-url", "URL", "for tts: where you will put the pictures (default: local files)"},
            {"paper", "PAPER", "for cutter: a4, letter... or a size"}};
}

app::Outcome run_export(const Arguments& arguments, Diagnostics& diagnostics) {
    if (!arguments.has("to")) {
        throw Failure(Code::usage, "export needs --to TARGET", {},
                      "use one of " + listed(app::export_targets()));
    }
    app::ExportRequest request{*arguments.text("to"), arguments.text("lang").value_or("")};
    for (const std::string& list : arguments.all("deck")) {
        for (const std::string& deck : split(list, ',')) request.decks.emplace_back(trim(deck));
    }
    for (const Flag& flag : target_flags()) {
        if (const auto typed = arguments.text(flag.name)) request.options[flag.name] = *typed;
    }
    request.force = arguments.has("force");
    return with_project(arguments, diagnostics, [&](const app::Project& project) {
        return app::export_game(project, request, diagnostics);
    });
}

} // namespace

Command export_command() {
    std::vector<Flag> flags = target_flags();
    flags.insert(flags.begin(), {"to", "TARGET", "what to make", app::export_targets()});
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

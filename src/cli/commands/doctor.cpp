#include "doctor/doctor.hpp"

#include "base/installation.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/help.hpp"

#include <fmt/core.h>

namespace playproof::cli {
namespace {

std::string remedy_for(const doctor::Need& need) {
    return bundle_folder().empty() || need.kind == "program"
               ? fmt::format("install {}, or your system's equivalent", need.package)
               : "unpack the download again";
}

app::Outcome run_doctor(const Arguments& /*arguments*/, Diagnostics& diagnostics) {
    Value json =
        Value::Map{{"version", program_version()},
                   {"bundle", bundle_folder().empty() ? Value() : Value(bundle_folder().string())}};
    std::string text = fmt::format("playproof {}\n", program_version());
    if (!bundle_folder().empty()) text += fmt::format("Unpacked in {}\n", bundle_folder().string());

    std::vector<std::string> versions;
    Value libraries;
    for (const doctor::Library& library : doctor::libraries()) {
        versions.push_back(library.name + ' ' + library.version);
        libraries.set(library.name, library.version);
    }

    std::vector<std::vector<std::string>> rows;
    std::string costs;
    Value needs;
    for (const doctor::Need& need : doctor::needs()) {
        const bool is_missing = need.found.empty();
        rows.push_back({need.kind, need.name, is_missing ? "MISSING" : need.found});
        needs.push(Value::Map{{"kind", need.kind},
                              {"name", need.name},
                              {"found", is_missing ? Value() : Value(need.found)},
                              {"cost", need.cost},
                              {"package", need.package}});
        if (!is_missing) continue;
        const std::string what = need.kind == "program"
                                     ? "a " + need.name
                                     : fmt::format("the {} \"{}\"", need.kind, need.name);
        costs += fmt::format("\nWithout {}, {}.\n  hint: {}\n", what, need.cost, remedy_for(need));
        if (need.is_vital) {
            diagnostics.error(Code::missing_font,
                              fmt::format("the font \"{}\" is not installed", need.name), {},
                              remedy_for(need));
        }
    }
    json.set("libraries", libraries).set("needs", needs);
    return {text + join(versions, ", ") + "\n\n" + text_table(rows, "") +
                (costs.empty() ? "\nNothing is missing.\n" : costs),
            json};
}

} // namespace

Command doctor_command() {
    return {.name = "doctor",
            .rank = 195,
            .summary = "Say which fonts, loaders and profiles are found, and what is missing",
            .examples = {"playproof doctor"},
            .run = run_doctor};
}

} // namespace playproof::cli

#include "base/diagnostic_output.hpp"
#include "base/installation.hpp"
#include "base/interrupt.hpp"
#include "base/json.hpp"
#include "base/platform.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"
#include "cli/ci_findings.hpp"
#include "cli/help.hpp"
#include "cli/parse.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

namespace playproof::cli {
namespace {

constexpr int json_format = 1;

using Words = std::vector<std::string>;

bool has_word(const Words& words, std::string_view word) {
    const auto end_of_flags = std::ranges::find(words, "--");
    return std::find(words.begin(), end_of_flags, word) != end_of_flags;
}

const Command& find_command(const std::vector<Command>& commands, const std::string& name) {
    const auto found = std::ranges::find(commands, name, &Command::name);
    if (found != commands.end()) return *found;
    Words names;
    for (const Command& command : commands) names.push_back(command.name);
    std::error_code error;
    const bool forgot = name.starts_with('-') || (fs::exists(name, error) && !nearest(name, names));
    throw Failure(Code::usage, fmt::format("\"{}\" is not a command", name), {},
                  forgot ? "start with a command: playproof build GAME" : suggest(name, names));
}

app::Outcome dispatch(Words words, Diagnostics& diagnostics) {
    const std::vector<Command> commands = all_commands();
    if (has_word(words, "--version") && words.size() == 1) {
        return {fmt::format("playproof {}\n", program_version())};
    }
    if (words.empty()) {
        show(stderr, program_help(commands) + '\n');
        throw Failure(Code::usage, "no command was given", {}, "try: playproof new my-game");
    }
    const bool wants_help =
        words[0] == "help" || has_word(words, "--help") || has_word(words, "-h");
    if (words[0] == "help") words.erase(words.begin());
    if (wants_help && (words.empty() || words[0].starts_with('-'))) return {program_help(commands)};
    const Command& command = find_command(commands, words[0]);
    if (wants_help) return {command_help(command)};
    if (has_word(words, "--json") && has_word(words, "--junit")) {
        throw Failure(Code::usage, "--json and --junit each take the place of the result", {},
                      "give only one of them");
    }
    return command.run(parse_arguments(command, {words.begin() + 1, words.end()}), diagnostics);
}

app::Outcome run_guarded(const Words& words, Diagnostics& diagnostics) {
    try {
        return dispatch(words, diagnostics);
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic());
    } catch (const fs::filesystem_error& error) {
        diagnostics.refuse(Code::unreadable_file, error.code().message(),
                           place_of_file(error.path1()), "check the path and its permissions");
    } catch (const std::bad_alloc&) {
        diagnostics.refuse(Code::too_large, "there is not enough memory for this", {},
                           "try fewer --jobs, or a part of the game");
    } catch (const std::exception& error) {
        diagnostics.refuse(Code::internal, error.what(), {},
                           "this is a fault in Playproof; please report it with your game's files");
    }
    return {};
}

std::string as_json(Value result, const Diagnostics& diagnostics) {
    result.set("findings", to_findings(diagnostics));
    if (Value readings = to_readings(diagnostics); readings.is_list())
        result.set("reading", std::move(readings));
    if (!result.find("format")) result.set("format", json_format);
    return printable_json(to_json(result));
}

Diagnostics without_retold(Diagnostics diagnostics) {
    std::erase_if(diagnostics.all(),
                  [](const Diagnostic& each) { return each.is_retold && !each.is_accepted; });
    return diagnostics;
}

std::string result_as_asked(const Words& words, app::Outcome outcome,
                            const Diagnostics& diagnostics) {
    if (has_word(words, "--help")) return std::move(outcome.text);
    if (has_word(words, "--json")) return as_json(std::move(outcome.json), diagnostics);
    if (has_word(words, "--junit"))
        return to_junit(diagnostics, words.front(), has_word(words, "--strict"));
    return std::move(outcome.text);
}

ExitCode run(const Words& words) {
    platform::start_heap_in_large_pages();
    handle_interrupts();
    Diagnostics diagnostics;
    app::Outcome outcome = run_guarded(words, diagnostics);
    std::string told = to_text(without_retold(diagnostics), wants_colour(stderr));
    if (has_word(words, "--annotations")) {
        told = without_commands(told) + to_annotations(diagnostics);
        outcome.text = without_commands(outcome.text);
    }
    show(stderr, told);
    show(stdout, result_as_asked(words, std::move(outcome), diagnostics));
    if (std::ferror(stdout) != 0) {
        std::perror("error[cannot-write]: cannot write the result");
        return ExitCode::not_understood;
    }
    return diagnostics.exit_code(has_word(words, "--strict"));
}

} // namespace
} // namespace playproof::cli

int main(int argc, char** argv) {
    playproof::find_installation(argv[0]);
    return static_cast<int>(playproof::cli::run({argv + 1, argv + argc}));
}

#include "cli/parse.hpp"

#include "base/files/typed_path.hpp"
#include "base/text.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

namespace playproof::cli {
namespace {

using Values = std::map<std::string, std::vector<std::string>>;

[[noreturn]] void refuse_usage(const Command& command, std::string message, std::string hint = {}) {
    if (hint.empty()) hint = fmt::format("see playproof {} --help", command.name);
    throw Failure(Code::usage, std::move(message), {}, std::move(hint));
}

void declare(CLI::App& parser, const Flag& flag) {
    std::string names = "--" + flag.name;
    if (flag.letter != '\0') names += fmt::format(",-{}", flag.letter);
    CLI::Option* option = flag.value.empty() ? parser.add_flag(names)->disable_flag_override()
                                             : parser.add_option(names)->expected(1);
    option->allow_extra_args(false)->take_all();
}

void check_values(const Command& command, const Flag& flag,
                  const std::vector<std::string>& values) {
    if (flag.value.empty()) return;
    for (const std::string& value : values) {
        if (value.starts_with("--")) {
            refuse_usage(command,
                         fmt::format("--{} needs its {} before {}", flag.name, flag.value, value));
        }
        if (!flag.choices.empty() && std::ranges::count(flag.choices, value) == 0) {
            refuse_usage(command, fmt::format("--{} cannot be \"{}\"", flag.name, value),
                         suggest(value, flag.choices));
        }
    }
    if (values.size() > 1 && !flag.repeatable) {
        refuse_usage(command, fmt::format("--{} is given more than once", flag.name), "keep one");
    }
}

[[noreturn]] void refuse_unknown_flag(const Command& command, const std::string& word) {
    std::vector<std::string> known;
    for (const Flag& flag : command.all_flags()) known.push_back("--" + flag.name);
    const std::string name = word.substr(0, word.find('='));
    refuse_usage(command, fmt::format("{} has no flag {}", command.name, name),
                 nearest(name, known) ? suggest(name, known) : "");
}

void assign_operands(const Command& command, const std::vector<std::string>& words,
                     Values& values) {
    std::size_t next = 0;
    for (const Operand& operand : command.operands) {
        if (next == words.size()) {
            if (operand.optional) return;
            refuse_usage(
                command, fmt::format("{} needs {}: {}", command.name, operand.name, operand.help),
                command.examples.empty() ? "" : "for example: " + command.examples.front());
        }
        do values[operand.name].push_back(words[next++]);
        while (operand.many && next < words.size());
    }
    if (next < words.size()) {
        refuse_usage(command, fmt::format("{} did not expect \"{}\"", command.name, words[next]),
                     "put a name with spaces in quotes, and repeat a flag for each of its values");
    }
}

/// Under WSL, people paste paths from Explorer.
void read_windows_paths(const std::string& placeholder, std::vector<std::string>& values) {
    if (std::ranges::count(split("DIR FILE GAME MANIFEST SHARD SIDE", ' '), placeholder) == 0)
        return;
    for (std::string& value : values) {
        std::error_code error;
        const bool has_backslash = value.find('\\') != std::string::npos;
        if (!is_windows_path(value) && (!has_backslash || fs::exists(value, error))) continue;
        value = typed_path(value).string();
        if (const std::string drive = drive_of(value); !drive.empty()) {
            throw Failure(
                Code::missing_file, fmt::format("this computer has no drive {}", drive), {},
                "under WSL, drives are looked for in /mnt; PLAYPROOF_DRIVES names another folder");
        }
    }
}

} // namespace

Arguments parse_arguments(const Command& command, const std::vector<std::string>& words) {
    const auto end_of_flags = std::ranges::find(words, "--");
    const std::vector<Flag> flags = command.all_flags();
    CLI::App parser;
    parser.set_help_flag();
    parser.allow_extras();
    for (const Flag& flag : flags) declare(parser, flag);
    try {
        parser.parse(std::vector(std::make_reverse_iterator(end_of_flags), words.rend()));
    } catch (const CLI::ParseError& error) {
        refuse_usage(command, error.what());
    }

    std::vector<std::string> operands = parser.remaining();
    for (const std::string& word : operands) {
        if (word.size() > 1 && word.starts_with('-')) refuse_unknown_flag(command, word);
    }
    if (end_of_flags != words.end()) operands.insert(operands.end(), end_of_flags + 1, words.end());
    Values values;
    for (const Flag& flag : flags) {
        values[flag.name] = parser.get_option("--" + flag.name)->results();
        check_values(command, flag, values[flag.name]);
        read_windows_paths(flag.value, values[flag.name]);
    }
    assign_operands(command, operands, values);
    for (const Operand& operand : command.operands)
        read_windows_paths(operand.name, values[operand.name]);
    return Arguments(std::move(values));
}

} // namespace playproof::cli

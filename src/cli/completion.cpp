#include "base/text.hpp"
#include "cli/shell_help.hpp"

#include <fmt/core.h>

namespace playproof::cli {
namespace {

std::vector<Flag> flags_with_help(const Command& command) {
    std::vector<Flag> flags = command.all_flags();
    flags.push_back({"help", "", "show the flags and examples"});
    return flags;
}

bool takes_path(const Flag& flag) {
    return flag.value.starts_with("FILE") || flag.value == "DIR" || flag.value == "GAME";
}

std::string zsh_quoted(const std::string& text) {
    return "'" + replace_all(text, "'", "'\\''") + "'";
}

std::string zsh_spec(const Flag& flag, const std::string& spelling) {
    std::string spec = fmt::format("{}{}[{}]", flag.repeatable ? "*" : "", spelling,
                                   replace_all(replace_all(flag.help, "[", "\\["), "]", "\\]"));
    if (flag.value.empty()) return zsh_quoted(spec);
    const std::string action = !flag.choices.empty() ? "(" + join(flag.choices, " ") + ")"
                               : takes_path(flag)    ? "_files"
                                                     : " ";
    return zsh_quoted(fmt::format("{}:{}:{}", spec, replace_all(flag.value, ":", "\\:"), action));
}

std::string fish_quoted(const std::string& text) {
    return "'" + replace_all(replace_all(text, "\\", "\\\\"), "'", "\\'") + "'";
}

} // namespace

std::string bash_completion(const std::vector<Command>& commands) {
    std::vector<std::string> names;
    std::string flag_cases;
    std::string value_cases;
    for (const Command& command : commands) {
        names.push_back(command.name);
        std::vector<std::string> flags;
        for (const Flag& flag : flags_with_help(command)) {
            flags.push_back("--" + flag.name);
            if (flag.choices.empty()) continue;
            value_cases += fmt::format("        '{} --{}') words='{}' ;;\n", command.name,
                                       flag.name, join(flag.choices, " "));
        }
        flag_cases += fmt::format("        {}) words='{}' ;;\n", command.name, join(flags, " "));
    }
    return fmt::format(
        R"sh(# Bash completion for playproof. Where it offers nothing, bash offers files.
_playproof() {{
    local typed=${{COMP_WORDS[COMP_CWORD]}} words=
    if ((COMP_CWORD == 1)); then
        words='{} --help --version'
    elif [[ $typed == -* ]]; then
        case ${{COMP_WORDS[1]}} in
{}        esac
    else
        case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}}" in
{}        esac
    fi
    read -r -d '' -a COMPREPLY < <(compgen -W "$words" -- "$typed")
    return 0
}}
complete -o default -F _playproof playproof
)sh",
        join(names, " "), flag_cases, value_cases);
}

std::string zsh_completion(const std::vector<Command>& commands) {
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        names += "        " + zsh_quoted(command.name + ":" + command.summary) + '\n';
        cases += command.name + ")\n    _arguments \\\n";
        for (const Flag& flag : flags_with_help(command)) {
            cases += "        " + zsh_spec(flag, "--" + flag.name) + " \\\n";
            if (flag.letter != '\0')
                cases += "        " + zsh_spec(flag, {'-', flag.letter}) + " \\\n";
        }
        cases += "        '*:file:_files' ;;\n";
    }
    return fmt::format(R"sh(#compdef playproof

if ((CURRENT == 2)); then
    local -a subcommands=(
{}    )
    _describe command subcommands
    return
fi

shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                       names, cases);
}

std::string fish_completion(const std::vector<Command>& commands) {
    std::string script = "# Fish completion for playproof.\n";
    for (const Command& command : commands) {
        script += fmt::format("\ncomplete -c playproof -f -n __fish_use_subcommand -a {} -d {}\n",
                              command.name, fish_quoted(command.summary));
        for (const Flag& flag : flags_with_help(command)) {
            script += fmt::format("complete -c playproof -n '__fish_seen_subcommand_from {}' -l {}",
                                  command.name, flag.name);
            if (flag.letter != '\0') script += fmt::format(" -s {}", flag.letter);
            if (!flag.value.empty()) script += takes_path(flag) ? " -r" : " -x";
            if (!flag.choices.empty()) script += " -a " + fish_quoted(join(flag.choices, " "));
            script += " -d " + fish_quoted(flag.help) + '\n';
        }
    }
    return script;
}

} // namespace playproof::cli

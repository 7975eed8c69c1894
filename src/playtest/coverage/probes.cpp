#include "playtest/coverage/probes.hpp"

#include "base/text.hpp"
#include "rules/script_facts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace playproof::playtest {
namespace {

constexpr std::string_view probe_prefix = "@line ";
/// So many lines go unreached only when games stop early, and then they prove nothing.
constexpr std::size_t most_probes = 1'000;

std::string_view first_word(std::string_view code) {
    return code.substr(0, std::ranges::find_if_not(code, is_name_char) - code.begin());
}

/// A line without its indentation, nor an `else` that begins it.
std::string_view statement_of(std::string_view line) {
    const std::string_view code = trim(line);
    return first_word(code) == "else" ? trim(code.substr(4)) : code;
}

bool deserves_probe(const Source& rules, int line, bool has_long_brackets) {
    const std::string_view code = statement_of(rules.line(line));
    const std::string_view word = first_word(code);
    // A probe in front of a loop's `do` would compile, and become that loop's body.
    constexpr std::array<std::string_view, 6> words{"", "end", "until", "do", "then", "error"};
    if (std::ranges::find(words, word) != words.end()) return false;
    constexpr std::array<std::string_view, 3> faults{"game:undefined", "game:require(false",
                                                     "assert(false"};
    if (std::ranges::any_of(faults, [&](auto call) { return code.starts_with(call); }))
        return false;
    // It may begin inside a long string or comment.
    return !has_long_brackets || (code.find("]]") == code.npos && code.find("=]") == code.npos);
}

std::string with_probe(std::string_view text, int line) {
    const std::string call = fmt::format("_ENV.game:record(\"{}{}\", 1)", probe_prefix, line);
    const std::string_view word = first_word(trim(text));
    if (word == "elseif") return fmt::format("elseif {} and false then {}", call, text);
    return fmt::format("{}do {} end {}", word == "else" ? "else " : "", call, statement_of(text));
}

SourcePtr write_probes(const rules::RuleFiles::File& file, const std::set<int>& lines) {
    const Source& rules = *file.source;
    std::string text;
    for (int line = 1; line <= rules.line_count(); ++line) {
        if (line > 1) text += '\n';
        const int number = file.lines_before + line;
        text += lines.contains(number) ? with_probe(rules.line(line), number) : rules.line(line);
    }
    return std::make_shared<Source>(rules.path(), std::move(text));
}

/// Adds the lines that it could probe to `all`.
SourcePtr probe_file(const rules::RuleFiles::File& file, const std::vector<int>& lines,
                     std::vector<int>& all) {
    const std::string& text = file.source->text();
    const bool has_long_brackets = text.find("[[") != text.npos || text.find("[=") != text.npos;
    std::set<int> probed;
    for (const int number : lines) {
        // Past either end of the file, a line is empty.
        if (all.size() + probed.size() < most_probes &&
            deserves_probe(*file.source, number - file.lines_before, has_long_brackets)) {
            probed.insert(number);
        }
    }
    // Lua itself says where no statement can begin: a probe there is a syntax error.
    Game trial;
    while (!probed.empty()) {
        trial.rules = write_probes(file, probed);
        const std::vector<table::Fault> errors = rules::check_syntax(trial);
        if (errors.empty()) {
            all.insert(all.end(), probed.begin(), probed.end());
            return trial.rules;
        }
        const auto after = probed.upper_bound(file.lines_before + errors.front().place.line);
        if (after == probed.begin()) break;
        probed.erase(std::prev(after));
    }
    return file.source;
}

} // namespace

ProbedRules add_probes(const Game& game, const std::vector<int>& lines) {
    ProbedRules probed{game};
    const rules::RuleFiles files(game);
    for (const rules::RuleFiles::File& file : files.all()) {
        const auto found = std::ranges::find(probed.game.modules, file.module, &Module::file);
        (file.module.empty() ? probed.game.rules : found->source) =
            probe_file(file, lines, probed.lines);
    }
    return probed;
}

int probed_line(std::string_view record) {
    if (!record.starts_with(probe_prefix)) return 0;
    return static_cast<int>(parse_whole(record.substr(probe_prefix.size())).value_or(0));
}

} // namespace playproof::playtest

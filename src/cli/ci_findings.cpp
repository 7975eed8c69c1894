#include "cli/ci_findings.hpp"

#include "base/diagnostic_output.hpp"
#include "base/files/outside_files.hpp"
#include "base/terminal.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace playproof::cli {
namespace {

constexpr int junit_format = 1;

/// How a table was read is no finding, and a retold one would show twice. The gravest come first,
/// as GitHub shows only so many.
std::vector<const Diagnostic*> findings_among(const Diagnostics& diagnostics) {
    std::vector<const Diagnostic*> findings;
    for (const Diagnostic& each : diagnostics.all()) {
        if (each.code != Code::reading && (!each.is_retold || each.is_accepted))
            findings.push_back(&each);
    }
    std::ranges::stable_sort(findings, std::greater(), &Diagnostic::severity);
    return findings;
}

/// From the top of the repository, wherever in it the command ran.
std::string repository_path(const Place& place) {
    const char* workspace = std::getenv("GITHUB_WORKSPACE");
    const fs::path top = real_path(workspace ? workspace : ".");
    const fs::path file = real_path(place.source->path());
    return (is_within(file, top) ? file.lexically_relative(top) : place.source->path()).string();
}

/// A workbook's rows are no lines of its file.
bool has_line(const Place& place) { return place.line > 0 && place.source->sheet().empty(); }

std::string as_command_text(const std::string& text) {
    return replace_all(replace_all(printable(text), "%", "%25"), "\n", "%0A");
}

std::string as_command_property(const std::string& text) {
    return replace_all(replace_all(as_command_text(text), ":", "%3A"), ",", "%2C");
}

std::string to_annotation(const Diagnostic& finding) {
    const Place& place = finding.place;
    std::string where;
    if (place.source) {
        where = "file=" + as_command_property(repository_path(place)) + ',';
        if (has_line(place)) where += fmt::format("line={},", place.line);
        if (has_line(place) && place.column > 0) where += fmt::format("col={},", place.column);
    }
    std::vector<std::string> lines{finding.message};
    if (!place.cell().empty()) lines.push_back("cell " + place.cell());
    if (!finding.context.empty()) lines.push_back(finding.context);
    lines.insert(lines.end(), finding.notes.begin(), finding.notes.end());
    if (!finding.replay_command.empty()) lines.push_back("replay: " + finding.replay_command);
    if (!finding.hint.empty()) lines.push_back("hint: " + finding.hint);
    return fmt::format("::{} {}title={}::{}\n",
                       finding.severity == Severity::note ? "notice"
                                                          : severity_name(finding.severity),
                       where, name_of(finding.code), as_command_text(join(lines, "\n")));
}

/// XML has no way to write control characters, nor the last two of the basic plane.
std::string as_xml(const std::string& text) {
    return escape_markup(
        replace_all(replace_all(printable(text), "\uFFFE", "\uFFFD"), "\uFFFF", "\uFFFD"));
}

std::string to_test_case(const Diagnostic& finding, bool fails) {
    const Place& place = finding.place;
    const std::string& code = name_of(finding.code);
    std::string where;
    if (place.source) {
        where = fmt::format(R"( file="{}")", as_xml(repository_path(place)));
        if (has_line(place)) where += fmt::format(R"( line="{}")", place.line);
    }
    const std::string whole = as_xml(to_text(finding));
    return fmt::format(
        "    <testcase classname=\"{}\" name=\"{}\"{}>\n      {}\n    </testcase>\n", code,
        as_xml(place.source ? place.to_text() + ": " + finding.message : finding.message), where,
        fails ? fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", code,
                            as_xml(finding.message), whole)
              : fmt::format("<system-out>{}</system-out>", whole));
}

} // namespace

std::string to_annotations(const Diagnostics& diagnostics) {
    std::string commands;
    for (const Diagnostic* finding : findings_among(diagnostics))
        commands += to_annotation(*finding);
    return commands;
}

std::string without_commands(const std::string& text) {
    std::vector<std::string> lines = split(text, '\n');
    for (std::string& line : lines) {
        if (trim(printable(line)).starts_with("::")) line.insert(line.find("::") + 1, " ");
    }
    // GitHub's older form counts anywhere in a line.
    return replace_all(join(lines, "\n"), "##[", "## [");
}

std::string to_junit(const Diagnostics& diagnostics, const std::string& command, bool strict) {
    const std::vector<const Diagnostic*> findings = findings_among(diagnostics);
    std::string cases;
    int failures = 0;
    for (const Diagnostic* finding : findings) {
        const bool fails = finding->severity >= (strict ? Severity::warning : Severity::error);
        failures += fails ? 1 : 0;
        cases += to_test_case(*finding, fails);
    }
    // Readers take a report without cases for a run that never started.
    const bool has_passed = failures == 0;
    if (has_passed)
        cases +=
            fmt::format("    <testcase classname=\"playproof\" name=\"{}\"/>\n", as_xml(command));
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="playproof {}" tests="{}" failures="{}" errors="0">
    <properties><property name="format" value="{}"/></properties>
{}  </testsuite>
</testsuites>
)",
                       as_xml(command), findings.size() + (has_passed ? 1 : 0), failures,
                       junit_format, cases);
}

} // namespace playproof::cli

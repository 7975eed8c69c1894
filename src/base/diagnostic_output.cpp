#include "base/diagnostic_output.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace playproof {
namespace {

constexpr int most_shown_of_a_code = 25;
constexpr std::size_t longest_quote = 140;

/// The byte at which a character, counted from 0, starts.
std::size_t offset_of_character(std::string_view line, std::size_t character) {
    for (std::size_t at = 0; at < line.size(); ++at) {
        const bool starts_one = (static_cast<unsigned char>(line[at]) & 0xC0U) != 0x80U;
        if (starts_one && character-- == 0) return at;
    }
    return line.size();
}

/// The source line, cut to the part around the column, over a caret.
std::string quote_line(const Place& place, Style caret_style, bool colour) {
    const std::string line = replace_all(std::string(place.source->line(place.line)), "\t", " ");
    if (trim(line).empty()) return {};
    const auto column = static_cast<std::size_t>(std::max(place.column - 1, 0));
    const std::size_t first = column > longest_quote - 20 ? column - longest_quote / 2 : 0;
    const std::size_t from = offset_of_character(line, first);
    const std::size_t to = offset_of_character(line, first + longest_quote);
    const std::string lead = first > 0 ? "..." : "";
    const std::string gutter = fmt::format("{:>5} | ", place.line);

    std::string out = styled(gutter, Style::faint, colour) + lead +
                      printable(line.substr(from, to - from)) + (to < line.size() ? "...\n" : "\n");
    if (place.column > 0) {
        const std::string before = line.substr(from, offset_of_character(line, column) - from);
        out += styled(std::string(gutter.size() - 2, ' ') + "| ", Style::faint, colour) +
               std::string(lead.size() + display_width(before), ' ') +
               styled("^", caret_style, colour) + '\n';
    }
    return out;
}

Style style_of(Severity severity) {
    if (severity == Severity::error) return Style::bad;
    return severity == Severity::warning ? Style::caution : Style::remark;
}

void copy_keys(const Value& from, Value& to) {
    if (!from.is_map()) return;
    for (const auto& [key, value] : from.map()) to.set(key, value);
}

Value to_finding(const Diagnostic& diagnostic) {
    const Place& place = diagnostic.place;
    Value finding = Value::Map{{"code", name_of(diagnostic.code)},
                               {"severity", severity_name(diagnostic.severity)},
                               {"message", diagnostic.message},
                               {"file", place.source ? place.source->path().string() : Value()},
                               {"line", place.line > 0 ? place.line : Value()}};
    if (const std::string cell = place.cell(); !cell.empty()) finding.set("cell", cell);
    for (const char* key : {"players", "games", "round", "replay"}) finding.set(key, {});
    finding.set("hint", diagnostic.hint);
    copy_keys(diagnostic.details, finding);
    return finding;
}

} // namespace

std::string to_text(const Diagnostic& diagnostic, bool colour) {
    const Style style = style_of(diagnostic.severity);
    const auto label =
        fmt::format("{}[{}]", severity_name(diagnostic.severity), name_of(diagnostic.code));
    std::string out = styled(label, style, colour) + ": " +
                      styled(printable(diagnostic.message), Style::strong, colour) + '\n';
    if (diagnostic.place.source) {
        out += "  --> " + printable(diagnostic.place.to_text());
        out += diagnostic.context.empty() ? "\n" : "   " + printable(diagnostic.context) + '\n';
        out += quote_line(diagnostic.place, style, colour);
    } else if (!diagnostic.context.empty()) {
        out += "  " + printable(diagnostic.context) + '\n';
    }
    for (const std::string& note : diagnostic.notes) out += "  " + printable(note) + '\n';
    if (!diagnostic.replay_command.empty()) {
        out += "  replay: " + printable(diagnostic.replay_command) + '\n';
    }
    if (!diagnostic.hint.empty()) {
        out +=
            "  " + styled("hint:", Style::good, colour) + ' ' + printable(diagnostic.hint) + '\n';
    }
    return out;
}

std::string to_text(const Diagnostics& diagnostics, bool colour) {
    std::string out;
    std::map<Code, int> seen;
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        if (++seen[diagnostic.code] <= most_shown_of_a_code) {
            out += to_text(diagnostic, colour) + '\n';
        }
    }
    for (const auto& [code, times] : seen) {
        if (times <= most_shown_of_a_code) continue;
        out += fmt::format("... and {} more [{}]; --json lists them all\n\n",
                           thousands(times - most_shown_of_a_code), name_of(code));
    }
    return out;
}

Value to_findings(const Diagnostics& diagnostics) {
    Value findings = Value::List{};
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        if (diagnostic.code == Code::reading) continue;
        const Value shared = to_finding(diagnostic);
        if (diagnostic.occurrences.empty()) findings.push(shared);
        for (const Value& occurrence : diagnostic.occurrences) {
            Value finding = shared;
            copy_keys(occurrence, finding);
            findings.push(std::move(finding));
        }
    }
    return findings;
}

Value to_readings(const Diagnostics& diagnostics) {
    Value readings;
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        if (diagnostic.code != Code::reading) continue;
        for (const Value& table : diagnostic.details["tables"].list()) readings.push(table);
    }
    return readings;
}

} // namespace playproof

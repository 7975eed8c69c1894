#include "serve/page_findings.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace playproof::serve {
namespace {

Value page_finding(const Diagnostic& finding, const fs::path& output) {
    Value cards = finding.details["cards"].is_list() ? finding.details["cards"] : Value::List{};
    if (finding.details["card"].is_text()) cards.push(finding.details["card"]);
    Value replays = Value::List{};
    for (const Value& occurrence : finding.occurrences) {
        if (!occurrence["replay"].is_text()) continue;
        const fs::path name = fs::path(occurrence["replay"].text()).lexically_relative(output);
        replays.push(Value::Map{{"name", name.string()}, {"players", occurrence["players"]}});
    }
    return Value::Map{{"code", name_of(finding.code)},
                      {"severity", severity_name(finding.severity)},
                      {"message", finding.message},
                      {"place", trim(finding.place.to_text() + "  " + finding.context)},
                      {"quote", quoted_line(finding.place)},
                      {"notes", Value::List(finding.notes.begin(), finding.notes.end())},
                      {"hint", finding.hint},
                      {"deck", finding.details["deck"]},
                      {"cards", cards},
                      {"replays", replays}};
}

} // namespace

Value page_findings(const Diagnostics& diagnostics, const fs::path& output) {
    Value findings = Value::List{};
    // A game whose file says how to count its tables can have a page with nothing to report.
    const bool has_guesses =
        std::ranges::count(diagnostics.all(), Code::count_column, &Diagnostic::code) > 0;
    for (const Diagnostic& finding : diagnostics.all()) {
        if (has_guesses || finding.code != Code::reading)
            findings.push(page_finding(finding, output));
    }
    return findings;
}

std::string quoted_line(const Place& place) {
    constexpr std::size_t longest = 400;
    if (!place.source) return {};
    const std::string_view line = trim(place.source->line(place.line));
    return std::string(line.substr(0, longest)) + (line.size() > longest ? "..." : "");
}

} // namespace playproof::serve

#include "game/accept.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace playproof {
namespace {

bool matches(std::string_view key, const Value& wanted, const Value& found) {
    if (wanted.is_list()) {
        return std::ranges::any_of(wanted.list(),
                                   [&](const Value& one) { return matches(key, one, found); });
    }
    // A rule may be given by its heading.
    return key == "rule" ? slug(wanted.to_text()) == slug(found.to_text()) : wanted == found;
}

bool covers(const Acceptance& acceptance, const Diagnostic& finding, const Value& occurrence) {
    return std::ranges::all_of(acceptance.only, [&](const Value::Entry& condition) {
        const Value* own = occurrence.find(condition.key);
        return matches(condition.key, condition.value, own ? *own : finding.details[condition.key]);
    });
}

/// The acceptance to quote, if between them they cover every occurrence of the finding.
const Acceptance* accepted_by(const Game& game, const Diagnostic& finding) {
    const std::vector<Value> once(1);
    const Acceptance* quoted = nullptr;
    for (const Value& occurrence : finding.occurrences.empty() ? once : finding.occurrences) {
        const auto found = std::ranges::find_if(game.accepted, [&](const Acceptance& acceptance) {
            return acceptance.code == name_of(finding.code) &&
                   covers(acceptance, finding, occurrence);
        });
        if (found == game.accepted.end()) return nullptr;
        quoted = &*found;
    }
    return quoted;
}

} // namespace

void apply_acceptances(const Game& game, Diagnostics& diagnostics) {
    for (Diagnostic& finding : diagnostics.all()) {
        if (finding.severity == Severity::note || finding.not_understood) continue;
        const Acceptance* acceptance = accepted_by(game, finding);
        if (!acceptance) continue;
        finding.severity = Severity::note;
        finding.is_accepted = true;
        finding.details.set("accepted", acceptance->reason);
        finding.notes.push_back("accepted at " + acceptance->place.to_text() + ": " +
                                acceptance->reason);
        finding.hint.clear();
    }
}

} // namespace playproof

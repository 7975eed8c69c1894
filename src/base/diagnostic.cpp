#include "base/diagnostic.hpp"

#include "base/invariant.hpp"

#include <algorithm>
#include <unordered_set>

namespace playproof {

Diagnostic& Diagnostics::add(Diagnostic diagnostic) {
    // Any finding may be lowered to a note, as `[[accept]]` does.
    PLAYPROOF_ASSERT(
        diagnostic.severity == Severity::note ||
        std::ranges::count(entry_of(diagnostic.code).severities, diagnostic.severity) == 1);
    return all_.emplace_back(std::move(diagnostic));
}

Diagnostic& Diagnostics::error(Code code, std::string message, Place place, std::string hint) {
    return add({Severity::error, code, std::move(message), std::move(place), std::move(hint)});
}

Diagnostic& Diagnostics::refuse(Code code, std::string message, Place place, std::string hint) {
    Diagnostic& added = error(code, std::move(message), std::move(place), std::move(hint));
    added.not_understood = true;
    return added;
}

Diagnostic& Diagnostics::warn(Code code, std::string message, Place place, std::string hint) {
    return add({Severity::warning, code, std::move(message), std::move(place), std::move(hint)});
}

Diagnostic& Diagnostics::note(Code code, std::string message, Place place, std::string hint) {
    return add({Severity::note, code, std::move(message), std::move(place), std::move(hint)});
}

void Diagnostics::append(const Diagnostics& others) {
    all_.insert(all_.end(), others.all_.begin(), others.all_.end());
}

void Diagnostics::drop_repeats() {
    std::unordered_set<std::string> seen;
    std::vector<Diagnostic> kept;
    for (Diagnostic& each : all_) {
        const std::string key = name_of(each.code) + '\n' + each.message + '\n' +
                                each.place.to_text() + '\n' + each.context + '\n' +
                                Value(each.occurrences).to_text();
        if (seen.insert(key).second) kept.push_back(std::move(each));
    }
    all_ = std::move(kept);
}

int Diagnostics::count(Severity severity) const {
    return static_cast<int>(std::ranges::count(all_, severity, &Diagnostic::severity));
}

void Diagnostics::throw_first_error() const {
    const auto first = std::ranges::find(all_, Severity::error, &Diagnostic::severity);
    if (first != all_.end()) throw Failure(first->code, first->message, first->place, first->hint);
}

bool Diagnostics::refused() const { return std::ranges::any_of(all_, &Diagnostic::not_understood); }

ExitCode Diagnostics::exit_code(bool warnings_fail) const {
    if (refused()) return ExitCode::not_understood;
    const bool failed =
        count(Severity::error) > 0 || (warnings_fail && count(Severity::warning) > 0);
    return failed ? ExitCode::game_has_errors : ExitCode::fine;
}

Failure::Failure(Code code, std::string message, Place place, std::string hint)
    : diagnostic_(std::make_shared<Diagnostic>(Diagnostic{Severity::error, code, std::move(message),
                                                          std::move(place), std::move(hint)})) {
    diagnostic_->not_understood = true;
}

} // namespace playproof

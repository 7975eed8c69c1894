#include "base/diagnostic.hpp"

#include <algorithm>
#include <unordered_set>

namespace playproof {

Diagnostic& Diagnostics::add(Diagnostic diagnostic) {
    return all_.emplace_back(std::move(diagnostic));
}

Diagnostic& Diagnostics::error(std::string code, std::string message, Place place,
                               std::string hint) {
    return add(
        {Severity::error, std::move(code), std::move(message), std::move(place), std::move(hint)});
}

Diagnostic& Diagnostics::refuse(std::string code, std::string message, Place place,
                                std::string hint) {
    Diagnostic& added =
        error(std::move(code), std::move(message), std::move(place), std::move(hint));
    added.not_understood = true;
    return added;
}

Diagnostic& Diagnostics::warn(std::string code, std::string message, Place place,
                              std::string hint) {
    return add({Severity::warning, std::move(code), std::move(message), std::move(place),
                std::move(hint)});
}

Diagnostic& Diagnostics::note(std::string code, std::string message, Place place,
                              std::string hint) {
    return add(
        {Severity::note, std::move(code), std::move(message), std::move(place), std::move(hint)});
}

void Diagnostics::append(const Diagnostics& others) {
    all_.insert(all_.end(), others.all_.begin(), others.all_.end());
}

void Diagnostics::drop_repeats() {
    std::unordered_set<std::string> seen;
    std::vector<Diagnostic> kept;
    for (Diagnostic& each : all_) {
        const std::string key = each.code + '\n' + each.message + '\n' + each.place.to_text() +
                                '\n' + each.context + '\n' + Value(each.occurrences).to_text();
        if (seen.insert(key).second) kept.push_back(std::move(each));
    }
    all_ = std::move(kept);
}

int Diagnostics::count(Severity severity) const {
    return static_cast<int>(std::ranges::count(all_, severity, &Diagnostic::severity));
}

bool Diagnostics::refused() const { return std::ranges::any_of(all_, &Diagnostic::not_understood); }

ExitCode Diagnostics::exit_code(bool warnings_fail) const {
    if (refused()) return ExitCode::not_understood;
    const bool failed =
        count(Severity::error) > 0 || (warnings_fail && count(Severity::warning) > 0);
    return failed ? ExitCode::game_has_errors : ExitCode::fine;
}

Failure::Failure(std::string code, std::string message, Place place, std::string hint)
    : diagnostic_(std::make_shared<Diagnostic>(Diagnostic{Severity::error, std::move(code),
                                                          std::move(message), std::move(place),
                                                          std::move(hint)})) {
    diagnostic_->not_understood = true;
}

std::string_view severity_name(Severity severity) {
    if (severity == Severity::error) return "error";
    return severity == Severity::warning ? "warning" : "note";
}

} // namespace playproof

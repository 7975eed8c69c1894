#include "base/code.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace playproof {
namespace {

std::vector<Severity> operator|(std::vector<Severity> graver, const std::vector<Severity>& milder) {
    graver.push_back(milder.front());
    return graver;
}

std::vector<CodeEntry> list_codes() {
    const std::vector error{Severity::error};
    const std::vector warning{Severity::warning};
    const std::vector note{Severity::note};
    return {
#define CODE(name, ...) {Code::name, replace_all(#name, "_", "-"), __VA_ARGS__},
#include "base/codes.inc"
#undef CODE
    };
}

} // namespace

std::string CodeEntry::severity_text() const {
    std::vector<std::string> names;
    for (const Severity severity : severities) names.emplace_back(severity_name(severity));
    return listed(names);
}

std::span<const CodeEntry> all_codes() {
    static const std::vector<CodeEntry> codes = list_codes();
    return codes;
}

const CodeEntry& entry_of(Code code) { return all_codes()[static_cast<std::size_t>(code)]; }

std::optional<Code> find_code(std::string_view name) {
    const auto found = std::ranges::find(all_codes(), name, &CodeEntry::name);
    return found == all_codes().end() ? std::nullopt : std::optional(found->code);
}

std::string_view severity_name(Severity severity) {
    if (severity == Severity::error) return "error";
    return severity == Severity::warning ? "warning" : "note";
}

} // namespace playproof

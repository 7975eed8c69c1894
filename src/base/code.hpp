#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace playproof {

enum class Severity : std::uint8_t { note, warning, error };

/// The kind of a finding. The list is in alphabetical order, so codes sort as their names do.
enum class Code : std::uint8_t {
#define CODE(name, ...) name,
#include "base/codes.inc"
#undef CODE
};

struct CodeEntry {
    Code code;
    std::string name; ///< as users see it and type it: "ran-out"
    std::string_view page;
    std::vector<Severity> severities; ///< the gravest first
    std::string_view meaning;

    /// "error", or "warning or note".
    std::string severity_text() const;
};

std::span<const CodeEntry> all_codes();
const CodeEntry& entry_of(Code code);
inline const std::string& name_of(Code code) { return entry_of(code).name; }
std::optional<Code> find_code(std::string_view name);
std::string_view severity_name(Severity severity);

} // namespace playproof

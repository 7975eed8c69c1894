#pragma once

#include "base/place.hpp"

// The Lua files that a script names with `require`. They are found in the script's text and read
// with it, so no script ever reaches a file.

namespace playproof {

class Diagnostics;

inline constexpr std::size_t most_modules = 100;

struct Module {
    std::string file; ///< from the script's folder, such as "cards/effects.lua"
    SourcePtr source;
    bool only_for_scenarios = false;
};

using Modules = std::vector<Module>;

/// The file that a name stands for: "cards.effects" is "cards/effects.lua". Empty unless that
/// lies in or below the script's folder.
std::string module_file(std::string_view name);

/// All that the script requires, and what those do, in the order in which they are first named.
/// Then likewise for `scenarios`, which may be null. Each file that is looked for joins `files`.
Modules read_modules(const SourcePtr& script, const SourcePtr& scenarios,
                     std::vector<fs::path>& files, Diagnostics& diagnostics);

/// The text of the module with that `file`, or else `script`.
const SourcePtr& source_among(const Modules& modules, std::string_view file,
                              const SourcePtr& script);

} // namespace playproof

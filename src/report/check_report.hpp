#pragma once

#include "playtest/playtest.hpp"

namespace playproof::report {

/// What `check` has to tell.
struct CheckReport {
    const Game& game;
    const playtest::Plan& plan;
    /// Null for a game without rules.
    const playtest::Playtest* playtest = nullptr;
    /// Settled, so that what was accepted is a note.
    const Diagnostics& findings;
    bool strict = false;
    bool walked = false; ///< `--exhaustive` was asked for
};

struct CheckStyle {
    bool colour = false;
    /// Adds every player count's components, and every rule and line.
    bool details = false;
};

std::string check_text(const CheckReport& report, const CheckStyle& style);
/// All but "findings", which the command line adds.
Value check_json(const CheckReport& report);

} // namespace playproof::report

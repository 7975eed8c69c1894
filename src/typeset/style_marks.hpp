#pragma once

// A cell's styled runs travel inside its text, from where it is filled in to where it is parsed.
// The marks are made of control characters alone, so nothing that a designer types can be one.

#include "game/cell_extras.hpp"

namespace playproof::typeset {

/// As `clean_text`, with marks round each run. No mark falls inside a `{name}`.
std::string with_style_marks(std::string_view text, const std::vector<StyledRun>& runs);

struct UnmarkedText {
    struct Change {
        std::size_t at = 0;
        RunStyle style;
    };

    std::string text;
    std::vector<Change> changes; ///< in order
};

/// A run inside another, as a `{name}` puts it, adds to that one's style.
UnmarkedText without_style_marks(std::string_view marked);

} // namespace playproof::typeset

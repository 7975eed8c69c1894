#pragma once

#include "base/place.hpp"

namespace playproof {

struct Heading {
    std::string id; ///< what `game:rule` cites: "End of round" is "end-of-round"
    std::string title;
    int level = 1;
    /// False when the heading's line ends in `<!-- not a rule -->`, or its parent's does.
    bool is_rule = true;
    Place place;
};

/// Markdown, and its outline.
struct Rulebook {
    SourcePtr source;
    std::vector<Heading> headings;
};

} // namespace playproof

#pragma once

#include "base/place.hpp"

#include <cstdint>
#include <optional>

namespace playproof {

struct Heading {
    std::string id; ///< what `game:rule` cites: "End of round" is "end-of-round"
    std::string title;
    int level = 1;
    /// False when the heading's line ends in `<!-- not a rule -->`, or its parent's does.
    bool is_rule = true;
    Place place;
};

/// Text in one style, or a picture and its caption.
struct RulebookSpan {
    std::string text;
    bool bold = false, italic = false, code = false;
    std::optional<std::string> picture; ///< as typed
    int line = 0;
    std::string link; ///< an address, or "#" and a heading's id
};

using RulebookText = std::vector<RulebookSpan>;

struct RulebookBlock {
    enum class Type : std::uint8_t { paragraph, heading, rule, table, quote_start, quote_end };
    enum class ColumnAlign : std::uint8_t { start, left, centre, right };

    Type type = Type::paragraph;
    /// A heading's level, or how many lists a paragraph is inside.
    int level = 0;
    std::string marker; ///< on the first paragraph of a list's item
    RulebookText text;
    std::vector<std::vector<RulebookText>> rows; ///< a table's; the first is its heading
    std::vector<ColumnAlign> aligns;
};

/// A Markdown file as it was parsed: the headings that rules cite, and the blocks to print.
struct Rulebook {
    SourcePtr source;
    std::vector<Heading> headings;
    /// Shared, since each variant of a game is a copy of it.
    std::shared_ptr<const std::vector<RulebookBlock>> blocks;
};

} // namespace playproof

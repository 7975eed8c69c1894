#pragma once

#include "typeset/rich_text.hpp"

namespace playproof::kit::markdown {

/// Text in one style, or a picture and its caption.
struct Run {
    std::string text;
    bool bold = false, italic = false, code = false;
    std::optional<std::string> picture; ///< as typed
    int line = 0;
};

using Runs = std::vector<Run>;

struct Block {
    enum class Kind : std::uint8_t { paragraph, heading, rule, table, quote_start, quote_end };

    Kind kind = Kind::paragraph;
    /// A heading's level, or how many lists a paragraph is inside.
    int level = 0;
    std::string marker; ///< on the first paragraph of a list's item
    Runs runs;
    std::vector<std::vector<Runs>> rows; ///< a table's; the first is its heading
    std::vector<typeset::Align> aligns;
};

/// CommonMark with tables. HTML comments are dropped; `<b>`, `<i>` and `<br>` format, and any
/// other HTML stays as text.
std::vector<Block> parse(const Source& source);

} // namespace playproof::kit::markdown

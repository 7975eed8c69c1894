#pragma once

// Finds symbols and styles that were typed and never defined. Only a game that has some of its own
// is looked at: in any other, braces, capitals and tags are plain text.

#include "layout/compose/text_resolver.hpp"

namespace playproof::layout {

/// Such as `{Q}`, left in text that has been parsed.
void report_unknown_symbols(const RichText& text, TextResolver& resolver, const Origin& origin);

/// Such as `<atc>`, left in the parsed text of a game that has the style `act`.
void report_unknown_styles(const RichText& text, TextResolver& resolver, const Origin& origin);

/// Such as the Q of a cost `2WQ`, which keeps all of it from being read as pips.
void report_unknown_pips(std::string_view cost, TextResolver& resolver, const Origin& origin);

} // namespace playproof::layout

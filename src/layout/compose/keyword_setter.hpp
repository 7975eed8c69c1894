#pragma once

#include "layout/compose/text_resolver.hpp"

namespace playproof::layout {

/// The text with each keyword in its style. `explains` adds the reminders of those that stand
/// alone.
RichText with_keywords(const RichText& text, bool explains, TextResolver& resolver,
                       const Origin& origin);

/// One of the game's keywords as a glossary has it: its word, and what it means.
std::pair<RichText, RichText> glossary_entry(const Keyword& keyword, TextResolver& resolver);

/// Whether it has no words but keywords, which need no translation of their own.
bool is_all_keywords(std::string_view text, const std::vector<Keyword>& keywords);

} // namespace playproof::layout

#pragma once

#include "typeset/rich_text.hpp"

#include <functional>

namespace playproof::typeset {

/// Text as a designer typed it, without control characters but for line breaks.
std::string clean_text(std::string_view text);

/// Marks clean text as put into other text. Its emphasis neither starts nor ends any outside it.
std::string inserted(std::string_view text);

/// Gives the text that stands for `{name}`, or nothing to leave it as typed.
using NameLookup = std::function<std::optional<std::string>(std::string_view name)>;
std::string fill_in_names(std::string_view text, const NameLookup& lookup);

/// Gives the icon for `:name:`, or null to leave it as typed. `is_meant` is false where the colons
/// may well be punctuation, as in "12:30:45".
using IconLookup = std::function<PicturePtr(std::string_view name, bool is_meant)>;

enum class Emphasis : std::uint8_t { read, as_typed };
RichText parse_card_text(std::string_view text, const IconLookup& icons,
                         Emphasis emphasis = Emphasis::read);

/// Whether it holds a word, apart from its icons, names and tags.
bool has_words(std::string_view text);

} // namespace playproof::typeset

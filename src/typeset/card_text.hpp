#pragma once

#include "typeset/markup.hpp"

#include <functional>

namespace playproof::typeset {

/// Text as a designer typed it, without control characters but for line breaks.
std::string clean_text(std::string_view text);

/// Marks clean text as put into other text. Its emphasis neither starts nor ends any outside it.
std::string inserted(std::string_view text);

/// Card text that prints just these characters, whatever marks are among them.
std::string verbatim(std::string_view text);

/// Gives the text that stands for `{name}`, or nothing to leave it as typed.
using NameLookup = std::function<std::optional<std::string>(std::string_view name)>;
std::string fill_in_names(std::string_view text, const NameLookup& lookup);

/// Gives the icon for `:name:`, or null to leave it as typed. `is_meant` is false where the colons
/// may well be punctuation, as in "12:30:45".
using IconLookup = std::function<PicturePtr(std::string_view name, bool is_meant)>;

/// `as_typed` leaves stars, `<b>`, `<i>` and line breaks to Markdown.
enum class Emphasis : std::uint8_t { read, as_typed };
RichText parse_card_text(std::string_view text, const IconLookup& icons,
                         Emphasis emphasis = Emphasis::read, const Markup& markup = {});

/// With `<li>` in place of a dash or a dot that starts a line.
std::string with_bullet_tags(std::string_view text);
/// What follows a bullet.
constexpr std::string_view bullet_gap = "\u00A0\u00A0";

/// Whether it holds a word, apart from its icons, names and tags.
bool has_words(std::string_view text);
/// One word alone may well be the same in another language; several are not.
bool has_several_words(std::string_view text);

} // namespace playproof::typeset

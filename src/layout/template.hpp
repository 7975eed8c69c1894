#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace playproof::layout {

/// A piece of a layout's string: plain text, or what stood between braces.
struct TemplatePart {
    std::string text;
    bool is_expression = false;
};

/// Nothing if a brace is never closed.
std::optional<std::vector<TemplatePart>> split_template(std::string_view text);

/// The same, or else the whole text as one plain piece.
std::vector<TemplatePart> parts_of(const std::string& text);

/// An expression, without the braces that habit may put round it. Those of a Lua list stay.
std::string without_braces(const std::string& expression);

/// "cost", as opposed to anything that needs Lua.
bool is_plain_name(std::string_view text);
/// "risk.3": a name and a number, which Lua would not take.
bool is_numbered_name(std::string_view text);

} // namespace playproof::layout

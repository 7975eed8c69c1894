#include "layout/template.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace playproof::layout {
namespace {

/// Passes over the braces of Lua's own tables and strings.
std::size_t closing_brace(std::string_view text, std::size_t open) {
    int depth = 0;
    char quote = 0;
    for (std::size_t at = open; at < text.size(); ++at) {
        const char c = text[at];
        if (quote != 0) {
            if (c == '\\') ++at;
            if (c == quote) quote = 0;
        } else if (c == '"' || c == '\'') {
            quote = c;
        } else if (c == '{') {
            ++depth;
        } else if (c == '}' && --depth == 0) {
            return at;
        }
    }
    // An apostrophe may belong to a heading, as in "{Hero's name}".
    return quote != 0 ? text.find('}', open) : std::string_view::npos;
}

} // namespace

std::optional<std::vector<TemplatePart>> split_template(std::string_view text) {
    std::vector<TemplatePart> parts;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool is_doubled = text.substr(at, 2) == "{{" || text.substr(at, 2) == "}}";
        if (text[at] == '{' && !is_doubled) {
            const std::size_t close = closing_brace(text, at);
            if (close == std::string_view::npos) return std::nullopt;
            parts.push_back({std::string(trim(text.substr(at + 1, close - at - 1))), true});
            at = close;
            continue;
        }
        if (parts.empty() || parts.back().is_expression) parts.emplace_back();
        parts.back().text += text[at];
        if (is_doubled) ++at;
    }
    return parts;
}

std::vector<TemplatePart> parts_of(const std::string& text) {
    if (auto parts = split_template(text)) return std::move(*parts);
    return {{text}};
}

std::string without_braces(const std::string& expression) {
    if (!expression.starts_with('{') || closing_brace(expression, 0) != expression.size() - 1)
        return expression;
    const std::string_view inside =
        trim(std::string_view(expression).substr(1, expression.size() - 2));
    int depth = 0;
    for (const char c : inside) {
        depth += (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0);
        if (depth == 0 && c == ',') return expression;
    }
    return inside.empty() || inside.find_first_of("'\"{") == 0 ? expression : std::string(inside);
}

bool is_plain_name(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_name_char) &&
           !(text.front() >= '0' && text.front() <= '9') && text != "true" && text != "false" &&
           text != "nil";
}

bool is_numbered_name(std::string_view text) {
    const std::size_t dot = text.find('.');
    return dot != std::string_view::npos && is_plain_name(text.substr(0, dot)) &&
           parse_whole(text.substr(dot + 1));
}

} // namespace playproof::layout

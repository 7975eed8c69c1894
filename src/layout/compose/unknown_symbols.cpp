#include "layout/compose/unknown_symbols.hpp"

#include "base/text.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>

namespace playproof::layout {
namespace {

/// Anything up to this length in braces is taken for a symbol, as is a near miss of a longer one.
constexpr std::size_t longest_short_symbol = 5;
constexpr std::size_t longest_symbol_name = 24;

/// Without their braces.
std::vector<std::string> braced_symbols(const Markup& markup) {
    std::vector<std::string> names;
    for (const auto& [typed, symbol] : markup.symbols) {
        if (typed.size() > 2 && typed.starts_with('{') && typed.ends_with('}'))
            names.push_back(typed.substr(1, typed.size() - 2));
    }
    return names;
}

std::string hint_for_symbol(const std::string& name, std::vector<std::string> known) {
    const bool is_number = parse_whole(name).has_value();
    if (is_number && std::ranges::count(known, "#") > 0) return "a pip holds up to four digits";
    if (name == "N") return "a keyword's number is {n}; for a symbol, add \"{N}\" under [symbols]";
    const auto meant = is_number ? std::nullopt : nearest(name, known);
    if (meant) return fmt::format("did you mean {{{}}}?", *meant);
    for (std::string& each : known) each = '{' + each + '}';
    return fmt::format("add \"{{{}}}\" under [symbols], which has {}", is_number ? "#" : name,
                       listed(known, "and"));
}

/// A cost, taken apart as `Markup::as_pips` would.
struct CostParts {
    bool has_symbol = false;
    std::vector<std::string> unknown; ///< each once
};

/// Nothing if it has more than symbols, capitals and numbers, as words and sums have.
std::optional<CostParts> parts_of_cost(std::string_view cost, const Markup& markup) {
    CostParts parts;
    while (!cost.empty()) {
        const std::size_t digits = std::min(cost.size(), cost.find_first_not_of("0123456789"));
        const std::size_t least = std::max<std::size_t>(digits, 1);
        std::size_t length = std::max(least, std::min(cost.size(), longest_symbol_name));
        while (length >= least && !markup.as_pips(cost.substr(0, length))) --length;
        if (length >= least) {
            parts.has_symbol = true;
        } else if (digits > 0 || g_ascii_isupper(cost.front())) {
            length = least;
            const std::string name(cost.substr(0, length));
            if (std::ranges::count(parts.unknown, name) == 0) parts.unknown.push_back(name);
        } else {
            return std::nullopt;
        }
        cost.remove_prefix(length);
    }
    return parts;
}

} // namespace

void report_unknown_symbols(const RichText& text, TextResolver& resolver, const Origin& origin) {
    const Markup& markup = resolver.lexicon().markup();
    if (markup.symbols.empty()) return;
    for (const Span& span : text) {
        fill_in_names(span.text, [&](std::string_view typed) -> std::optional<std::string> {
            const std::string name(typed);
            const std::vector<std::string> known = braced_symbols(markup);
            const bool is_like_one = name.size() <= longest_short_symbol || nearest(name, known);
            // What is nearly a field has been reported as that.
            if (known.empty() || !is_like_one || name.find(' ') != std::string::npos ||
                resolver.field(name) || nearest(name, resolver.known_names()))
                return std::nullopt;
            resolver.report(origin, Severity::error, Code::unknown_icon,
                            fmt::format("there is no symbol {{{}}}, so it prints as typed", name),
                            hint_for_symbol(name, known));
            return std::nullopt;
        });
    }
}

void report_unknown_styles(const RichText& text, TextResolver& resolver, const Origin& origin) {
    const auto& styles = resolver.lexicon().markup().styles;
    if (styles.empty()) return;
    for (const Span& span : text) {
        const std::string_view words = span.text;
        // Only a closing tag shows that a style was meant, and not "<name>" as a blank to fill in.
        for (auto at = words.find("</"); at != std::string::npos; at = words.find("</", at + 1)) {
            const std::string_view ahead = words.substr(at + 2, longest_symbol_name);
            const std::string name = lower(ahead.substr(0, ahead.find('>')));
            if (ahead.find('>') == std::string::npos || name.empty() || styles.contains(name))
                continue;
            std::vector<std::string> known;
            for (const auto& [each, style] : styles) known.push_back(each);
            resolver.report(origin, Severity::warning, Code::unknown_name,
                            fmt::format("</{}> closes no style, so it prints as typed", name),
                            suggest(name, known));
        }
    }
}

void report_unknown_pips(std::string_view cost, TextResolver& resolver, const Origin& origin) {
    const Markup& markup = resolver.lexicon().markup();
    const std::vector<std::string> known = braced_symbols(markup);
    if (known.empty() || cost.size() > longest_symbol_name) return;
    const std::string typed(trim(clean_text(cost)));
    const auto parts = parts_of_cost(replace_all(typed, " ", ""), markup);
    if (!parts || parts->unknown.empty() || parts->unknown.size() > 2) return;
    // With no symbol in it, a number or a word in capitals is surely meant as typed.
    if (!parts->has_symbol && (typed.size() > 1 || g_ascii_isdigit(typed.front()))) return;
    const bool is_sure = parts->has_symbol && parts->unknown.size() == 1;
    if (!is_sure && typed.find(' ') != std::string::npos) return;
    resolver.report(
        origin, is_sure ? Severity::error : Severity::warning, Code::unknown_icon,
        fmt::format("there is no symbol {{{}}}, so \"{}\" prints as typed and not as pips",
                    join(parts->unknown, "} or {"), typed),
        hint_for_symbol(parts->unknown.front(), known));
}

} // namespace playproof::layout

#include "typeset/markup.hpp"

#include <glib.h>

namespace playproof::typeset {
namespace {

constexpr std::size_t most_pip_digits = 4;
constexpr std::size_t longest_bare_symbol = 8;
constexpr std::string_view emoji_selector = "\uFE0F";

bool is_control(char c) { return c > 0 && c < ' ' && c != '\n'; }

/// How much of the text's start is that symbol, or 0. A filled-in number has marks round it.
std::size_t typed_length(std::string_view text, std::string_view typed, std::string& number) {
    std::size_t at = 0;
    for (std::size_t next = 0; next < typed.size(); ++next) {
        if (typed.substr(next).starts_with(emoji_selector)) {
            next += emoji_selector.size() - 1;
        } else if (typed[next] != '#' || typed.size() == 1) {
            if (at == text.size() || text[at] != typed[next]) return 0;
            ++at;
        } else {
            const bool is_filled_in = at > 0 && at < text.size() && is_control(text[at]);
            at += is_filled_in ? 1 : 0;
            while (at < text.size() && g_ascii_isdigit(text[at]) &&
                   number.size() <= most_pip_digits)
                number += text[at++];
            if (number.empty() || number.size() > most_pip_digits) return 0;
            if (is_filled_in && (at == text.size() || !is_control(text[at]))) return 0;
            at += is_filled_in ? 1 : 0;
        }
        // Keyboards differ on whether an emoji has this after it.
        if (text.substr(at).starts_with(emoji_selector)) at += emoji_selector.size();
    }
    return at;
}

bool is_word_byte(char c) { return g_ascii_isalnum(c) || (c & 0x80) != 0; }

} // namespace

std::optional<Markup::Match> Markup::symbol_at(std::string_view text, std::size_t at) const {
    const Span* best = nullptr;
    std::size_t longest = 0;
    std::string best_number;
    if (at > 0 && g_ascii_isalnum(text[at]) && is_word_byte(text[at - 1])) return std::nullopt;
    for (const auto& [typed, symbol] : symbols) {
        if (typed.front() != text[at] && typed.front() != '#') continue;
        std::string number;
        const std::size_t length = typed_length(text.substr(at), typed, number);
        // Of "{1}" and "{#}", the one that was spelt out.
        if (length == 0 || length < longest || (length == longest && !number.empty())) continue;
        const std::size_t end = at + length;
        if (g_ascii_isalnum(text[end - 1]) && end < text.size() && is_word_byte(text[end]))
            continue;
        best = &symbol;
        longest = length;
        best_number = std::move(number);
    }
    if (!best) return std::nullopt;
    Match match{*best, longest};
    if (!best_number.empty() && best->pip->text.empty()) {
        Pip numbered = *best->pip;
        numbered.text = std::move(best_number);
        match.symbol.pip = std::make_shared<const Pip>(std::move(numbered));
    }
    return match;
}

bool Markup::has_braced(std::string_view name) const {
    if (symbols.empty()) return false;
    const auto match = symbol_at('{' + std::string(name) + '}', 0);
    return match && match->length == name.size() + 2;
}

std::optional<RichText> Markup::as_pips(std::string_view text) const {
    if (symbols.empty()) return std::nullopt;
    RichText pips;
    while (!text.empty()) {
        if (text.front() == ' ' || is_control(text.front())) {
            text.remove_prefix(1);
            continue;
        }
        std::optional<Match> match = symbol_at(text, 0);
        for (auto length = std::min(text.size(), longest_bare_symbol); !match && length > 0;
             --length) {
            const std::string_view bare = text.substr(0, length);
            const bool parts_a_number = length < text.size() && g_ascii_isdigit(bare.back()) &&
                                        g_ascii_isdigit(text[length]);
            if (parts_a_number || !has_braced(bare)) continue;
            match = symbol_at('{' + std::string(bare) + '}', 0);
            match->length = length;
        }
        if (!match) return std::nullopt;
        pips.push_back(std::move(match->symbol));
        text.remove_prefix(match->length);
    }
    return pips.empty() ? std::nullopt : std::optional(pips);
}

} // namespace playproof::typeset

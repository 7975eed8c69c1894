#pragma once

// The marks that a game adds to card text: its styles and its symbols.

#include "typeset/rich_text.hpp"

#include <map>

namespace playproof::typeset {

struct Markup {
    struct Match {
        Span symbol;
        std::size_t length = 0; ///< of what was typed
    };

    /// By the tag's name in lower case.
    std::map<std::string, Span, std::less<>> styles;
    /// By what is typed, where "#" stands for any number.
    std::vector<std::pair<std::string, Span>> symbols;

    /// The longest symbol at that offset. One that starts or ends with a letter is not part of a
    /// word.
    std::optional<Match> symbol_at(std::string_view text, std::size_t at) const;
    /// Whether "{name}" is a symbol.
    bool has_braced(std::string_view name) const;
    /// "2RR" read as "{2}{R}{R}". Nothing unless all of it is symbols.
    std::optional<RichText> as_pips(std::string_view text) const;
};

} // namespace playproof::typeset

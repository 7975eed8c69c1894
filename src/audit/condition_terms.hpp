#pragma once

// Splits a condition into its terms, so that its fields and the values beside them can be checked.

#include <cstdint>
#include <string>
#include <vector>

namespace playproof::audit {

struct Term {
    enum class Kind : std::uint8_t {
        name,
        member, ///< a name after a dot or colon, or a table's key
        field,  ///< `card.cost` or `card["cost"]`
        option, ///< `options.rounds`
        text,
        other, ///< a number, a keyword, a sign, or a text with escapes
    };

    Kind kind = Kind::other;
    std::string typed;
    std::string meaning; ///< a name, or a text without its quotes
};

/// Never fails: what is no Lua is left for Lua to refuse.
std::vector<Term> terms_of(std::string_view condition);

} // namespace playproof::audit

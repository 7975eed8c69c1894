#pragma once

#include <lua.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace playproof::script {

/// One row of the Lua API. The bindings, the spelling hints, lua/playproof.d.lua and the manual's
/// tables all follow from these. Its text has the types of the Lua language server, in one of the
/// forms `Zone:deal(to: Zone, count?: integer): any`, `scenario(name: string)`,
/// `Player.seat: integer`, `@class Zone: List` and `@alias Holder Card|Zone|Player`.
struct Declaration {
    constexpr Declaration(std::string_view written, lua_CFunction bound, std::string_view sentence)
        : text(written), about(sentence), function(bound) {
        const std::size_t mark = text.find_first_of("@.:(");
        if (text[mark] == '@') return;
        if (text[mark] != '(') owner = text.substr(0, mark);
        name = text.substr(owner.empty() ? 0 : mark + 1);
        name = name.substr(0, name.find_first_of("?:("));
    }
    constexpr Declaration(std::string_view written, std::string_view sentence = {})
        : Declaration(written, nullptr, sentence) {}

    std::string_view text, about;
    std::string_view owner, name; ///< both empty for a class or an alias
    lua_CFunction function;       ///< null unless scripts can call it
};

using Declarations = std::span<const Declaration>;

/// The rows of one part of the manual.
struct Topic {
    std::string_view name; ///< of the mark where its tables go
    Declarations rows;
    std::vector<Declarations> settings; ///< the keys of each table that its calls take
};

} // namespace playproof::script

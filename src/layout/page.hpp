#pragma once

// A page of the kit is laid out as a card is. In place of fields it has names that the kit gives
// it, and it may quote the game as the rulebook does.

#include "layout/composer.hpp"

#include <functional>

namespace playproof::layout {

struct PageRequest {
    LayoutRef layout;
    Size size;
    std::string language;
    /// `[define]` may replace any of them.
    Value::Map names;
    /// What "count.prizes" and the like stand for, as a number or card text. Nothing for any other
    /// name.
    std::function<std::optional<Value>(const std::string& name, const Place& place)> quote;
    /// The face that "prizes/hex" or "back:prizes" names. It reports why there is none.
    std::function<FacePtr(const std::string& name, const Place& place)> card;
    /// Words a phrase of a built-in layout.
    std::function<std::string(const std::string& phrase)> say;
};

struct LaidPage {
    FacePtr face;
    bool is_readable = true; ///< false if the layout was refused
    bool overflows = false;
};

/// "count.prizes/hex": a name, then a stop or a stroke. Only a page may have one that is not Lua.
bool starts_as_reference(std::string_view expression);

} // namespace playproof::layout

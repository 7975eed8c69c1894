#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

// Reads what a Lua script says without running it.

namespace playproof {

struct LuaWord {
    enum class Kind : std::uint8_t { name, number, text, sign };

    Kind kind = Kind::sign;
    std::string_view text; ///< of a text, what lies between its quotes
    std::size_t at = 0;    ///< where it begins

    /// Whether it is that name or sign.
    bool is(std::string_view word) const { return kind != Kind::text && text == word; }
};

/// Goes through a script's words, passing over its comments. It takes any text.
class LuaWords {
public:
    explicit LuaWords(std::string_view script) : script_(script) {}

    /// An empty sign at the end.
    LuaWord next();
    bool at_end() const { return at_ >= script_.size(); }

private:
    std::string_view script_;
    std::size_t at_ = 0;
};

std::vector<LuaWord> lua_words(std::string_view script);

/// The first argument of each call, where that is a plain text and nothing more. `call` is a
/// function's name, or a method's with its colon. `at` is where the call's name is.
std::vector<LuaWord> written_out(std::string_view script, std::string_view call);

} // namespace playproof

#pragma once

#include "base/lua_text.hpp"
#include "rules/cell.hpp"

// Lua's errors name a variable at best. A failed script's stack is still there, though, so the
// values on its line can be read again, and followed back to where they came from.

namespace playproof::rules {

/// A name and what follows it, such as `hand[1].cost`, as far as that can be read without running
/// any script.
struct Operand {
    std::size_t first = 0, end = 0; ///< among the line's words
    int value = 0;                  ///< on the stack
    std::string_view name;          ///< of its last step, as Lua's messages give it
    std::optional<Cell> cell;       ///< that it is the value of, or was looked up by
    int table = 0;                  ///< on the stack, if it was looked up there by the cell
    std::optional<Row> fields_of;   ///< if it is the `fields` of a space
};

/// One line, as one of a failed thread's functions sees it. It leaves values on the stack.
class FailedLine {
public:
    FailedLine(lua_State* thread, const lua_Debug& frame, std::string_view text);

    const std::vector<LuaWord>& words() const { return words_; }
    const std::vector<Operand>& operands() const { return operands_; }
    /// Whether the word there is one of those. Outside the line, none is.
    bool has_at(std::size_t word, std::initializer_list<std::string_view> any) const;
    /// As it is written.
    std::string text_of(std::size_t first, std::size_t end) const;
    /// Which of the function's locals has that name, from 1; 0 if none has.
    int local_named(std::string_view name) const;

private:
    std::optional<Operand> read(std::size_t first, int depth);
    void push_variable(std::string_view name);
    bool step(Operand& operand, int depth);
    bool push_member(Operand& operand, int key);
    bool push_card_of(int holder, lua_Integer position);

    lua_State* lua_;
    lua_Debug frame_;
    std::string_view text_;
    std::vector<LuaWord> words_;
    std::vector<Operand> operands_;
};

} // namespace playproof::rules

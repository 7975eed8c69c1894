#include "rules/slip_cause.hpp"

#include "base/text.hpp"
#include "rules/binding/arguments.hpp"
#include "rules/calls/effects.hpp"
#include "rules/failed_line.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::rules {
namespace {

/// How often a value is followed back, to the line that set it or to the caller.
constexpr int most_steps_back = 4;
constexpr int most_lines_back = 200, most_levels_searched = 200;
/// Reading the stack makes texts, and nothing would catch a lack of memory here.
constexpr std::size_t memory_to_read_the_stack = std::size_t{4} << 20U;

bool says(std::string_view message, std::string_view words) {
    return message.find(words) != std::string_view::npos;
}

/// Which argument of a call begins at that word, from 1, counting the one that a colon passes.
int argument_number(const FailedLine& line, std::size_t word) {
    int number = 1;
    for (int depth = 0; word-- > 0;) {
        if (line.has_at(word, {")", "]", "}"})) ++depth;
        if (line.has_at(word, {"(", "[", "{"}) && depth-- == 0) {
            if (!line.has_at(word, {"("})) return 0;
            return number + (line.has_at(word - 2, {":"}) ? 1 : 0);
        }
        if (depth == 0 && line.has_at(word, {","})) ++number;
    }
    return 0;
}

/// Why a call of that method gives nil, or nothing for other methods.
std::string_view why_nil(std::string_view method) {
    if (method == "may") return "may gives nil when the player passes";
    if (method == "top" || method == "bottom") return "an empty zone has no top or bottom card";
    if (method == "find") return "find gives nil when nothing passes its test";
    if (method == "best" || method == "max" || method == "min") {
        return "an empty list has no best, highest or lowest";
    }
    return {};
}

/// The method whose result is the whole of the expression that begins at that word.
std::string_view last_method(const FailedLine& line, std::size_t word) {
    std::string_view method;
    for (int depth = 0; word < line.words().size(); ++word) {
        const LuaWord& here = line.words()[word];
        if (line.has_at(word, {"(", "[", "{"})) ++depth;
        if (line.has_at(word, {")", "]", "}"}) && --depth < 0) break;
        if (depth > 0 || line.has_at(word, {")", "]", "}", ".", ":"})) continue;
        if (line.has_at(word, {"and", "or"}) || (here.kind == LuaWord::Kind::sign && !here.is(",")))
            return {};
        if (here.is(",") || (line.has_at(word - 1, {")"}) && here.kind == LuaWord::Kind::name))
            break;
        method = line.has_at(word - 1, {":"}) ? here.text : "";
    }
    return method;
}

class CauseFinder {
public:
    CauseFinder(lua_State* thread, Fault& fault)
        : lua_(thread), engine_(Engine::of(thread)), fault_(fault) {}

    void find() {
        int level = 0;
        while (read_frame(level) && frame_.currentline <= 0) ++level;
        if (frame_.currentline > 0) {
            const FailedLine line = line_of_frame(frame_.currentline);
            const Operand* culprit = only_culprit(line);
            if ((culprit && follow(line, *culprit, level, 0)) || blame_key(line)) return;
        }
        for (level = 0; level < most_levels_searched && read_frame(level); ++level) {
            if (const auto effect = effect_at(lua_, level)) return name_cell(*effect, ", where ");
        }
    }

private:
    bool read_frame(int level) {
        frame_.currentline = 0;
        return lua_getstack(lua_, level, &frame_) != 0 && lua_getinfo(lua_, "Slut", &frame_) != 0;
    }

    FailedLine line_of_frame(int line) const {
        return {lua_, frame_, engine_.source_of(frame_.source + 1)->line(line)};
    }

    /// Whether the message is about such a value, used as the line uses it.
    bool fits(const FailedLine& line, const Operand& operand) const {
        const std::string& message = fault_.message;
        const std::string type = luaL_typename(lua_, operand.value);
        const auto is_beside = [&](std::initializer_list<std::string_view> signs) {
            return line.has_at(operand.first - 1, signs) || line.has_at(operand.end, signs);
        };
        const bool is_argument =
            line.has_at(operand.first - 1, {"(", ",", "="}) &&
            (line.has_at(operand.end, {")", ",", "}", "do"}) || operand.end == line.words().size());
        const bool is_odd = type != "number" && says(message, type);
        if (message.starts_with("attempt to") && message.ends_with("')")) {
            return says(message, " a " + type) &&
                   message.ends_with(fmt::format(" '{}')", operand.name));
        }
        if (message.starts_with("attempt to index")) {
            return says(message, " a " + type) && line.has_at(operand.end, {".", "[", ":"});
        }
        if (message.starts_with("attempt to compare")) {
            const bool is_nil_at_fault = says(message, "nil");
            return is_odd && (type == "nil") == is_nil_at_fault &&
                   is_beside({"<", ">", "<=", ">="});
        }
        if (message.starts_with("attempt to")) {
            const bool is_number = lua_isnumber(lua_, operand.value) != 0;
            return is_odd && !is_number && is_beside({"+", "-", "*", "/", "//", "%", "^"});
        }
        if (says(message, "cannot be joined")) return is_odd && is_beside({".."});
        if (says(message, "index is nil")) return type == "nil" && line.has_at(operand.end, {"]"});
        if (says(message, "no integer representation")) {
            return is_argument && type == "number" && lua_isinteger(lua_, operand.value) == 0;
        }
        if (says(message, "got " + type)) return is_argument;
        if (says(message, "'for' ")) return is_odd && is_argument;
        if (type == "string" &&
            says(message, fmt::format("\"{:.60}\"", word_at(lua_, operand.value))))
            return operand.cell.has_value() || is_argument;
        const std::string value = describe(lua_, operand.value);
        return (message.ends_with(" " + value) || message.starts_with(value + " ")) &&
               (is_argument || line.has_at(operand.end, {"]"}));
    }

    /// Null if two could be at fault, unless both are cells, which both need mending.
    const Operand* only_culprit(const FailedLine& line) const {
        const Operand* found = nullptr;
        for (const Operand& operand : line.operands()) {
            if (!fits(line, operand)) continue;
            if (!found) found = &operand;
            const bool is_same =
                line.text_of(found->first, found->end) == line.text_of(operand.first, operand.end);
            if (!is_same && !(found->cell && operand.cell)) return nullptr;
        }
        return found;
    }

    bool follow(const FailedLine& line, const Operand& operand, int level, int steps) {
        if (operand.cell) {
            operand.table != 0 ? blame_lookup(line, operand) : blame_cell(*operand.cell);
            return true;
        }
        if (operand.end > operand.first + 1) {
            return line.has_at(operand.end - 3, {"top"}) && blame_call(operand, "top", 0);
        }
        const int local = line.local_named(operand.name);
        if (local == 0 || steps == most_steps_back) return false;
        const int last = frame_.currentline;
        for (int at = last; at >= std::max(frame_.linedefined, last - most_lines_back); --at) {
            if (!says(engine_.source_of(frame_.source + 1)->line(at), operand.name)) continue;
            const FailedLine above = line_of_frame(at);
            for (std::size_t word = 0; word < above.words().size(); ++word) {
                if (!above.has_at(word, {operand.name}) || !above.has_at(word + 1, {"="}) ||
                    above.has_at(word - 1, {".", "{", ","}) ||
                    (at == last && word + 2 <= operand.first &&
                     !above.has_at(word - 1, {"local"}))) {
                    continue;
                }
                return follow_expression(above, word + 2, operand, level, steps + 1, at);
            }
        }
        return local <= frame_.nparams && frame_.istailcall == 0 &&
               follow_to_caller(operand, local, level + 1, steps + 1);
    }

    /// The value came from the expression that begins at that word, of the line with that number.
    bool follow_expression(const FailedLine& line, std::size_t word, const Operand& value,
                           int level, int steps, int number) {
        if (blame_call(value, last_method(line, word), number)) return true;
        const auto found = std::ranges::find(line.operands(), word, &Operand::first);
        if (found == line.operands().end() || lua_rawequal(lua_, found->value, value.value) == 0) {
            return false;
        }
        const bool is_whole = found->end == line.words().size() ||
                              line.has_at(found->end, {",", ")", ";"}) ||
                              (line.words()[found->end].kind == LuaWord::Kind::name &&
                               !line.has_at(found->end, {"and", "or"}));
        return is_whole && follow(line, *found, level, steps);
    }

    bool follow_to_caller(const Operand& value, int parameter, int level, int steps) {
        if (!read_frame(level)) return false;
        if (frame_.currentline <= 0) return blame_effect(value, parameter, level);
        const lua_Debug caller = frame_;
        const FailedLine line = line_of_frame(caller.currentline);
        for (std::size_t word = 1; word < line.words().size(); ++word) {
            if (!line.has_at(word - 1, {"(", ","}) || argument_number(line, word) != parameter)
                continue;
            frame_ = caller;
            if (follow_expression(line, word, value, level, steps, caller.currentline)) return true;
        }
        return false;
    }

    /// For a parameter of an effect, which the function at that level may have called.
    bool blame_effect(const Operand& value, int parameter, int level) {
        const std::optional<RunningEffect> effect = effect_at(lua_, level);
        if (!effect || parameter <= effect->given) return false;
        // A cell gives only numbers and words, so what has fields must come from the caller.
        if (fault_.message.starts_with("attempt to index") && !lua_isboolean(lua_, value.value) &&
            lua_type(lua_, value.value) != LUA_TSTRING) {
            return blame_caller(value, *effect, level);
        }
        name_cell(*effect, ": ");
        fault_.hint =
            lua_isnil(lua_, value.value)
                ? fmt::format("the cell gives no value for {0}: write one after the "
                              "effect's name, or give {0} a default, as in {0} = {0} or 1",
                              value.name)
                : fmt::format("the cell gives {} for {}; correct it", describe(lua_, value.value),
                              value.name);
        return true;
    }

    bool blame_caller(const Operand& value, const RunningEffect& effect, int level) {
        while (read_frame(level) && frame_.currentline <= 0) ++level;
        if (frame_.currentline <= 0) return false;
        const Place call{engine_.source_of(frame_.source + 1), frame_.currentline};
        fault_.message += fmt::format(": the effect was run at {} with {}, and none for {}",
                                      call.to_text(), counted(effect.given, "value"), value.name);
        fault_.hint =
            fmt::format("pass {} there, before the values that the cell gives", value.name);
        return true;
    }

    bool blame_call(const Operand& value, std::string_view method, int line) {
        const std::string_view why = why_nil(method);
        if (why.empty() || !lua_isnil(lua_, value.value)) return false;
        fault_.hint = line == 0 ? fmt::format("{}; test first that it has cards", why)
                                : fmt::format("it comes from line {}, and {}; test it first, with "
                                              "if {} then ... end",
                                              line, why, value.name);
        return true;
    }

    /// For a call that is given a field's name, such as `sum("cost")`, and meets a text there.
    bool blame_key(const FailedLine& line) {
        if (!says(fault_.message, "the text \"")) return false;
        const std::vector<Row> rows = all_rows(engine_.catalogue());
        for (const LuaWord& word : line.words()) {
            if (word.kind != LuaWord::Kind::text) continue;
            for (const Row& row : rows) {
                const Value& value = row.card->value(word.text);
                if (value.is_text() &&
                    says(fault_.message, fmt::format("the text \"{:.60}\"", value.text()))) {
                    blame_cell({row, std::string(word.text)});
                    return true;
                }
            }
        }
        return false;
    }

    void name_cell(const Cell& cell, std::string_view joint) {
        fault_.message += fmt::format("{}{}", joint, cell.to_text());
        fault_.deck = cell.deck->id;
        fault_.card = cell.card->id;
        fault_.field = cell.field;
    }

    void blame_cell(const Cell& cell) {
        // A field that nothing has is a slip of the script, and has its hint.
        if (says(fault_.message, fmt::format("named \"{}\"", cell.field))) return;
        const bool is_called = fault_.message.starts_with("attempt to call");
        const Field* peer = cell.peer();
        name_cell(cell, ": ");
        if (!peer && cell.field != "id") {
            fault_.hint = "either it should not come here, or this line must allow for it";
        } else if (is_called) {
            fault_.hint = "a cell holds no function: bind the column with game:effects";
        } else if (peer && cell.value().is_nothing()) {
            const Value& usual = peer->value;
            fault_.hint = fmt::format("fill in the cell; or, if it may be empty, allow for that "
                                      "here, as with (card.{} or {})",
                                      cell.field,
                                      usual.is_number() ? "0"
                                      : usual.is_text() ? "\"\""
                                                        : "{}");
        } else if (!fault_.hint.starts_with("did you mean")) {
            fault_.hint = "correct the cell, or have this line allow for such a value";
        }
    }

    void blame_lookup(const FailedLine& line, const Operand& operand) {
        // Lua cannot name a key that is worked out, and the cell says more.
        fault_.message = replace_all(fault_.message, " (field '?')", "");
        const Cell& cell = *operand.cell;
        const Value value = cell.value();
        if (value.is_nothing() || says(fault_.message, value.to_toml())) {
            name_cell(cell, ": ");
            if (value.is_nothing()) fault_.hint = "fill in the cell, or pass over such a card here";
            return;
        }
        std::size_t bracket = operand.first;
        while (!line.has_at(bracket, {"["})) ++bracket;
        const std::string table = line.text_of(operand.first, bracket);
        name_cell(cell, ": ");
        fault_.message += fmt::format(", and {} has nothing of that name", table);
        const auto close = nearest(value.to_text(), script::text_keys(lua_, operand.table));
        fault_.hint = close ? fmt::format("did you mean \"{}\"?", *close)
                            : fmt::format("correct the cell, or add it to {}", table);
    }

    lua_State* lua_;
    const Engine& engine_;
    Fault& fault_;
    lua_Debug frame_ = {};
};

} // namespace

void add_cause(lua_State* failed_thread, Fault& fault) {
    const script::Arena& arena = script::Sandbox::of(failed_thread).arena();
    if (fault.code != Code::script_error || fault.costly ||
        arena.used() + memory_to_read_the_stack > arena.capacity() ||
        lua_checkstack(failed_thread, LUA_MINSTACK) == 0) {
        return;
    }
    const int top = lua_gettop(failed_thread);
    CauseFinder(failed_thread, fault).find();
    lua_settop(failed_thread, top);
}

} // namespace playproof::rules

#pragma once

#include "base/value.hpp"

#include <functional>
#include <memory>
#include <optional>

namespace playproof::script {

/// What an expression gave, or why it gave nothing.
struct Evaluated {
    Value value;
    std::string error; ///< empty when it worked
    std::string hint;
    std::int64_t instructions = 0;

    bool failed() const { return !error.empty(); }
};

/// Evaluates Lua expressions such as `kind == 'gold'` in a sandbox that has `math`, `string`,
/// `table`, `utf8` and the plain functions, and bounded time and memory. One for each thread.
class Expressions {
public:
    /// The value of a name. `Value()` is nil. Nothing means that there is no such name: Lua's own
    /// is then used, and without one the expression fails.
    using Lookup = std::function<std::optional<Value>(std::string_view name)>;

    using Function = std::function<Value(const Value::List& arguments)>;

    Expressions();
    Expressions(const Expressions&) = delete;
    Expressions& operator=(const Expressions&) = delete;
    ~Expressions();

    /// Adds a function, for when the lookup has no such name. What it throws is the error.
    void define(std::string name, Function function);
    /// Each text is compiled once. A map's keys that are whole numbers index as numbers too.
    Evaluated evaluate(std::string_view expression, const Lookup& lookup);
    /// Without running it: the list of the names that it reads, or its syntax error.
    Evaluated names_in(std::string_view expression);
    /// Whether Lua itself has this name, as with "math" and "tostring".
    static bool is_built_in(std::string_view name);

private:
    class Machine;
    std::unique_ptr<Machine> machine_;
};

} // namespace playproof::script

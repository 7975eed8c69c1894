#include "script/expressions.hpp"

#include "support/support.hpp"

using namespace playproof;

namespace {

script::Evaluated evaluate(std::string_view text) {
    static script::Expressions expressions;
    return expressions.evaluate(text, [](std::string_view name) -> std::optional<Value> {
        if (name == "kind") return "gold";
        if (name == "absent") return Value();
        if (name == "risk") return Value(Value::Map{{"3", 7}, {"4", 9}});
        return std::nullopt;
    });
}

} // namespace

TEST_CASE("an expression reads the names that it is given") {
    CHECK(evaluate("kind == 'gold'").value == Value(true));
    CHECK(evaluate("absent or math.max(2, 5)").value == Value(5));
    CHECK(evaluate("risk[3] + risk['4']").value == Value(16));
    CHECK(evaluate("{kind:upper(), 2}").value == Value(Value::List{"GOLD", 2}));
    CHECK_CONTAINS(evaluate("knid").error, "nothing is named \"knid\"");
}

TEST_CASE("the names in an expression are known without running it") {
    script::Expressions expressions;
    CHECK(expressions.names_in("a.b + math.max(c, 1) .. 'd'").value ==
          Value(Value::List{"a", "c", "math"}));
    CHECK_CONTAINS(expressions.names_in("kind == \u201Cgold\u201D").hint, "straight quotes");
    CHECK_CONTAINS(expressions.names_in("kind != 2").hint, "~=");
}

TEST_CASE("an expression is bounded, and leaves nothing behind") {
    CHECK_CONTAINS(evaluate("(function() while true do end end)()").error, "1,000,000 instr");
    CHECK_CONTAINS(evaluate("('x'):rep(1 << 30)").error, "64 MiB");
    CHECK_CONTAINS(evaluate("io.open('x')").error, "not available");
    CHECK_FALSE(evaluate("(function() math.floor = nil end)()").failed());
    CHECK(evaluate("math.floor(2.5)").value == Value(2));
}

TEST_CASE("nothing depends on addresses or on the order of hashing") {
    CHECK(evaluate("tostring({}) .. ('%s'):format(type)").value == Value("tablefunction"));
    CHECK(evaluate(R"((function()
        local first, second, order = { n = "x" }, { n = "y" }, ""
        for key in pairs { b = 1, [second] = 1, a = 1, [10] = 1, [first] = 1, [2] = 1 } do
          order = order .. (type(key) == "table" and key.n or key)
        end
        return order .. next({ q = 1, p = 1, r = 1 }, "p")
      end)())")
              .value == Value("210abxyq"));
    CHECK(evaluate(R"((function()
        local words = { "bb", "c", "aa", "a", "ccc", "b" }
        table.sort(words, function(a, b) return #a < #b end)
        return table.concat(words, " ")
      end)())")
              .value == Value("c a b bb aa ccc"));
}

TEST_CASE("an expression calls the functions that were defined for it") {
    script::Expressions expressions;
    expressions.define("twice", [](const Value::List& arguments) -> Value {
        if (arguments.size() != 1) throw std::invalid_argument("twice takes one number");
        return arguments[0].whole() * 2;
    });
    const auto no_names = [](std::string_view) { return std::optional<Value>(); };
    CHECK(expressions.evaluate("twice(4) + 1", no_names).value == Value(9));
    CHECK(expressions.evaluate("twice()", no_names).error == "twice takes one number");
}

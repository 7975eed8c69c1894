#include "script/library.hpp"

#include "base/random.hpp"
#include "base/text.hpp"
#include "script/lua_run.hpp"

#include <algorithm>
#include <numeric>

using namespace playproof;
using namespace playproof::script;
using test::outcome_of;

TEST_CASE("the library's globals are exactly those that are listed") {
    const std::string names =
        outcome_of("local names = {} for name in pairs(_G) do "
                   "names[#names + 1] = name end return table.concat(names, ' ')");
    CHECK(names ==
          "_G _VERSION assert error getmetatable ipairs math next pairs rawequal rawget "
          "rawlen rawset select setmetatable string table tonumber tostring type utf8 wait");
    for (const std::string& name : split(names, ' '))
        CHECK(is_library_global(name) == (name != "wait"));
    CHECK(outcome_of("return not (math.random or math.randomseed or string.dump)") ==
          Value(true).to_text());
}

TEST_CASE("nothing shows an address, or depends on when memory is collected") {
    CHECK(outcome_of("return tostring({}) .. tostring(next) .. ('%5s'):format({})") ==
          "tablefunctiontable");
    CHECK(outcome_of(
              "return tostring(setmetatable({}, { __tostring = function() return 'me' end }))") ==
          "me");
    CHECK(outcome_of("return ('%d%%p'):format(5)") == "5%p");
    CHECK_CONTAINS(outcome_of("return ('%-9p'):format({})"), "%p would differ from run to run");
    CHECK_CONTAINS(outcome_of("setmetatable({}, { __mode = 'k' })"), "__mode is not available");
    CHECK_CONTAINS(outcome_of("return 'a' .. nil"), "a nil value cannot be joined to a text");
    CHECK(outcome_of("return type(getmetatable(''))") == "nil");
}

TEST_CASE("pairs and next take keys in one order, however the table was filled") {
    Random random(1);
    std::vector<std::string> keys = split("-1 0.5 2 10 'B' 'a' 'ab' false true old new", ' ');
    for (int attempt = 0; attempt < 20; ++attempt) {
        std::string source = "local old, new, t, by_pairs, by_next = {}, {}, {}, '', '' ";
        std::vector<std::size_t> left(keys.size());
        std::iota(left.begin(), left.end(), 0);
        for (; !left.empty(); left.pop_back()) {
            std::swap(left.back(), left[random.below(static_cast<std::uint32_t>(left.size()))]);
            source +=
                "t[" + keys[left.back()] + "] = '" + static_cast<char>('a' + left.back()) + "' ";
        }
        CHECK(outcome_of(source + "for _, v in pairs(t) do by_pairs = by_pairs .. v end "
                                  "for _, v in next, t do by_next = by_next .. v end "
                                  "return by_pairs .. ' ' .. by_next") ==
              "abcdefghijk abcdefghijk");
    }
}

TEST_CASE("pairs skips what the loop removes, and refuses what has no order") {
    CHECK(
        outcome_of("local t, seen = { a = 1, b = 2, c = 3 }, '' "
                   "for key in pairs(t) do t.b, t.d, seen = nil, 4, seen .. key end return seen") ==
        "ac");
    CHECK(outcome_of("for _, v in pairs(setmetatable({}, { __pairs = function() "
                     "return ipairs { 'own' } end })) do return v end") == "own");
    CHECK_CONTAINS(outcome_of("pairs { [type] = 1, [next] = 2 }"), "functions as keys");
    CHECK_CONTAINS(outcome_of("pairs(nil)"), "pairs needs a table, but was given nil");
}

TEST_CASE("table.sort agrees with a stable sort") {
    Random random(2);
    for (int size = 0; size < 40; ++size) {
        std::vector<int> items;
        for (int item = 0; item < size; ++item)
            items.push_back(static_cast<int>(random.below(5)) * 100 + item);
        const auto as_text = [&] {
            std::string text;
            for (const int item : items) text += (text.empty() ? "" : ",") + std::to_string(item);
            return text;
        };
        const std::string sorted = outcome_of(
            "local t = {" + as_text() +
            "} table.sort(t, "
            "function(a, b) return a // 100 > b // 100 end) return table.concat(t, ',')");
        std::ranges::stable_sort(items, std::greater(), [](int item) { return item / 100; });
        CHECK(sorted == as_text());
    }
    CHECK_CONTAINS(outcome_of("table.sort { 1, nil, 3 }"), "item 2 of the list to sort is nil");
    CHECK_CONTAINS(outcome_of("table.sort { 1, 'a' }"), "both sides must be numbers");
}

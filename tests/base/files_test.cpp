#include "base/files/output_files.hpp"
#include "base/files/read_file.hpp"
#include "base/json.hpp"
#include "support/support.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

using namespace playproof;
using namespace std::string_literals;

TEST_CASE("a text file reads the same however an editor saved it") {
    const std::string clean = "a = \"é\"\nb = 2\n";
    const std::string little = "a\0 \0=\0 \0\"\0\xE9\0\"\0\r\0\n\0b\0 \0=\0 \0002\0\n\0"s;
    const std::string big = '\0' + little.substr(0, little.size() - 1);
    for (const std::string& saved :
         {"\xEF\xBB\xBF" + clean, "a = \"é\"\r\nb = 2\r\n"s, "a = \"é\"\rb = 2\r"s,
          "\xFF\xFE" + little, "\xFE\xFF" + big, little, big, clean + '\x1A'}) {
        CHECK(decode_source("game.toml", saved)->text() == clean);
    }
}

TEST_CASE("an older encoding is named, with its first line") {
    try {
        decode_source("game.toml", "a = 1\r\nb = \"caf\xE9\"\r\n");
        FAIL("it was read");
    } catch (const Failure& failure) {
        CHECK(failure.diagnostic().code == Code::encoding);
        CHECK(failure.diagnostic().place.line == 2);
        CHECK_CONTAINS(failure.diagnostic().hint, "UTF-8");
    }
}

TEST_CASE("what is not a readable file is refused") {
    const test::Folder folder;
    folder.write("rules.lua", "0123456789");
    CHECK_THROWS_AS(read_bytes(folder.path()), Failure);
    CHECK_THROWS_AS(read_bytes(folder / "rules.lua", {}, 9), Failure);
    CHECK(missing_file_hint(folder / "Rules.lua") == "did you mean \"rules.lua\"?");
}

TEST_CASE("output files appear together or not at all") {
    const test::Folder folder;
    const OutputFolder output{folder.path(), OutputOwner{"Trial", folder / "game.toml"}};
    const std::string record = ".playproof-written.json";
    Diagnostics notes;
    OutputFiles earlier(output);
    earlier.write(folder / "a.txt", "old");
    earlier.write(folder / "stale.txt", "old");
    earlier.commit(notes);
    const auto stage = [&](OutputFiles& files) {
        files.write(folder / "a.txt", "new");
        files.write(folder / "deep/b.txt", "new");
        files.remove(folder.path(), {"stale.txt", "a.txt"});
    };
    {
        OutputFiles abandoned(output);
        stage(abandoned);
        abandoned.write(folder / "a.txt/c.txt", "new");
        CHECK_THROWS_AS(abandoned.commit(notes), Failure);
        CHECK_THROWS_AS(abandoned.write(folder / "../c.txt", "new"), Failure);
    }
    CHECK(folder.files() == std::vector<std::string>{record, "a.txt", "stale.txt"});
    CHECK(folder.read("a.txt") == "old");

    OutputFiles files(output);
    stage(files);
    files.commit(notes);
    CHECK(folder.files() == std::vector<std::string>{record, "a.txt", "deep/b.txt"});
    CHECK(folder.read("a.txt") == "new");
}

TEST_CASE("JSON is laid out as its library would, with spaces or without") {
    const Value value =
        Value::Map{{"texts", Value::List{"", "plain~", "\"\\/\n\x01\x7f", "é語", "\xff"}},
                   {"é\t", Value::List{0, -7, 2.0, 0.1, 1e300, std::nan(""), true, false, Value()}},
                   {"empty", Value::Map{{"list", Value::List{}}, {"map", Value::Map{}}}},
                   {"twice", Value::Map{{"a", 1}, {"b", 2}, {"a", 3}}}};
    std::string expected = to_json(value);
    CHECK(expected == nlohmann::ordered_json::parse(expected).dump(2) + '\n');
    CHECK(parse_json(expected)["twice"] == Value(Value::Map{{"a", 3}, {"b", 2}}));
    std::erase_if(expected, [](char c) { return c == ' ' || c == '\n'; });
    CHECK(to_json(value, JsonStyle::compact) == expected);
}

TEST_CASE("JSON survives the round trip, in order") {
    const Value value = Value::Map{{"z", 0.1 + 0.2},
                                   {"a", Value::List{true, Value(), "\"é\"\n"}},
                                   {"big", 9'007'199'254'740'993}};
    CHECK(parse_json(to_json(value)) == value);
    CHECK_THROWS_WITH_AS(parse_json("{\"a\": [1, "), "the JSON ends too early", Failure);
    CHECK_THROWS_AS(parse_json(std::string(100'000, '[')), Failure);
}

TEST_CASE("a value's TOML reads back as that value") {
    const Value value = Value::Map{{"a b", Value::List{1, 2.5, "x\"\\\n\t"}}, {"c", false}};
    Diagnostics diagnostics;
    const auto root =
        parse_toml(std::make_shared<Source>("a.toml", "v = " + value.to_toml()), diagnostics);
    REQUIRE(root);
    CHECK(root->find("v")->to_value() == value);
}

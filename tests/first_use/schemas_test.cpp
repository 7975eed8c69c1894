#include "base/files/read_file.hpp"
#include "base/json.hpp"
#include "base/key_reader.hpp"
#include "base/text.hpp"
#include "game/deck.hpp"
#include "layout/file/element.hpp"
#include "support/support.hpp"

#include <algorithm>
#include <map>
#include <set>

using namespace playproof;

namespace {

using Names = std::set<std::string>;

fs::path schema_file(const std::string& kind) {
    return test::repository() / "schemas" / (kind + ".schema.json");
}

Value schema(const std::string& kind) { return parse_json(read_source(schema_file(kind))); }

std::string in_order(const Names& names) { return join({names.begin(), names.end()}, " "); }

Names keys_of(const Value& table) {
    Names names;
    for (const auto& [key, value] : table["properties"].map()) names.insert(key);
    return names;
}

/// The words of every "enum" in a key's description, following references.
void gather_words(const Value& part, const Value& root, Names& words) {
    if (part.is_list()) {
        for (const Value& item : part.list()) gather_words(item, root, words);
    }
    if (!part.is_map()) return;
    for (const auto& [key, value] : part.map()) {
        if (key == "enum") {
            for (const Value& word : value.list()) words.insert(word.to_text());
        } else if (key == "$ref") {
            const Value* target = &root;
            for (const std::string& step : split(value.text().substr(2), '/'))
                target = &(*target)[step];
            gather_words(*target, root, words);
        } else {
            gather_words(value, root, words);
        }
    }
}

/// What a JSON Schema validator has against these TOML files.
std::string objections(const std::string& kind, const std::vector<fs::path>& files) {
    const test::Folder folder;
    std::vector<std::string> command{"/usr/bin/python3", "-m", "jsonschema", "--output", "pretty"};
    for (const fs::path& file : files) {
        Diagnostics diagnostics;
        const Value json = parse_toml(read_source(file), diagnostics).value().to_value();
        command.insert(command.end(), {"-i", folder.write(slug(file.string()), to_json(json))});
    }
    command.push_back(schema_file(kind));
    const test::Run run = test::run(command);
    return run.exit_code == 0 ? "" : "refused: " + run.err;
}

/// Runs the readers on a game that has `text` in one of its files.
test::Run read_game_with(const test::Folder& folder, const std::string& file,
                         const std::string& text) {
    folder.write("game.toml",
                 "game.languages = ['en', 'fr']\n"
                 "[[deck]]\nid = 'a'\nlayout = 'card.toml'\ncards = [{ name = 'A' }]\n");
    folder.write("card.toml", "extends = 'basic'");
    folder.write("lang/fr.toml", "");
    folder.write(file, text);
    return test::run_playproof({"cards", folder.path(), "--json"});
}

void check_same_keys(const Value& table, const std::string& file, const std::string& text) {
    CAPTURE(text);
    const test::Folder folder;
    const auto unknown = test::findings(read_game_with(folder, file, text).json(), "unknown-key");
    REQUIRE(unknown.size() == 1);
    Names known;
    for (const Value& key : unknown[0]["known"].list()) known.insert(key.text());
    CHECK(in_order(keys_of(table)) == in_order(known));
}

} // namespace

TEST_CASE("the game and translation schemas have exactly the readers' keys") {
    const Value game = schema("game");
    check_same_keys(game, "game.toml", "zz = 1");
    for (const auto& [table, text] : std::map<std::string, std::string>{
             {"game", "game.zz = 1"},
             {"players", "game.players = { min = 1, max = 2, zz = 1 }"},
             {"option", "options.a = { default = 1, zz = 1 }"},
             {"variant", "variants.a.zz = 1"},
             {"component", "[[deck]]\nid = 'a'\ncount = 1\nzz = 1"},
             {"expect", "[[token]]\nid = 'a'\nexpect.zz = 1"},
             {"accept", "[[accept]]\ncode = 'a'\nreason = 'b'\nzz = 1"},
             {"limits", "limits.zz = 1"},
             {"print", "print.zz = 1"},
             {"score_pad", "print.score_pad.zz = 1"}}) {
        check_same_keys(game["definitions"][table], "game.toml", text);
    }
    check_same_keys(schema("translation"), "lang/fr.toml", "zz = 1");
    check_same_keys(schema("translation")["definitions"]["game"], "lang/fr.toml", "game.zz = 1");

    Names presets;
    for (const SizePreset& preset : size_presets()) presets.emplace(preset.name);
    Names offered;
    gather_words(game["definitions"]["component"]["properties"]["size"], game, offered);
    CHECK(in_order(offered) == in_order(presets));
}

TEST_CASE("the layout schema has exactly the reader's keys, and all its words") {
    const Value root = schema("layout");
    const Value& element = root["definitions"]["element"];
    std::map<std::string, Names> offered{{"layout", keys_of(root)}};
    for (const char* table : {"style", "box", "size", "gradient"}) {
        offered[table] = keys_of(root["definitions"][table]);
    }
    for (const Value& rule : element["allOf"].list()) {
        Names& keys = offered[rule["if"]["properties"]["type"]["const"].text()];
        gather_words(rule["then"], root, keys);
    }
    std::map<std::string, Names> known;
    for (const KeySet* set : {&layout::layout_file_keys, &layout::style_keys, &layout::box_keys,
                              &layout::size_keys, &layout::gradient_keys}) {
        for (const Key& key : set->keys) known[std::string(set->name)].emplace(key.name);
    }
    for (const layout::ElementType* type : layout::element_types()) {
        for (const Key& key : type->keys.keys) {
            known[std::string(type->name)].emplace(key.name);
            REQUIRE(element["properties"].find(key.name));
            Names words;
            gather_words(element["properties"][key.name], root, words);
            for (const std::string& word : key.choices)
                CHECK_MESSAGE(words.contains(word), key.name, " = ", word);
        }
    }
    CHECK(offered.size() == known.size());
    for (const auto& table : known) {
        CAPTURE(table.first);
        CHECK(in_order(offered[table.first]) == in_order(table.second));
    }
}

TEST_CASE("every file that we ship suits its schema") {
    std::map<std::string, std::vector<fs::path>> files;
    for (const char* top : {"cards", "layouts", "templates"}) {
        for (const fs::path file : fs::recursive_directory_iterator(test::repository() / top)) {
            if (file.extension() != ".toml") continue;
            files[file.filename() == "game.toml"            ? "game"
                  : file.parent_path().filename() == "lang" ? "translation"
                                                            : "layout"]
                .push_back(file);
        }
    }
    CHECK(files.size() == 3);
    for (const auto& [kind, paths] : files) CHECK(objections(kind, paths) == "");
}

TEST_CASE("a mistake that a reader refuses is marked by the schema too") {
    const std::string shape = "[[element]]\ntype = 'shape'\n";
    const std::map<std::string, std::string> file_of{
        {"game", "game.toml"}, {"layout", "card.toml"}, {"translation", "lang/fr.toml"}};
    for (const auto& mistake : std::vector<std::pair<std::string, std::string>>{
             {"game", "[[deck]]\ncount = 1"},
             {"game", "[[deck]]\nid = 'a'\ncards = [{ count = -1 }]"},
             {"game", "[[token]]\nid = 'a'\nshape = 'blob'"},
             {"game", "print.gap = 3\n[[token]]\nid = 'a'"},
             {"layout", shape + "file = 'a.png'"},
             {"layout", shape + "box = { left = 5 }"},
             {"layout", shape + "valign = 'centre'"},
             {"layout", shape + "opacity = 2"},
             {"layout", "[[element]]\ntype = 'table'\nrows = 1\nlines = { colours = [] }"},
             {"game", "strings.a = 1\n[[token]]\nid = 'a'"},
             {"translation", "decks.a = 1"}}) {
        CAPTURE(mistake.second);
        const test::Folder folder;
        const std::string& file = file_of.at(mistake.first);
        CHECK(read_game_with(folder, file, mistake.second).exit_code == 2);
        CHECK_CONTAINS(objections(mistake.first, {folder / file}), "ValidationError");
    }
}

TEST_CASE("every default of a layout key suits that key") {
    int defaults = 0;
    for (const layout::ElementType* type : layout::element_types()) {
        for (const Key& key : type->keys.keys) {
            if (key.fallback.is_nothing()) continue;
            CHECK_MESSAGE(layout::suits(key, key.fallback), type->name, ".", key.name);
            ++defaults;
        }
    }
    CHECK(defaults > 0);
}

TEST_CASE("a key that is not declared cannot be read") {
    const KeySet keys{"example", {{"name", form::text, "Its name."}}};
    const Node table;
    Diagnostics diagnostics;
    KeyReader reader(table, keys, "an example", diagnostics);
    CHECK_FALSE(reader.text("name"));
    CHECK_THROWS_AS(reader.text("title"), std::logic_error);
}

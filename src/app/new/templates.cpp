#include "app/new/templates.hpp"

#include "app/new.hpp"
#include "base/embedded.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace playproof {
EmbeddedFolder template_files();
EmbeddedFolder example_files();
} // namespace playproof

namespace playproof::app {
namespace {

struct GameTemplate {
    std::string_view name;
    EmbeddedFolder (*parent)(); ///< holds a folder of that name
};

constexpr std::array game_templates{
    GameTemplate{"starter", template_files}, GameTemplate{"deck-builder", example_files},
    GameTemplate{"area-majority", example_files}, GameTemplate{"duel", example_files}};

/// In the order in which they are listed.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> usual_files{{
    {"game.toml", "the game: its name, players, options and decks"},
    {"cards.csv", "the cards, for any spreadsheet program"},
    {"card.toml", "how their fronts look"},
    {"back.toml", "how their backs look"},
    {"rulebook.md", "the rules, for people"},
    {"rules.lua", "the same rules, for the playtest"},
    {"effects.lua", "what the cards do"},
    {"scenarios.lua", "worked examples that the rules must pass"},
}};

auto find_usual(const fs::path& name) {
    return std::ranges::find_if(usual_files,
                                [&](const auto& row) { return row.first == name.native(); });
}

/// Empty for art, which would swamp the list.
std::string about_file(const fs::path& name, std::string_view bytes) {
    if (const auto usual = find_usual(name); usual != usual_files.end())
        return std::string(usual->second);
    if (name.extension() == ".csv") return "a table, for any spreadsheet program";
    if (name.extension() == ".toml") return "a layout";
    if (name.extension() != ".lua") return {};
    return bytes.find("function choose(") == std::string_view::npos ? "a part of the rules"
                                                                    : "a strategy, for --bots";
}

/// The line that tells an editor where the schema is, unless the file has it.
std::string schema_line(const fs::path& name, std::string_view bytes) {
    if (name.extension() != ".toml" || bytes.starts_with("#:schema")) return {};
    std::string up;
    for (fs::path folder = name.parent_path(); !folder.empty(); folder = folder.parent_path())
        up += "../";
    const char* kind = name == "game.toml"            ? "game"
                       : name.parent_path() == "lang" ? "translation"
                                                      : "layout";
    return fmt::format("#:schema {}.playproof/{}.schema.json\n", up, kind);
}

} // namespace

std::vector<std::string> template_names() {
    std::vector<std::string> names;
    for (const GameTemplate& each : game_templates) names.emplace_back(each.name);
    return names;
}

std::vector<NewFile> files_of_template(std::string_view name) {
    const auto chosen = std::ranges::find(game_templates, name, &GameTemplate::name);
    if (chosen == game_templates.end()) {
        throw Failure(Code::usage, fmt::format("there is no template \"{}\"", name), {},
                      suggest(name, template_names()));
    }
    const std::string prefix = std::string(name) + '/';
    std::vector<NewFile> files;
    for (const EmbeddedFile& file : chosen->parent()) {
        if (!file.path.starts_with(prefix)) continue;
        const fs::path path = file.path.substr(prefix.size());
        files.push_back({path, about_file(path, file.bytes),
                         schema_line(path, file.bytes) + std::string(file.bytes)});
    }
    std::ranges::stable_sort(files, {}, [](const NewFile& file) { return find_usual(file.name); });
    return files;
}

} // namespace playproof::app

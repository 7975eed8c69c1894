#include "spreadsheet/lists/lists.hpp"

#include "base/text.hpp"
#include "base/toml.hpp"
#include "spreadsheet/lists/markdown_tables.hpp"
#include "spreadsheet/lists/records.hpp"

#include <algorithm>
#include <set>

namespace playproof::spreadsheet {
namespace {

struct TreeFormat {
    std::string_view ending;
    Datum (*read)(const SourcePtr&, ReadContext&);
    std::string_view example;
};

constexpr std::string_view yaml_example = "- { name: Fox, count: 2 }";
constexpr TreeFormat tree_formats[] = {
    {".json", read_json_tree, R"([{ "name": "Fox", "count": 2 }])"},
    {".yaml", read_yaml_tree, yaml_example},
    {".yml", read_yaml_tree, yaml_example},
    {".toml", read_toml_tree, R"([[card]] on one line, and name = "Fox" on the next)"}};

const TreeFormat* tree_format_of(const fs::path& file) {
    const auto* found =
        std::ranges::find(tree_formats, lower(file.extension().string()), &TreeFormat::ending);
    return found == std::end(tree_formats) ? nullptr : found;
}

/// One that cannot be read counts as a game, whose reader then says why.
bool is_toml_list(const fs::path& file) {
    if (lower(file.filename().string()) == "game.toml") return false;
    std::optional<Node> root;
    try {
        Diagnostics ignored;
        root = parse_toml(read_source(file), ignored);
    } catch (const Failure&) {
        return false;
    }
    static const auto not_cards = split(
        "game deck aid token board die options variants limits accept print element extends", ' ');
    const auto is_ours = [](const Node& key) { return std::ranges::count(not_cards, key.key) > 0; };
    const auto nests = [](const Node& key) { return !key.children.empty(); };
    return root && std::ranges::none_of(root->children, is_ours) &&
           std::ranges::any_of(root->children, nests);
}

/// So that `sheet` can name each.
void number_twins(std::vector<CellGrid>& grids) {
    std::set<std::string> taken;
    for (CellGrid& grid : grids) {
        const std::string name = grid.name;
        for (int serial = 2; !taken.insert(lower(grid.name)).second; ++serial)
            grid.name = name + ' ' + std::to_string(serial);
    }
}

} // namespace

bool has_list_ending(const fs::path& file) {
    const std::string ending = lower(file.extension().string());
    return tree_format_of(file) || ending == ".md" || ending == ".markdown";
}

bool is_list_file(const fs::path& file) {
    return lower(file.extension().string()) == ".toml" ? is_toml_list(file) : has_list_ending(file);
}

std::vector<CellGrid> read_lists(const SourcePtr& source, ReadContext& context) {
    const TreeFormat* format = tree_format_of(context.file);
    std::vector<CellGrid> grids =
        format ? grids_of_records(format->read(source, context), source, context)
               : read_markdown_tables(source, context);
    if (grids.empty()) {
        throw Failure(Code::not_a_table,
                      format ? "this file has no list of cards" : "this file has no table",
                      place_of_file(context.file),
                      format ? "write each card as a record, as in: " + std::string(format->example)
                             : "start one after an empty line, with | Name | Count | and then "
                               "|---|---| below it");
    }
    number_twins(grids);
    return grids;
}

} // namespace playproof::spreadsheet

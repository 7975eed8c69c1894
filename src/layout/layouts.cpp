#include "layout/layouts.hpp"

#include "layout/library.hpp"

#include <algorithm>

namespace playproof::layout {
namespace {

std::vector<std::string> built_in_names(const fs::path& folder, std::string_view extension) {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : built_in_layout_files()) {
        const fs::path path(file.path);
        if (path.parent_path() == folder && path.extension() == extension)
            names.push_back(path.stem().string());
    }
    std::ranges::sort(names);
    return names;
}

} // namespace

void check_layouts(const Game& game, Diagnostics& diagnostics) {
    Library library(game);
    std::set<const LoadedLayout*> seen;
    Diagnostics found;
    const auto check = [&](const LayoutRef& layout, const Deck& deck) {
        const LoadedLayout& loaded = library.layout(layout, deck);
        if (seen.insert(&loaded).second) found.append(loaded.mistakes);
    };
    for (const Deck& deck : game.decks) {
        for (const Card& card : deck.cards) {
            check(card.layout, deck);
            if (card.back) check(*card.back, deck);
        }
    }
    found.drop_repeats();
    diagnostics.append(found);
}

std::vector<std::string> built_in_layouts() { return built_in_names("", ".toml"); }

std::vector<std::string> built_in_icons() { return built_in_names("icons", ".svg"); }

std::vector<LayoutKey> layout_keys() {
    std::vector<LayoutKey> keys;
    for (const char* name : {"format", "extends", "style", "palette", "define", "element"}) {
        keys.push_back({"layout", name});
    }
    const auto add = [&](std::string_view table, const Key& key) {
        keys.push_back({std::string(table), std::string(key.name), key.choice_list()});
    };
    for (const Key& key : style_keys()) add("style", key);
    for (const Form* table : {&form::box, &form::size, &form::paint}) {
        for (const Key& key : table->table_keys()) add(table->table, key);
    }
    for (const ElementType* type : element_types()) {
        for (const Key* key : type->all_keys()) add(type->name, *key);
    }
    return keys;
}

} // namespace playproof::layout

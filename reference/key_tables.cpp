// Writes the manual's tables of keys from the declared ones.

#include "base/text.hpp"
#include "game/must_keys.hpp"
#include "kit/sell_sheet_keys.hpp"
#include "kit/settings.hpp"
#include "layout/file/element.hpp"
#include "load/keys.hpp"
#include "reference.hpp"
#include "sheet/label_sheet.hpp"

#include <algorithm>

namespace playproof::reference {
namespace {

using Keys = std::vector<Key>;

std::string as_code(std::string_view text) { return '`' + std::string(text) + '`'; }

/// The key's sentence, and its choices unless the sentence and the default name them all.
std::string meaning_of(const Key& key) {
    std::vector<std::string> choices;
    bool is_said = true;
    for (const std::string& word : key.choices) {
        choices.push_back(as_code(word));
        is_said &=
            key.about.find(choices.back()) != key.about.npos || key.fallback.to_text() == word;
    }
    std::string meaning(key.about);
    if (is_said) return meaning;
    const std::string last = choices.back();
    choices.pop_back();
    return meaning + " It may be " + join(choices, ", ") + " or " + last + '.';
}

std::string default_of(const Key& key) {
    if (key.needed) return "needed";
    if (!key.otherwise.empty() || key.fallback.is_nothing()) return std::string(key.otherwise);
    return key.fallback.is_whole() ? thousands(key.fallback.whole())
                                   : as_code(key.fallback.to_toml());
}

std::string key_table(const Keys& keys) {
    std::vector<std::vector<std::string>> rows{{"Key", "Meaning", "Default"}};
    bool has_defaults = false;
    for (const Key& key : keys) {
        rows.push_back({as_code(key.name), meaning_of(key), default_of(key)});
        has_defaults |= !rows.back().back().empty();
    }
    for (auto& row : rows) row.resize(has_defaults ? 3 : 2);
    return markdown_table(rows);
}

/// The keys before the one named, and those from it on.
std::pair<Keys, Keys> split_at(const KeySet& set, std::string_view name) {
    const auto middle = std::ranges::find(set.keys, name, &Key::name);
    return {{set.keys.begin(), middle}, {middle, set.keys.end()}};
}

void add_layout_tables(std::vector<Generated>& tables) {
    const auto add = [&](const std::string& name, const Keys& keys) {
        tables.push_back({"docs/layouts.md", name + " keys", key_table(keys)});
    };
    for (const KeySet* set : {&layout::layout_file_keys, &layout::box_keys, &layout::size_keys,
                              &layout::gradient_keys, &layout::style_keys}) {
        add(std::string(set->name), set->keys);
    }
    auto [plain, panel] = split_at(layout::common_keys, "shape");
    auto [common, effects] = split_at({"", plain}, "mask");
    tables.push_back({"docs/art.md", "effect keys", key_table(effects)});
    tables.push_back({"docs/art.md", "halo keys", key_table(layout::halo_keys.keys)});
    for (const layout::ElementType* type : layout::element_types()) {
        common.front().choices.emplace_back(type->name);
        // Its own keys end where the common ones start.
        Keys own = split_at(type->keys, common.front().name).first;
        if (type == &layout::shape_element()) own.insert(own.begin(), panel.begin(), panel.end());
        add(std::string(type->name), own);
    }
    add("element", common);
}

std::vector<Generated> key_tables() {
    std::vector<Generated> tables;
    const auto add = [&](const char* page, const KeySet& set) {
        tables.push_back({page, std::string(set.name) + " keys", key_table(set.keys)});
    };
    for (const KeySet* set :
         {&load::game_file_keys, &load::game_keys, &load::component_keys, &load::card_keys,
          &load::option_keys, &load::variant_keys, &load::accept_keys, &load::limit_keys}) {
        add("docs/game-file.md", *set);
    }
    for (const KeySet* set : {&must_keys, &must_field_keys, &must_odds_keys})
        add("docs/audit.md", *set);
    for (const KeySet* set : {&load::die_keys, &load::space_keys, &load::grid_keys})
        add("docs/dice-and-maps.md", *set);
    for (const KeySet* set : {&load::keyword_keys, &load::symbol_keys, &load::named_style_keys})
        add("docs/card-text.md", *set);
    add("docs/parts.md", sheet::template_keys);
    add("docs/translations.md", load::translation_keys);
    add("docs/translations.md", load::translated_game_keys);
    add_layout_tables(tables);

    return tables;
}

std::vector<Generated> print_key_tables() {
    const auto [sheets, kit] = split_at(kit::print_keys, "thickness");
    return {{"docs/printing.md", "print keys", key_table(sheets)},
            {"docs/kit.md", "print keys", key_table(kit)},
            {"docs/kit.md", "sell sheet keys", key_table(kit::sell_sheet_keys.keys)}};
}

const Generator key_table_generator(key_tables);
const Generator print_table_generator(print_key_tables);

} // namespace

} // namespace playproof::reference

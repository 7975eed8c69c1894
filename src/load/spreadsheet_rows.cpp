#include "base/files/read_file.hpp"
#include "base/text.hpp"
#include "game/built_in.hpp"
#include "game/counts.hpp"
#include "load/readers.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::load {
namespace {

bool is_meant_for_us(const Game& game, const Field& cell) {
    const std::string text = cell.text();
    if (cell.name == "lang") return std::ranges::count(game.languages, text) > 0;
    if (LayoutRef::named(text, cell.place).is_picture()) return true;
    return text.ends_with(".toml") || !built_in_layout_text(text).empty();
}

/// A table made for another tool may have a "Back" column of answers. That is the user's own
/// field, so it steps aside to another name.
void keep_as_own_field(const Game& game, spreadsheet::CardTable& table, const std::string& name,
                       Diagnostics& diagnostics) {
    std::vector<Field*> cells;
    for (spreadsheet::Row& row : table.rows) {
        const auto cell = std::ranges::find(row.fields, name, &Field::name);
        if (cell == row.fields.end()) continue;
        if (is_meant_for_us(game, *cell)) return;
        cells.push_back(&*cell);
    }
    if (cells.empty()) return;
    diagnostics.note(Code::column_renamed,
                     fmt::format(R"(the column "{}" names no {}, so it is the field "{}_text")",
                                 cells.front()->label,
                                 name == "lang" ? "language of the game" : "layout", name),
                     cells.front()->place);
    for (Field* cell : cells) cell->name += "_text";
}

spreadsheet::ReadOptions read_table_settings(KeyReader& keys) {
    const auto as_written = [&](std::string_view key) {
        const Node* node = keys.written(key);
        return node ? node->to_value() : Value();
    };
    return {.sheet = keys.text("sheet"),
            .count_column = keys.text("count_column"),
            .encoding = keys.text("encoding"),
            .delimiter = keys.text("delimiter"),
            .header = as_written("header"),
            .range = keys.text("range"),
            .columns = as_written("columns"),
            .place = keys.place_of("source")};
}

std::vector<Draft> drafts_from_table(const Game& game, spreadsheet::CardTable table,
                                     Diagnostics& diagnostics) {
    for (const char* name : {"layout", "back", "lang"}) {
        keep_as_own_field(game, table, name, diagnostics);
    }
    std::vector<Draft> drafts;
    drafts.reserve(table.rows.size());
    for (spreadsheet::Row& row : table.rows) {
        // Another column may hold the counts while one is still headed "Count".
        const auto unused = std::ranges::find(row.fields, "count", &Field::name);
        if (unused != row.fields.end()) unused->name = "count_text";
        row.fields.push_back({"count", "count", row.count, row.place});
        drafts.push_back({std::move(row.fields), row.place, true});
    }
    return drafts;
}

} // namespace

std::vector<Draft> read_source_key(Game& game, Deck& deck, KeyReader& keys,
                                   Diagnostics& diagnostics) {
    const auto source = keys.text("source");
    const spreadsheet::ReadOptions settings = read_table_settings(keys);
    const auto url = keys.text("url");
    if (!source) {
        for (const char* key : {"sheet", "count_column", "encoding", "delimiter", "header", "range",
                                "columns", "url"}) {
            if (!keys.written(key) || keys.written("source")) continue;
            diagnostics.refuse(Code::missing_key, fmt::format("\"{}\" needs a source", key),
                               keys.place_of(key),
                               "add source = \"cards.csv\", or remove this key");
        }
        return {};
    }
    const fs::path file = resolve_path(settings.place, *source);
    game.files.push_back(file);
    deck.reading = Reading{file};
    if (is_finished_source(file)) return read_finished_source(game, deck, keys, file, diagnostics);
    if (std::error_code error; url && !fs::exists(file, error)) {
        diagnostics.refuse(Code::missing_file,
                           fmt::format("\"{}\" has not been downloaded yet", file.string()),
                           settings.place, "run: playproof pull " + game.folder.string());
        return {};
    }
    auto found = spreadsheet::read_card_tables(file, settings, diagnostics);
    if (found.size() > 1) {
        std::vector<std::string> names;
        for (const spreadsheet::CardTable& table : found)
            names.push_back(Value(table.name).to_toml());
        diagnostics.refuse(Code::ambiguous_sheet,
                           fmt::format("\"{}\" has cards on {} sheets", *source, found.size()),
                           settings.place, "say which: sheet = " + listed(names));
    }
    if (found.size() != 1) return {};
    deck.reading = std::move(found.front().reading);
    return drafts_from_table(game, std::move(found.front()), diagnostics);
}

Game load_bare_table(const fs::path& file, const spreadsheet::ReadOptions& settings,
                     Diagnostics& diagnostics) {
    Game game;
    game.name = game.id = file.stem().string();
    game.folder = file.has_parent_path() ? file.parent_path() : ".";
    game.place = place_of_file(file);
    game.files.push_back(file);
    for (spreadsheet::CardTable& table :
         spreadsheet::read_card_tables(file, settings, diagnostics)) {
        const std::string base = slug(table.name).empty() ? "cards" : slug(table.name);
        Deck deck{.id = base, .name = table.name, .size = *parse_card_size("poker")};
        for (int serial = 2; game.deck(deck.id); ++serial)
            deck.id = fmt::format("{}-{}", base, serial);
        deck.place = deck.size_place = table.place;
        deck.reading = std::move(table.reading);
        const CardDefaults shared{{{"layout", "layout", "auto", table.place}}};
        auto drafts = drafts_from_table(game, std::move(table), diagnostics);
        deck.cards = make_cards(game, deck.id, std::move(drafts), shared, diagnostics);
        game.decks.push_back(std::move(deck));
    }
    find_icons_and_fonts(game);
    return game;
}

} // namespace playproof::load

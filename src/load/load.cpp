#include "load/load.hpp"

#include "base/files/read_file.hpp"
#include "base/files/typed_path.hpp"
#include "base/text.hpp"
#include "game/counts.hpp"
#include "game/select.hpp"
#include "load/readers.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::load {
namespace {

void read_rules(Game& game, KeyReader& keys, Diagnostics& diagnostics) {
    game.rules = read_source_at(game, keys, "rules", diagnostics);
    if (keys.written("rules")) keys.require("players", "players = { min = 2, max = 4 }");
    if (!game.rules) return;
    const fs::path scenarios = typed_path("scenarios.lua", game.rules->path().parent_path());
    if (std::error_code error; fs::exists(scenarios, error)) {
        game.scenarios = read_named_source(game, scenarios, {}, diagnostics);
    } else {
        game.files.push_back(scenarios);
    }
    game.modules = read_modules(game.rules, game.scenarios, game.files, diagnostics);
}

/// Returns the language codes, since translations can only be read once the cards are known.
std::vector<const Node*> read_game_table(Game& game, const Node& table, Diagnostics& diagnostics) {
    KeyReader keys(table, game_keys, "[game]", diagnostics);
    game.place = table.place;
    if (const auto name = keys.text("name"); name && !trim(*name).empty()) game.name = *name;
    if (const Node* version = keys.node("version")) {
        if (version->value.is_whole() || check_form(*version, form::text, diagnostics))
            game.version = version->value.to_text();
    }
    game.credit = keys.text("credit").value_or("");
    game.about = keys.text("about").value_or("");
    if (const Node* players = keys.written("players")) {
        game.players = read_players(*players, diagnostics).value_or(game.players);
    }
    read_rules(game, keys, diagnostics);
    game.rulebook = read_rulebook(game, keys, diagnostics);
    std::vector<const Node*> codes = keys.items("languages");
    read_languages(game, codes, diagnostics);
    if (const auto total = keys.whole("expect")) {
        game.expect = Expectation{static_cast<int>(*total), keys.place_of("expect")};
    }
    keys.check_unknown_keys();
    return codes;
}

void read_limits(Limits& limits, const Node& table, Diagnostics& diagnostics) {
    KeyReader keys(table, limit_keys, "[limits]", diagnostics);
    limits.rounds = keys.whole("rounds").value_or(limits.rounds);
    limits.decisions = keys.whole("decisions").value_or(limits.decisions);
    limits.instructions = keys.whole("instructions").value_or(limits.instructions);
    keys.check_unknown_keys();
}

Acceptance read_acceptance(const Node& table, Diagnostics& diagnostics) {
    KeyReader keys(table, accept_keys, "[[accept]]", diagnostics);
    keys.require_needed();
    const auto reason = keys.text("reason");
    if (reason && trim(*reason).empty()) {
        diagnostics.refuse(Code::bad_value, "the reason is empty", keys.place_of("reason"),
                           "say why the game is fine as it is");
    }
    Acceptance acceptance{keys.text("code").value_or(""), reason.value_or(""), {}, table.place};
    for (const char* key : {"rule", "deck", "card", "field", "counter"}) {
        Value names;
        for (const Node* name : keys.items(key)) names.push(name->value);
        if (names.is_list()) acceptance.only.push_back({key, names});
    }
    if (const Node* players = keys.written("players")) {
        Value counts = Value::List{};
        for (const Node& item : players->is_list() ? players->children : std::vector{*players}) {
            const auto range = read_players(item, diagnostics).value_or(PlayerRange());
            for (int count = range.min; count <= range.max; ++count) counts.push(count);
        }
        acceptance.only.push_back({"players", counts});
    }
    keys.check_unknown_keys();
    return acceptance;
}

std::optional<Game> load_game_file(const fs::path& file, Diagnostics& diagnostics) {
    Game game;
    game.folder = file.has_parent_path() ? file.parent_path() : ".";
    game.id = fs::absolute(file).lexically_normal().parent_path().filename().string();
    if (game.id.empty()) game.id = "game";
    game.name = game.id;
    const SourcePtr source = read_named_source(game, file, {}, diagnostics);
    const auto root = source ? parse_toml(source, diagnostics) : std::nullopt;
    if (!root) return std::nullopt;
    game.place = {source};

    KeyReader keys(*root, game_file_keys, "a game file", diagnostics);
    if (!keys.check_format()) return std::nullopt;
    std::vector<const Node*> languages;
    if (const Node* table = keys.node("game"))
        languages = read_game_table(game, *table, diagnostics);
    read_options(game, keys, diagnostics);
    game.strings = read_strings(keys, "strings");
    game.words = read_words(keys, diagnostics);
    read_vocabulary(game, keys, diagnostics);
    read_components(game, keys, diagnostics);
    note_lookalike_fields(game, diagnostics);
    read_variants(game, keys, diagnostics);
    if (const Node* table = keys.node("limits")) read_limits(game.limits, *table, diagnostics);
    for (const Node* table : keys.items("accept")) {
        game.accepted.push_back(read_acceptance(*table, diagnostics));
    }
    find_icons_and_fonts(game);
    read_icons(game, keys, diagnostics);
    if (const Node* table = keys.node("print")) game.print = *table;
    keys.check_unknown_keys();
    read_translations(game, languages, diagnostics);
    if (game.decks.empty() && !game.rules && !diagnostics.refused()) {
        diagnostics.refuse(Code::empty_game, "the game has neither components nor rules",
                           game.place,
                           "add a [[deck]], or see a whole example with: playproof new my-game");
    }
    return game;
}

void refuse_table_flags(const spreadsheet::ReadOptions& flags, const fs::path& file,
                        Diagnostics& diagnostics) {
    const bool given = flags.sheet || flags.count_column || flags.encoding || flags.delimiter ||
                       flags.range || !flags.header.is_nothing() || !flags.columns.is_nothing();
    if (!given) return;
    diagnostics.refuse(Code::usage,
                       "--sheet, --range, --header, --columns, --count-column, --encoding and "
                       "--delimiter are for a spreadsheet given as GAME",
                       place_of_file(file), "in a game file, write them as keys beside source");
}

std::optional<Game> load_as_written(const fs::path& path,
                                    const spreadsheet::ReadOptions& bare_table,
                                    const Value::Map& bare_finished, Diagnostics& diagnostics) {
    if (holds_finished_cards(path)) {
        refuse_table_flags(bare_table, path, diagnostics);
        return load_bare_finished(path, bare_finished, diagnostics);
    }
    if (!bare_finished.empty()) {
        diagnostics.refuse(Code::usage,
                           fmt::format("--{} is for a PDF or a folder of pictures given as GAME",
                                       replace_all(bare_finished.front().key, "_", "-")),
                           place_of_file(path), "in a game file, write it as a key of the deck");
    }
    std::error_code error;
    const bool is_folder = fs::is_directory(path, error);
    if (const std::string name = path.filename().string();
        name.starts_with("~$") && name.ends_with(".xlsx")) {
        diagnostics.refuse(Code::bad_workbook,
                           "this is the lock file that Excel keeps beside an open workbook",
                           place_of_file(path), fmt::format("name \"{}\" instead", name.substr(2)));
        return std::nullopt;
    }
    if (!is_folder && spreadsheet::is_table_file(path)) {
        return load_bare_table(path, bare_table, diagnostics);
    }
    const fs::path file = is_folder ? typed_path("game.toml", path) : path;
    if (is_folder && !fs::exists(file, error)) {
        diagnostics.refuse(
            Code::missing_file, fmt::format("\"{}\" has no game.toml", path.string()), {},
            fs::exists(typed_path("game.toml.txt", path), error)
                ? "it has game.toml.txt, as Notepad saves it; take .txt off that name"
                : "name a game's folder, a spreadsheet, a folder of card pictures or a PDF; or "
                  "start a "
                  "game: playproof new DIR");
        return std::nullopt;
    }
    if (lower(file.extension().string()) != ".toml" && fs::exists(file, error)) {
        diagnostics.refuse(
            Code::unreadable_file,
            fmt::format("\"{}\" is not a kind of file that holds a game", path.string()), {},
            names_a_picture(path.native())
                ? "to print finished pictures, name the folder that holds them"
                : "name a game's folder, its game.toml, a PDF of cards, or a csv, tsv, xlsx, ods, "
                  "json, yaml or md table");
        return std::nullopt;
    }
    refuse_table_flags(bare_table, file, diagnostics);
    return load_game_file(file, diagnostics);
}

bool leaves_cards_out(const Game& game) {
    return std::ranges::any_of(game.decks, [](const Deck& deck) {
        return std::ranges::count(deck.cards, 0, &Card::count) > 0 ||
               std::ranges::count(deck.spaces, 0, &Card::count) > 0;
    });
}

/// Whatever order they were found in, a file's mistakes read best from its top down.
void sort_by_line(Diagnostics& diagnostics) {
    std::map<const Source*, std::size_t> rank;
    for (const Diagnostic& each : diagnostics.all())
        rank.emplace(each.place.source.get(), rank.size());
    std::ranges::stable_sort(diagnostics.all(), {}, [&](const Diagnostic& each) {
        return std::pair(rank.at(each.place.source.get()), each.place.line);
    });
}

} // namespace

std::optional<Game> load_game(const fs::path& path, const Selection& selection,
                              Diagnostics& diagnostics, const spreadsheet::ReadOptions& bare_table,
                              const Value::Map& bare_finished) {
    Diagnostics found;
    std::optional<Game> game = load_as_written(path, bare_table, bare_finished, found);
    if (game) {
        refuse_too_many_cards(*game, found);
        // Selecting keeps a second copy of every card, which a long table can do without.
        if (!selection.variants.empty() || !selection.settings.empty() || leaves_cards_out(*game)) {
            Game holder;
            holder.place = game->place;
            holder.written = std::make_shared<const Game>(std::move(*game));
            game = select(holder, selection, found);
        }
    }
    found.drop_repeats();
    sort_by_line(found);
    diagnostics.append(found);
    return game;
}

} // namespace playproof::load

#include "app/new/from_finished.hpp"

#include "load/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace playproof::app {
namespace {

/// What was given, and what was found and is sure.
std::string finished_keys(const Deck& deck, const Value::Map& given) {
    Value keys = Value::Map{};
    for (const ReadingChoice& choice : deck.reading.value().choices) {
        if (!choice.lasting.is_nothing()) keys.set(choice.key, choice.lasting);
    }
    if (deck.shape != Shape::card) keys.set("shape", deck.shape.name());
    for (const Value::Entry& each : given) keys.set(each.key, each.value);
    std::string text;
    for (const Value::Entry& each : keys.map())
        text += fmt::format("{} = {}\n", each.key, each.value.to_toml());
    return text;
}

} // namespace

std::vector<NewFile> files_for_finished_cards(const fs::path& folder, const fs::path& source,
                                              const Request& request, Diagnostics& diagnostics) {
    const std::optional<Game> game =
        load::load_game(source, {}, diagnostics, request.table, request.finished);
    if (!game || diagnostics.refused()) return {};
    std::error_code error;
    const bool is_folder = fs::is_directory(source, error);
    fs::path named = path_from(folder, is_folder ? source / "game.toml" : source);
    const bool is_copied = leads_outside(named);
    if (is_folder) named = named.has_parent_path() ? named.parent_path() : ".";
    // A folder's name is that of its deck, and so may be that of a back.
    if (is_copied) named = is_folder ? fs::path(game->id) : source.filename();

    std::string text = game_file_heading(*game);
    for (const Deck& deck : game->decks) {
        text += fmt::format("\n[[deck]]\nid = {}\nname = {}\nsource = {}\n{}",
                            Value(deck.id).to_toml(), Value(deck.name).to_toml(),
                            Value(named.string()).to_toml(), finished_keys(deck, request.finished));
    }
    std::vector<NewFile> files{
        {"game.toml", "the game: its name, decks and sizes", std::move(text)}};
    if (!is_copied) return files;
    for (const fs::path& file : std::set(game->files.begin(), game->files.end())) {
        if (fs::is_directory(file, error)) continue;
        const char* about = files.size() > 1 ? ""
                            : is_folder ? "and the rest of your pictures: change these from now on"
                                        : "a copy of your PDF";
        files.push_back(
            {is_folder ? named / file.lexically_relative(source.lexically_normal()) : named,
             about,
             {},
             file});
    }
    return files;
}

} // namespace playproof::app

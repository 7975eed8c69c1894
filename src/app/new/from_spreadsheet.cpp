#include "app/new/from_spreadsheet.hpp"

#include "base/files/read_file.hpp"
#include "base/text.hpp"
#include "layout/layouts.hpp"
#include "load/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace playproof::app {
namespace {

/// The pictures that cells name, and the icons and fonts beside the table.
std::set<fs::path> files_used_by(const Game& game) {
    std::set<fs::path> files(game.fonts.begin(), game.fonts.end());
    for (const auto& [name, icon] : game.icons) files.insert(icon.path);
    for (const Deck& deck : game.decks) {
        for (const Card& card : deck.cards) {
            if (!card.layout.file.empty()) files.insert(card.layout.file);
            if (card.back && !card.back->file.empty()) files.insert(card.back->file);
            for (const Field& field : card.fields) {
                const fs::path typed = field.text();
                if (typed.is_absolute() || !(names_a_picture(typed.native()) ||
                                             lower(typed.extension().string()) == ".toml"))
                    continue;
                const fs::path file = resolve_path(field.place, field.text());
                if (std::error_code error; fs::is_regular_file(file, error)) files.insert(file);
            }
        }
    }
    return files;
}

/// Copies of the table and all that it uses. None if the table must stay where it is.
std::vector<NewFile> copies_for(const Game& game, const fs::path& folder, const fs::path& table) {
    if (!leads_outside(path_from(folder, table))) return {};
    std::vector<NewFile> copies{
        {table.filename(), "a copy of your spreadsheet: edit this one from now on", {}, table}};
    for (const fs::path& file : files_used_by(game)) {
        const fs::path name = path_from(game.folder, file);
        // A layout may name further files, which a copy would lose.
        if (leads_outside(name) || name.extension() == ".toml") return {};
        copies.push_back({name, {}, {}, file});
    }
    return copies;
}

/// The keys that make a deck read as the bare table did. A choice that is in doubt, or that would
/// leave out what is added later, is left to be made anew each time.
std::string source_keys(const Reading& reading) {
    std::string keys;
    for (const ReadingChoice& choice : reading.choices) {
        if (!choice.lasting.is_nothing())
            keys += fmt::format("{} = {}\n", choice.key, choice.lasting.to_toml());
    }
    return keys;
}

} // namespace

fs::path path_from(const fs::path& folder, const fs::path& file) {
    // The file itself may be a link, and keeps its own name.
    const fs::path whole = fs::absolute(file).lexically_normal();
    return (fs::weakly_canonical(whole.parent_path()) / whole.filename())
        .lexically_relative(fs::weakly_canonical(fs::absolute(folder)));
}

bool leads_outside(const fs::path& relative) {
    return relative.empty() || *relative.begin() == "..";
}

std::string game_file_heading(const Game& game) {
    return fmt::format(R"(#:schema .playproof/game.schema.json
# After each change, run `playproof build` on this folder.
format = 1

[game]
name = {}
# expect = {:<14} # the number of cards on the box, to have the counts checked
# players = "2-4"
# rulebook = "rulebook.md"
# rules = "rules.lua"     # to have it played; `playproof new` without --from writes an example
)",
                       Value(game.name).to_toml(), game.total());
}

std::vector<NewFile> files_for_spreadsheet(const fs::path& folder, const fs::path& table,
                                           const Request& request, Diagnostics& diagnostics) {
    if (!spreadsheet::is_table_file(table)) {
        throw Failure(Code::not_a_table, fmt::format("\"{}\" is not a spreadsheet", table.string()),
                      {},
                      "give --from a CSV, TSV, xlsx, ods, JSON, YAML, TOML or Markdown file, a "
                      "folder of card pictures, or a PDF");
    }
    const std::optional<Game> game =
        load::load_game(table, {}, diagnostics, request.table, request.finished);
    if (!game || diagnostics.refused()) return {};

    std::vector<NewFile> copies = copies_for(*game, folder, table);
    const fs::path source = copies.empty() ? path_from(folder, table) : table.filename();
    std::string text = game_file_heading(*game);
    std::vector<NewFile> files{{"game.toml", "the game: its name, decks and sizes"}};
    for (const Deck& deck : game->decks) {
        const std::string layout =
            game->decks.size() == 1 ? "card.toml" : fmt::format("{}-card.toml", deck.id);
        text += fmt::format(R"(
[[deck]]
id = {}
name = {}
size = "poker"            # or "bridge", "tarot", "mini-euro", "63x88mm"...
source = {}
{}layout = {}
back = "plain"
)",
                            Value(deck.id).to_toml(), Value(deck.name).to_toml(),
                            Value(source.string()).to_toml(), source_keys(deck.reading.value()),
                            Value(layout).to_toml());
        files.push_back(
            {layout, fmt::format("how the deck \"{}\" looks", deck.name),
             "#:schema .playproof/layout.schema.json\n" + layout::auto_layout_toml(deck)});
    }
    files.front().bytes = std::move(text);
    std::ranges::move(copies, std::back_inserter(files));
    return files;
}

} // namespace playproof::app

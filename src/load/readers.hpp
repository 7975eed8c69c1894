#pragma once

#include "load/card_budget.hpp"
// The parts of the loader. Each adds what it reads to the game, and refuses what it cannot.

#include "base/key_reader.hpp"
#include "game/game.hpp"
#include "load/keys.hpp"
#include "spreadsheet/card_table.hpp"

namespace playproof::load {

/// A card as written, before `each`, ids and its deck's defaults.
struct Draft {
    Fields fields; ///< the reserved ones too
    Place place;
    /// A table's ids are the user's own affair, and are made usable rather than refused.
    bool from_table = false;
    /// Holds the `layout` and any `back` of a card that was drawn elsewhere.
    std::shared_ptr<const Card> finished;
};

/// What a component's keys say about all of its cards.
struct CardDefaults {
    Fields defaults;
    std::vector<Fields> sets{{}}; ///< one for each combination of `each`
};

// cards.cpp
Fields read_fields(const Node& table, Diagnostics& diagnostics);
Draft read_draft(const Node& table, Diagnostics& diagnostics);
std::vector<Fields> read_each(const Node& table, CardBudget& budget, Diagnostics& diagnostics);
/// What `make_cards` would make of these.
CardBudget::Amount amount_of(const std::vector<Draft>& drafts, const CardDefaults& shared);
std::vector<Card> make_cards(const Game& game, const std::string& deck_id,
                             std::vector<Draft> drafts, const CardDefaults& shared,
                             Diagnostics& diagnostics);
bool check_id(const Node& id, Diagnostics& diagnostics);
void report_duplicate_id(const std::string& id, const Place& again, const Place& first,
                         Diagnostics& diagnostics);

// spreadsheet_rows.cpp
std::vector<Draft> read_source_key(Game& game, Deck& deck, KeyReader& keys,
                                   Diagnostics& diagnostics);
Game load_bare_table(const fs::path& file, const spreadsheet::ReadOptions& settings,
                     Diagnostics& diagnostics);

// finished_cards.cpp
/// Whether a `source` is a PDF or a folder.
bool is_finished_source(const fs::path& path);
/// Also gives the deck the size that was found, unless it states one.
std::vector<Draft> read_finished_source(Game& game, Deck& deck, KeyReader& keys,
                                        const fs::path& source, Diagnostics& diagnostics);
/// Applies a component's keys to the pictures and PDFs that its cards name as layouts.
void settle_finished_faces(Game& game, Deck& deck, KeyReader& keys, Diagnostics& diagnostics);
std::optional<Game> load_bare_finished(const fs::path& source, const Value::Map& flags,
                                       Diagnostics& diagnostics);

// components.cpp
void read_components(Game& game, KeyReader& root, Diagnostics& diagnostics);

// outline.cpp
/// For a `shape` that is refused: what to write, if it is an outline or another word for a shape.
std::optional<std::string> hint_for_shape(const std::string& typed);
/// Sets the shape, and the size unless both of its sides were given.
void read_outline(Game& game, Deck& deck, KeyReader& keys, Diagnostics& diagnostics);

// making.cpp
void read_making(Game& game, Deck& deck, KeyReader& keys, Diagnostics& diagnostics);

// dice.cpp
void read_die(const Game& game, Deck& die, KeyReader& keys, const CardDefaults& shared,
              CardBudget& budget, Diagnostics& diagnostics);

// spaces.cpp
void read_spaces(Game& game, Deck& board, KeyReader& keys, CardBudget& budget,
                 Diagnostics& diagnostics);
/// Refuses more than a board may have.
bool allows_spaces(const Deck& board, std::int64_t count, const Place& place,
                   Diagnostics& diagnostics);

// grid.cpp
void read_grid(Deck& board, const Node& table, CardBudget& budget, Diagnostics& diagnostics);

// lookalike_fields.cpp
void note_lookalike_fields(const Game& game, Diagnostics& diagnostics);

// options.cpp
std::optional<PlayerRange> read_players(const Node& node, Diagnostics& diagnostics);
void read_options(Game& game, KeyReader& root, Diagnostics& diagnostics);
void read_variants(Game& game, KeyReader& root, Diagnostics& diagnostics);

// translations.cpp
void read_languages(Game& game, const std::vector<const Node*>& codes, Diagnostics& diagnostics);
void read_translations(Game& game, const std::vector<const Node*>& codes, Diagnostics& diagnostics);
Fields read_strings(KeyReader& keys, std::string_view key);
Phrases read_words(KeyReader& keys, Diagnostics& diagnostics);

// vocabulary.cpp
void read_vocabulary(Game& game, KeyReader& root, Diagnostics& diagnostics);
void read_translated_keywords(const Game& game, Translation& translation, KeyReader& root,
                              Diagnostics& diagnostics);

// rulebook.cpp
std::optional<Rulebook> read_rulebook(Game& game, KeyReader& keys, Diagnostics& diagnostics);

// assets.cpp
/// Null if the file cannot be read. `if_missing` replaces the usual hint for one that is not there.
SourcePtr read_named_source(Game& game, const fs::path& path, const Place& named_at,
                            Diagnostics& diagnostics, std::string_view if_missing = {});
/// The text file that a key names; null if the key is absent too.
SourcePtr read_source_at(Game& game, KeyReader& keys, std::string_view key,
                         Diagnostics& diagnostics);
void find_icons_and_fonts(Game& game);
void read_icons(Game& game, KeyReader& root, Diagnostics& diagnostics);

} // namespace playproof::load

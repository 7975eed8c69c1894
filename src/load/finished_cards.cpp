#include "base/files/read_file.hpp"
#include "base/files/typed_path.hpp"
#include "base/text.hpp"
#include "finished/finished.hpp"
#include "load/load.hpp"
#include "load/readers.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::load {
namespace {

std::vector<Draft> drafts_of_found(const finished::FoundDeck& found) {
    std::vector<Draft> drafts;
    for (const finished::FoundCard& card : found.cards) {
        const Place& place = card.front.place;
        Draft draft{{{"name", "name", card.name, place}},
                    place,
                    true,
                    std::make_shared<const Card>(Card{.layout = card.front, .back = card.back})};
        if (card.count != 1) draft.fields.push_back({"count", "count", card.count, place});
        drafts.push_back(std::move(draft));
    }
    return drafts;
}

/// A component's own `layout` shows the picture where it likes, and its `back` is for all.
void apply_own_layouts(Draft& draft, const Game& game, KeyReader& keys) {
    Card faces = *draft.finished;
    if (keys.written("back")) faces.back.reset();
    if (const Node* layout = keys.written("layout"); layout && layout->value.is_text()) {
        draft.fields.push_back({"picture", "picture",
                                faces.layout.file.lexically_proximate(game.folder).string(),
                                layout->place});
        LayoutRef own = LayoutRef::named(layout->value.text(), layout->place);
        if (!own.is_picture()) own.finished = faces.layout.finished;
        faces.layout = std::move(own);
    }
    draft.finished = std::make_shared<const Card>(std::move(faces));
}

Reading reading_of_found(const finished::FoundDeck& found, const fs::path& source,
                         bool is_one_of_several) {
    Reading reading{source, found.choices};
    std::erase_if(reading.choices, [](const ReadingChoice& choice) { return choice.key.empty(); });
    if (is_one_of_several) reading.choices.push_back({"source_deck", found.name, "", found.name});
    return reading;
}

Node finished_keys_of(KeyReader& keys) {
    Node table;
    for (const char* key : {"source_bleed", "make_bleed", "source_deck", "source_grid",
                            "source_gap", "source_corner", "source_backs", "source_pages"}) {
        if (const Node* node = keys.node(key)) table.children.push_back(*node);
    }
    return table;
}

void refuse_keys(KeyReader& keys, std::initializer_list<const char*> names, std::string_view kind,
                 Diagnostics& diagnostics) {
    for (const char* key : names) {
        if (!keys.written(key)) continue;
        diagnostics.refuse(Code::unused_setting,
                           fmt::format("\"{}\" is for a source that is {}", key, kind),
                           keys.place_of(key), "remove this key");
    }
}

bool has_finished_source(KeyReader& keys) {
    const Node* source = keys.written("source");
    return source && source->value.is_text() &&
           is_finished_source(resolve_path(source->place, source->value.text()));
}

} // namespace

bool is_finished_source(const fs::path& path) {
    std::error_code error;
    return finished::names_a_pdf(path) || fs::is_directory(path, error);
}

bool holds_finished_cards(const fs::path& path) {
    std::error_code error;
    if (!fs::is_directory(path, error)) return finished::names_a_pdf(path);
    return !fs::exists(fs::symlink_status(typed_path("game.toml", path), error)) &&
           finished::holds_card_pictures(path);
}

std::vector<Draft> read_finished_source(Game& game, Deck& deck, KeyReader& keys,
                                        const fs::path& source, Diagnostics& diagnostics) {
    refuse_keys(
        keys,
        {"sheet", "count_column", "encoding", "delimiter", "header", "range", "columns", "url"},
        "a spreadsheet", diagnostics);
    try {
        finished::Settings settings =
            finished::read_settings(finished_keys_of(keys), keys.place_of("source"), false);
        settings.component = deck.id;
        if (keys.written("size")) settings.size = deck.size;
        const finished::Found all = finished::find_cards(source, settings, diagnostics);
        const finished::FoundDeck& found = all.decks.front();
        game.files.insert(game.files.end(), all.files.begin(), all.files.end());
        deck.size = found.size;
        if (!keys.written("shape") && found.shape != Shape::card) deck.shape = found.shape;
        deck.reading = reading_of_found(found, source, all.names.size() > 1);
        if (!settings.size || !(settings.bleed || settings.backs))
            finished::note_found(found, source, settings, diagnostics);
        std::vector<Draft> drafts = drafts_of_found(found);
        for (Draft& draft : drafts) apply_own_layouts(draft, game, keys);
        return drafts;
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic());
        return {};
    }
}

void settle_finished_faces(Game& game, Deck& deck, KeyReader& keys, Diagnostics& diagnostics) {
    if (!has_finished_source(keys)) {
        refuse_keys(keys,
                    {"source_deck", "source_grid", "source_gap", "source_corner", "source_backs",
                     "source_pages"},
                    "a PDF or a folder of pictures", diagnostics);
    }
    try {
        const finished::Settings settings =
            finished::read_settings(finished_keys_of(keys), deck.place, false);
        std::map<fs::path, std::shared_ptr<const FinishedFace>> known;
        const auto settle = [&](LayoutRef& layout) {
            if (layout.finished || layout.file.empty() || !layout.is_picture()) return;
            const auto [entry, is_new] = known.try_emplace(layout.file);
            if (is_new && finished::names_a_pdf(layout.file)) game.files.push_back(layout.file);
            if (is_new) entry->second = finished::face_named(layout, deck.size, settings);
            layout.finished = entry->second;
        };
        for (Card& card : deck.cards) {
            settle(card.layout);
            if (card.back) settle(*card.back);
        }
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic());
    }
}

std::optional<Game> load_bare_finished(const fs::path& source, const Value::Map& flags,
                                       Diagnostics& diagnostics) {
    std::error_code error;
    const bool is_folder = fs::is_directory(source, error);
    Game game;
    game.name = game.id = is_folder ? finished::name_of_folder(source) : source.stem().string();
    game.folder = is_folder ? source : source.has_parent_path() ? source.parent_path() : ".";
    game.place = place_of_file(source);
    game.files.push_back(source);
    Node table;
    for (const Value::Entry& flag : flags)
        table.children.push_back({.value = flag.value, .key = flag.key});
    try {
        const finished::Settings settings = finished::read_settings(table, {}, true);
        const finished::Found all = finished::find_cards(source, settings, diagnostics);
        game.files.insert(game.files.end(), all.files.begin(), all.files.end());
        for (const finished::FoundDeck& found : all.decks) {
            const std::string base = slug(found.name).empty() ? "cards" : slug(found.name);
            Deck deck{.id = base, .name = found.name, .size = found.size, .shape = found.shape};
            for (int serial = 2; game.deck(deck.id); ++serial)
                deck.id = fmt::format("{}-{}", base, serial);
            deck.place = deck.size_place = game.place;
            deck.reading = reading_of_found(found, source, all.names.size() > 1);
            deck.cards = make_cards(game, deck.id, drafts_of_found(found), {}, diagnostics);
            finished::note_found(found, source, settings, diagnostics);
            game.decks.push_back(std::move(deck));
        }
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic());
        return std::nullopt;
    }
    return game;
}

} // namespace playproof::load

#include "base/json.hpp"
#include "base/text.hpp"
#include "exports/atlas.hpp"

#include <fmt/core.h>

namespace playproof::exports {
namespace {

/// A poker card, which has a scale of one, is about three of the table's units tall.
constexpr Length table_unit = 3.5_in / 3;

std::string percent_encoded(std::string_view path) {
    std::string encoded;
    for (const char c : path) {
        const bool plain = is_name_char(c) || c == '/' || c == '-' || c == '.';
        encoded +=
            plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return encoded;
}

/// Builds a saved object, setting its parts out in a row.
class SavedObject {
public:
    explicit SavedObject(ExportRun& run) : run_(run) {}

    void add_deck(const kit::PrintList& entries) {
        const Deck& deck = *entries.front().deck;
        const Value place = next_place(deck.size, deck.size.height / 3.5_in, true);
        Value grids;
        Value ids;
        Value cards;
        for (const Atlas& atlas : write_atlases(run_, entries)) {
            const std::string key = std::to_string(++grid_count_);
            const Value grid = Value::Map{{"FaceURL", url_of(atlas.fronts)},
                                          {"BackURL", url_of(atlas.backs)},
                                          {"NumWidth", atlas.columns},
                                          {"NumHeight", atlas.rows},
                                          {"BackIsHidden", true},
                                          {"UniqueBack", atlas.backs_are_a_grid}};
            grids.set(key, grid);
            for (std::size_t index = 0; index < atlas.entries.size(); ++index) {
                Value card = object("Card", atlas.entries[index].card->title(), place);
                card.set("CardID", 100 * grid_count_ + index)
                    .set("CustomDeck", Value::Map{{key, grid}});
                for (int copy = 0; copy < atlas.entries[index].count; ++copy) {
                    ids.push(card["CardID"]);
                    cards.push(card);
                }
            }
        }
        // The game has no such thing as a deck of one.
        if (cards.list().size() == 1) {
            objects_.push(cards[0]);
            return;
        }
        Value pile = object("DeckCustom", run_.kit.deck_name(deck), place);
        objects_.push(
            pile.set("DeckIDs", ids).set("CustomDeck", grids).set("ContainedObjects", cards));
    }

    void add_tiles(const kit::PrintList& entries) {
        const Deck& deck = *entries.front().deck;
        const Value place = next_place(deck.size, deck.size.height / table_unit / 2, false);
        const int type = deck.shape == Shape::hex ? 1 : deck.shape == Shape::round ? 2 : 0;
        const Value form =
            Value::Map{{"Type", type}, {"Thickness", 0.1}, {"Stackable", false}, {"Stretch", true}};
        const auto files = write_tiles(run_, entries, false);
        Value tiles;
        for (std::size_t index = 0; index < entries.size(); ++index) {
            Value tile = object("Custom_Tile", entries[index].card->title(), place);
            tile.set("CustomImage", Value::Map{{"ImageURL", url_of(files[index].first)},
                                               {"ImageSecondaryURL", url_of(files[index].second)},
                                               {"CustomTile", form}});
            for (int copy = 0; copy < entries[index].count; ++copy) tiles.push(tile);
        }
        if (tiles.list().size() == 1) {
            objects_.push(tiles[0]);
            return;
        }
        Value bag_place = place;
        Value bag =
            object("Bag", run_.kit.deck_name(deck), bag_place.set("scaleX", 1).set("scaleZ", 1));
        objects_.push(bag.set("ContainedObjects", tiles));
    }

    std::string json() const {
        return to_json(Value::Map{{"SaveName", run_.kit.title()}, {"ObjectStates", objects_}});
    }

private:
    static Value object(const char* kind, const std::string& name, const Value& place) {
        // Names are read as BBCode, which has no way to escape a bracket.
        const std::string text = replace_all(replace_all(name, "[", "［"), "]", "］");
        const Value white = Value::Map{{"r", 1}, {"g", 1}, {"b", 1}};
        return Value::Map{
            {"Name", kind}, {"Nickname", text}, {"Transform", place}, {"ColorDiffuse", white}};
    }

    Value next_place(Size size, double scale, bool face_down) {
        const double room = std::max(size.width / table_unit, 2.5) + 0.5;
        row_end_ += room;
        return Value::Map{{"posX", row_end_ - room / 2},
                          {"posY", 1},
                          {"posZ", 0},
                          {"rotX", 0},
                          {"rotY", 180},
                          {"rotZ", face_down ? 180 : 0},
                          {"scaleX", scale},
                          {"scaleY", 1},
                          {"scaleZ", scale}};
    }

    std::string url_of(const std::string& file) const {
        const std::string& base = run_.options.base_url;
        if (base.empty())
            return "file://" +
                   fs::absolute(run_.output.folder() / file).lexically_normal().string();
        return base + (base.ends_with('/') ? "" : "/") + percent_encoded(file);
    }

    ExportRun& run_;
    Value objects_ = Value::List{};
    std::size_t grid_count_ = 0;
    double row_end_ = 0;
};

void write_tts(ExportRun& run) {
    SavedObject saved(run);
    for (const kit::PrintList& entries : run.by_deck()) {
        if (entries.front().part == kit::ComponentPart::cards) {
            saved.add_deck(entries);
        } else {
            saved.add_tiles(entries);
        }
    }
    run.output.add("saved-object.json", saved.json());
}

} // namespace

ExportTarget tts_target() {
    return {.name = "tts",
            .about = "sheets and a saved object for Tabletop Simulator",
            .write = write_tts,
            .flags = {"dpi", "base-url"},
            .takes_stickers = false,
            .bleed = {},
            .next_step =
                "Copy saved-object.json to Tabletop Simulator's Saves/Saved Objects folder."};
}

} // namespace playproof::exports

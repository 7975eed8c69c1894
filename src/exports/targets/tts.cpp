#include "base/fingerprint.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "exports/extras.hpp"
#include "exports/virtual/atlas.hpp"
#include "exports/virtual/card_words.hpp"
#include "exports/virtual/die_texture.hpp"

#include <fmt/core.h>

#include <set>

namespace playproof::exports {
namespace {

/// A poker card, which has a scale of one, is about three of the table's units tall.
constexpr Length table_unit = 3.5_in / 3;
/// Past this many units a row would leave the table.
constexpr double longest_row = 36;
constexpr double die_texture_pixels = 2048;

std::string percent_encoded(std::string_view path) {
    std::string encoded;
    for (const char c : path) {
        const bool plain = is_name_char(c) || c == '/' || c == '-' || c == '.';
        encoded +=
            plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return encoded;
}

/// Words are read as BBCode, which has no way to escape a bracket.
std::string without_bbcode(const std::string& text) {
    return replace_all(replace_all(text, "[", "［"), "]", "］");
}

/// The game's number for a card of that shape, if it has one.
std::optional<int> card_type(const kit::PrintEntry& entry) {
    const Deck& deck = *entry.deck;
    if (deck.is_standee()) return std::nullopt;
    if (entry.part == kit::ComponentPart::cards) return 0;
    if (deck.kind != ComponentKind::deck) return std::nullopt;
    if (deck.shape == Shape::hex) return 3;
    if (deck.shape == Shape::round) return 4;
    return std::nullopt;
}

/// Builds a saved object, setting its parts out in rows.
class SavedObject {
public:
    explicit SavedObject(ExportRun& run) : run_(run) {}

    void add(const kit::PrintList& entries) {
        const Deck& deck = *entries.front().deck;
        if (const auto type = card_type(entries.front())) return add_deck(entries, *type);
        if (deck.kind == ComponentKind::die && add_dice(entries)) return;
        add_pieces(entries);
    }

    void add_rulebook(const std::string& file) {
        Value book = object("Custom_PDF", run_.kit.title(), next_place({5_in, 7_in}, 1.5, false));
        book.set("CustomPDF", Value::Map{{"PDFUrl", url_of(file)},
                                         {"PDFPassword", ""},
                                         {"PDFPage", 0},
                                         {"PDFPageOffset", 0}});
        objects_.push(with_guid(book, file));
    }

    std::string json() const {
        return to_json(Value::Map{{"SaveName", run_.kit.title()}, {"ObjectStates", objects_}});
    }

private:
    void add_deck(const kit::PrintList& entries, int type) {
        const Deck& deck = *entries.front().deck;
        const Size size = deck.shape == Shape::hex ? standing(deck.size).turned() : deck.size;
        const Value place = next_place(size, size.height / 3.5_in, true);
        Value grids;
        Value ids;
        Value::List cards;
        for (const Atlas& atlas : write_atlases(run_, entries)) {
            const std::string key = std::to_string(++grid_count_);
            const Value grid = Value::Map{{"FaceURL", url_of(atlas.fronts)},
                                          {"BackURL", url_of(atlas.backs)},
                                          {"NumWidth", atlas.columns},
                                          {"NumHeight", atlas.rows},
                                          {"BackIsHidden", true},
                                          {"UniqueBack", atlas.backs_are_a_grid},
                                          {"Type", type}};
            grids.set(key, grid);
            for (std::size_t index = 0; index < atlas.entries.size(); ++index) {
                Value card = described("Card", atlas.entries[index], place);
                card.set("Hands", true)
                    .set("HideWhenFaceDown", true)
                    .set("CardID", 100 * grid_count_ + index)
                    .set("CustomDeck", Value::Map{{key, grid}});
                add_copies(cards, card, atlas.entries[index]);
            }
        }
        // The game has no such thing as a deck of one.
        if (cards.size() == 1) {
            objects_.push(cards.front());
            return;
        }
        for (const Value& card : cards) ids.push(card["CardID"]);
        Value pile = object("DeckCustom", run_.kit.deck_name(deck), place);
        pile.set("HideWhenFaceDown", true).set("DeckIDs", ids).set("CustomDeck", grids);
        objects_.push(with_guid(pile, deck.id).set("ContainedObjects", std::move(cards)));
    }

    /// Tiles, standees, pieces of any outline, and the sides of a die that the game cannot roll.
    void add_pieces(kit::PrintList entries) {
        const Deck& deck = *entries.front().deck;
        if (deck.kind == ComponentKind::die) {
            run_.remarks.push_back(fmt::format("The game has no die of {} sides, so \"{}\" is a "
                                               "bag of them: shuffle it, draw one and put it back.",
                                               deck.total(), deck.id));
            for (kit::PrintEntry& side : entries) side.count /= deck.pieces();
        }
        const bool is_cut_out = deck.is_standee() || deck.shape == Shape::custom;
        const Value place = next_place(deck.size, deck.size.height / table_unit / 2, false);
        const auto files = write_tiles(run_, entries, is_cut_out);
        Value::List pieces;
        for (std::size_t index = 0; index < entries.size(); ++index)
            add_copies(pieces, piece(entries[index], files[index], place), entries[index]);
        add_together(deck, std::move(pieces), place);
    }

    Value piece(const kit::PrintEntry& entry, const std::pair<std::string, std::string>& files,
                Value place) const {
        const Deck& deck = *entry.deck;
        Value image = Value::Map{{"ImageURL", url_of(files.first)},
                                 {"ImageSecondaryURL", url_of(files.second)}};
        if (deck.is_standee()) {
            place.set("scaleY", place["scaleX"]);
            return described("Figurine_Custom", entry, place).set("CustomImage", image);
        }
        if (deck.shape != Shape::custom) {
            const int type = deck.shape == Shape::hex ? 1 : deck.shape == Shape::round ? 2 : 0;
            image.set("CustomTile", Value::Map{{"Type", type},
                                               {"Thickness", 0.1},
                                               {"Stackable", false},
                                               {"Stretch", true}});
            return described("Custom_Tile", entry, place).set("CustomImage", image);
        }
        // A token shows one picture on both sides, so the back is its second state.
        const auto token = [&](const std::string& file) {
            const Value form =
                Value::Map{{"Thickness", 0.1}, {"MergeDistancePixels", 5}, {"Stackable", false}};
            return described("Custom_Token", entry, place)
                .set("CustomImage", Value::Map{{"ImageURL", url_of(file)}, {"CustomToken", form}});
        };
        Value front = token(files.first);
        if (entry.back) front.set("States", Value::Map{{"2", token(files.second)}});
        return front;
    }

    /// False if the game has no such solid.
    bool add_dice(const kit::PrintList& entries) {
        const Deck& die = *entries.front().deck;
        const std::optional<DieTexture> texture = die_texture(run_.kit, entries);
        if (!texture) return false;
        const std::string file = file_stem(die.id) + "/die.png";
        render::Painter painter;
        run_.output.add(file,
                        render::png_of(painter, *texture->picture,
                                       {die_texture_pixels / texture->picture->size.width.in()}));
        for (const kit::PrintEntry& entry : entries) run_.output.list(entry, {{"front", file}});
        const Value place = next_place(die.size, 1, false);
        Value one = object("Custom_Dice", run_.kit.deck_name(die), place);
        one.set("CustomImage", Value::Map{{"ImageURL", url_of(file)},
                                          {"CustomDice", Value::Map{{"Type", texture->type}}}})
            .set("RotationValues", texture->rotation_values);
        Value::List dice;
        for (int copy = 0; copy < die.pieces(); ++copy)
            dice.push_back(with_guid(one, die.id + '/'));
        add_together(die, std::move(dice), place);
        return true;
    }

    /// In a bag, unless there is only one.
    void add_together(const Deck& deck, Value::List pieces, Value place) {
        if (pieces.size() == 1) {
            objects_.push(pieces.front());
            return;
        }
        const Value bag =
            object("Bag", run_.kit.deck_name(deck), place.set("scaleX", 1).set("scaleZ", 1));
        objects_.push(with_guid(bag, deck.id).set("ContainedObjects", std::move(pieces)));
    }

    void add_copies(Value::List& all, const Value& one, const kit::PrintEntry& entry) {
        const std::string name = entry.deck->id + '/' + entry.card->id;
        for (int copy = 0; copy < entry.count; ++copy) all.push_back(with_guid(one, name));
    }

    /// It follows from the name and the copy's number, so scripts survive the next export.
    Value with_guid(Value object, const std::string& name) {
        Fingerprint hash = Fingerprint().add(name).add(copies_[name]++);
        while (!guids_.insert(hash.hex().substr(10)).second) hash.add("again");
        object.set("GUID", hash.hex().substr(10));
        if (const Value* states = object.find("States"))
            object.set("States", Value::Map{{"2", with_guid((*states)["2"], name + "/back")}});
        return object;
    }

    static Value object(const char* kind, const std::string& name, const Value& place) {
        const Value white = Value::Map{{"r", 1}, {"g", 1}, {"b", 1}};
        return Value::Map{{"Name", kind},
                          {"Nickname", without_bbcode(name)},
                          {"Transform", place},
                          {"ColorDiffuse", white}};
    }

    Value described(const char* kind, const kit::PrintEntry& entry, const Value& place) const {
        // A board's words would cover the table whenever the pointer is on it.
        const bool is_board = entry.deck->kind == ComponentKind::board;
        return object(kind, card_title(run_.kit, entry), place)
            .set("Description", is_board ? "" : without_bbcode(card_text(run_.kit, entry)));
    }

    Value next_place(Size size, double scale, bool face_down) {
        const double across = std::max(size.width / table_unit, 2.5) + 0.5;
        const double down = std::max(size.height / table_unit, 2.5) + 0.5;
        if (row_end_ > 0 && row_end_ + across > longest_row) {
            row_end_ = 0;
            row_top_ -= std::exchange(row_depth_, 0);
        }
        row_end_ += across;
        row_depth_ = std::max(row_depth_, down);
        return Value::Map{{"posX", row_end_ - across / 2},
                          {"posY", 1},
                          {"posZ", row_top_ - down / 2},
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
    double row_end_ = 0, row_top_ = 0, row_depth_ = 0;
    std::map<std::string, std::uint64_t> copies_;
    std::set<std::string> guids_;
};

void write_tts(ExportRun& run) {
    SavedObject saved(run);
    for (const kit::PrintList& entries : run.by_deck()) saved.add(entries);
    if (const auto file = write_rulebook_pdf(run)) saved.add_rulebook(*file);
    run.output.add("saved-object.json", saved.json());
}

} // namespace

ExportTarget tts_target() {
    return {.name = "tts",
            .about = "sheets and a saved object for Tabletop Simulator",
            .write = write_tts,
            .flags = {"dpi", "base-url"},
            .dice = DiceAs::whole,
            .bleed = {},
            .next_step =
                "Copy saved-object.json to Tabletop Simulator's Saves/Saved Objects folder."};
}

} // namespace playproof::exports

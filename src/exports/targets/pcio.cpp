#include "base/json.hpp"
#include "base/text.hpp"
#include "exports/extras.hpp"
#include "exports/virtual/card_words.hpp"
#include "exports/virtual/room_plan.hpp"
#include "exports/virtual/zip.hpp"
#include "pdf/image_data.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::exports {
namespace {

constexpr const char* room_file = "room.pcio";
/// Enough for a card that is enlarged under the pointer.
constexpr double room_dpi = 200;
constexpr double longest_room_picture = 2400;
/// VirtualTabletop drops a picture of this size or more.
constexpr std::size_t too_heavy = std::size_t{2} << 20U;
constexpr std::size_t most_token_piles = 8;
constexpr std::size_t longest_spinner_word = 3;

/// One thing on the table.
struct Station {
    enum class Kind : std::uint8_t { face_down, face_up, discards, board, spinner };

    Kind kind = Kind::face_down;
    std::string label;
    kit::PrintList entries;
};

bool is_spun(const kit::Kit& kit, const kit::PrintList& sides) {
    return std::ranges::all_of(sides, [&](const kit::PrintEntry& side) {
        return side.card->field("value") &&
               display_width(side_name(kit, side)) <= longest_spinner_word;
    });
}

/// With `roomy`, a deck has a pile for discards, and each of a few designs of token has its own.
void add_stations(std::vector<Station>& all, const kit::Kit& kit, kit::PrintList entries,
                  bool roomy) {
    using enum Station::Kind;
    const Deck& deck = *entries.front().deck;
    const std::string name = kit.deck_name(deck);
    if (deck.kind == ComponentKind::die) {
        for (kit::PrintEntry& side : entries) side.count /= deck.pieces();
        all.insert(all.end(), static_cast<std::size_t>(deck.pieces()),
                   {is_spun(kit, entries) ? spinner : face_down, name, entries});
    } else if (deck.kind == ComponentKind::board && kit::copies_in(entries) == 1 &&
               !entries.front().back) {
        all.push_back({board, name, entries});
    } else if (deck.kind == ComponentKind::deck && !deck.is_standee()) {
        all.push_back({face_down, name, entries});
        if (roomy && entries.front().part == kit::ComponentPart::cards &&
            kit::copies_in(entries) > 1)
            all.push_back({discards, kit.say("Discards"), entries});
    } else if (roomy && entries.size() > 1 && entries.size() <= most_token_piles &&
               deck.kind != ComponentKind::aid) {
        for (const kit::PrintEntry& entry : entries)
            all.push_back({face_up, card_title(kit, entry), {entry}});
    } else {
        all.push_back({face_up, name, entries});
    }
}

/// Its file's ending, and its bytes.
std::pair<const char*, std::string> room_picture(render::Painter& painter, const face::Face& face) {
    const bool cut_out = !face.shape.is_rectangular();
    double dpi =
        std::min(room_dpi, longest_room_picture / std::max(face.size.width, face.size.height).in());
    for (;; dpi *= 0.7) {
        render::Surface image = render::rasterise(painter, face, {dpi, {}, cut_out});
        std::string bytes = cut_out ? render::encode_png(image.get(), dpi)
                                    : pdf::encoded(std::move(image), pdf::JpegSettings{88}).colour;
        if (bytes.size() < too_heavy) return {cut_out ? "png" : "jpg", std::move(bytes)};
    }
}

/// A room's widgets and pictures, in the oldest form of the format, which later readers convert.
class Room {
public:
    explicit Room(ExportRun& run) : run_(run) {}

    void write() {
        const auto [stations, boxes] = planned();
        draw_pictures(stations);
        add_widget("hand", "hand", room_hand);
        for (std::size_t index = 0; index < stations.size(); ++index)
            add(stations[index], fmt::format("place-{}", index + 1), boxes[index]);
        for (const kit::PrintEntry& entry : run_.entries) {
            run_.output.list(entry, {{"file", room_file},
                                     {"front", picture_of(entry.front)},
                                     {"back", picture_of(back_of(entry))}});
        }
        files_["widgets.json"] = to_json(widgets_, JsonStyle::compact);
        run_.output.add(room_file, zipped(files_));
    }

private:
    std::pair<std::vector<Station>, std::vector<RoomBox>> planned() const {
        for (const bool roomy : {true, false}) {
            std::vector<Station> stations;
            for (const kit::PrintList& entries : run_.by_deck())
                add_stations(stations, run_.kit, entries, roomy);
            std::vector<RoomThing> things;
            for (const Station& station : stations) {
                const bool spins = station.kind == Station::Kind::spinner;
                things.push_back({spins ? Size{2_in, 2_in} : station.entries.front().deck->size,
                                  station.kind == Station::Kind::board});
            }
            if (auto boxes = plan_room(things)) return {std::move(stations), std::move(*boxes)};
        }
        throw Failure(Code::too_large, "the game's components do not fit on a room's table",
                      run_.kit.game.place, "choose some of them with --deck");
    }

    /// A deck must not be told from behind. The rest are the same on both sides, so that shuffling
    /// a die's sides rolls it.
    static face::FacePtr back_of(const kit::PrintEntry& entry) {
        const bool is_hidden = entry.deck->kind == ComponentKind::deck && !entry.deck->is_standee();
        return entry.back || is_hidden ? side_of(entry, layout::Side::back) : entry.front;
    }

    void draw_pictures(const std::vector<Station>& stations) {
        std::vector<face::FacePtr> faces;
        for (const Station& station : stations) {
            if (station.kind == Station::Kind::spinner) continue;
            for (const kit::PrintEntry& entry : station.entries) {
                for (const face::FacePtr& face : {entry.front, back_of(entry)}) {
                    if (names_.try_emplace(face::fingerprint(*face)).second) faces.push_back(face);
                }
            }
        }
        std::vector<std::pair<const char*, std::string>> drawn(faces.size());
        run_.paint_each(faces.size(), [&](std::size_t index, render::Painter& painter) {
            drawn[index] = room_picture(painter, *faces[index]);
        });
        for (std::size_t index = 0; index < faces.size(); ++index) {
            const std::uint64_t look = face::fingerprint(*faces[index]);
            names_[look] = fmt::format("userassets/{:016x}.{}", look, drawn[index].first);
            files_[names_[look]] = std::move(drawn[index].second);
        }
    }

    /// Its name in the room's file. Nothing for the side of a spinner.
    Value picture_of(const face::FacePtr& face) const {
        const auto found = names_.find(face::fingerprint(*face));
        return found == names_.end() ? Value() : found->second;
    }

    std::string address_of(const face::FacePtr& face) const {
        return "package://" + picture_of(face).text();
    }

    /// The reference lasts until the next is added.
    Value& add_widget(const std::string& id, const char* type, int x, int y) {
        return widgets_.emplace_back(
            Value::Map{{"id", id}, {"type", type}, {"x", x}, {"y", y}, {"z", widgets_.size() + 1}});
    }

    Value& add_widget(const std::string& id, const char* type, const RoomBox& box) {
        return add_widget(id, type, box.x, box.y).set("width", box.width).set("height", box.height);
    }

    void add(const Station& station, const std::string& id, const RoomBox& box) {
        using enum Station::Kind;
        if (station.kind == board) {
            add_widget(id, "board", box)
                .set("boardImage", address_of(station.entries.front().front));
            return;
        }
        if (station.kind == spinner) return add_spinner(station, id, box);
        const RoomBox pile = pile_round(box);
        const bool shuffles = station.kind == face_down && kit::copies_in(station.entries) > 1;
        Value& widget = add_widget(id, "cardPile", pile);
        widget.set("label", station.label).set("hasShuffleButton", shuffles);
        // A pile that knows what it holds can keep that in its middle.
        if (station.entries.front().part != kit::ComponentPart::cards)
            widget.set("allowedDecks", Value::List{id + "-deck"});
        if (station.kind != discards) fill_pile(station, id, box);
    }

    void add_spinner(const Station& station, const std::string& id, const RoomBox& box) {
        Value::List options;
        for (const kit::PrintEntry& side : station.entries)
            options.insert(options.end(), static_cast<std::size_t>(side.count),
                           side_name(run_.kit, side));
        add_widget(id, "spinner", box).set("value", options.front()).set("options", options);
        add_widget(id + "-name", "labelText", {box.x, box.y - 24, box.width, 20})
            .set("labelContent", station.label)
            .set("textSize", 16)
            .set("textAlign", "center");
    }

    void fill_pile(const Station& station, const std::string& pile, const RoomBox& box) {
        const Deck& deck = *station.entries.front().deck;
        // A card has a white rectangle beneath its picture, and a piece has nothing.
        const bool are_cards = deck.shape.is_rectangular();
        const auto side = [&](const char* picture) {
            const Value image = Value::Map{{"type", "image"},
                                           {"x", 0},
                                           {"y", 0},
                                           {"w", box.width},
                                           {"h", box.height},
                                           {"color", are_cards ? "white" : "transparent"},
                                           {"valueType", "dynamic"},
                                           {"value", picture}};
            return Value::Map{
                {"includeBorder", are_cards},
                {"includeRadius", station.entries.front().part == kit::ComponentPart::cards},
                {"objects", Value::List{image}}};
        };
        Value::Map types;
        for (const kit::PrintEntry& entry : station.entries) {
            types.push_back({fmt::format("type-{}", types.size() + 1),
                             Value::Map{{"label", card_title(run_.kit, entry)},
                                        {"image", address_of(entry.front)},
                                        {"back", address_of(back_of(entry))}}});
        }
        const std::string id = pile + "-deck";
        Value& widget = add_widget(id, "cardDeck", box.x, box.y);
        widget.set("parent", pile).set("collectionName", station.label);
        widget.set("cardWidth", box.width).set("cardHeight", box.height);
        widget.set("enlarge", deck.kind == ComponentKind::deck || deck.kind == ComponentKind::aid);
        widget.set("faceTemplate", side("image")).set("backTemplate", side("back"));
        widget.set("cardTypes", types);
        if (!are_cards) widget.set("collectionType", "pieces");
        // The last is lowest, so that the first is on top.
        for (std::size_t index = types.size(); index-- > 0;) {
            for (int copy = 0; copy < station.entries[index].count; ++copy) {
                add_widget(fmt::format("{}-{}-{}", pile, index + 1, copy + 1),
                           are_cards ? "card" : "piece", box.x, box.y)
                    .set("deck", id)
                    .set("cardType", types[index].key)
                    .set("parent", pile)
                    .set("faceup", station.kind == Station::Kind::face_up);
            }
        }
    }

    ExportRun& run_;
    Value::List widgets_;
    std::map<std::uint64_t, std::string> names_; ///< of pictures, by their faces' fingerprints
    std::map<std::string, std::string> files_;
};

void write_pcio(ExportRun& run) {
    Room(run).write();
    if (const auto file = write_rulebook_pdf(run))
        run.remarks.push_back(
            fmt::format("A room holds no rulebook, so send the players {}.", *file));
}

} // namespace

ExportTarget pcio_target() {
    return {.name = "pcio",
            .about = "a room for playingcards.io and VirtualTabletop",
            .write = write_pcio,
            .dice = DiceAs::whole,
            .bleed = {},
            .next_step = "Import room.pcio into a new room on either site."};
}

} // namespace playproof::exports

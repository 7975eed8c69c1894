#include "base/text.hpp"
#include "game/counts.hpp"
#include "load/readers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace playproof::load {
namespace {

/// "3", "minus-1" or "skull".
std::string id_of_plain_face(const Value& value) {
    const bool is_negative = value.is_number() && value.number() < 0;
    const std::string id = slug(value.to_text());
    return is_negative ? "minus-" + id : trim(value.to_text()).empty() ? "blank" : id;
}

/// Equal plain faces become one face that several sides show.
std::vector<Draft> read_faces(const Node& faces, Diagnostics& diagnostics) {
    std::vector<Draft> drafts;
    std::map<std::string, std::size_t> plain;
    for (const Node& face : faces.children) {
        if (face.is_table()) {
            drafts.push_back(read_draft(face, diagnostics));
        } else if (!face.value.is_number() && !face.value.is_text()) {
            diagnostics.refuse(
                Code::wrong_type, fmt::format("a face cannot be {}", face.value.kind_name()),
                face.place, R"(write a number, a word, or fields: { name = "Hit", hits = 2 })");
        } else if (const auto [first, is_new] = plain.emplace(face.value.to_toml(), drafts.size());
                   is_new) {
            drafts.push_back({{{"count", "count", 1, face.place},
                               {"value", "value", face.value, face.place},
                               {"id", "id", id_of_plain_face(face.value), face.place}},
                              face.place,
                              true});
        } else {
            Value& count = drafts[first->second].fields.front().value;
            count = count.whole() + 1;
        }
    }
    return drafts;
}

void read_net(Dice& dice, const Node& net, Diagnostics& diagnostics) {
    if (net.value == false) {
        dice.net.reset();
        return;
    }
    dice.net_place = net.place;
    if (net.value == true) return;
    const auto edge = net.value.is_text() ? parse_length(net.value.text()) : std::nullopt;
    if (edge && *edge >= 10_mm && *edge <= 200_mm) {
        dice.net = edge;
        return;
    }
    diagnostics.refuse(
        Code::bad_value, fmt::format("\"net\" cannot be {}", net.to_value().to_toml()), net.place,
        R"(give the length of an edge, from "10mm" to "200mm", or false for no net)");
}

/// Large enough to fold and glue, and small enough for A4 and Letter.
Length usual_edge(int sides) { return sides == 4 ? 35_mm : sides == 12 ? 18_mm : 25_mm; }

} // namespace

void read_die(const Game& game, Deck& die, KeyReader& keys, const CardDefaults& shared,
              CardBudget& budget, Diagnostics& diagnostics) {
    die.dice.count = static_cast<int>(keys.whole("count").value_or(1));
    die.dice.stickers = keys.flag("stickers").value_or(true);
    const Node* faces = keys.written("faces");
    if (faces && !faces->is_list()) {
        diagnostics.refuse(Code::wrong_type, "\"faces\" should be a list", faces->place,
                           "write each side's face: faces = [1, 2, 3, 4, 5, 6]");
    } else if (faces && faces->holds_at_most(most_sides, "face", diagnostics)) {
        std::vector<Draft> drafts = read_faces(*faces, diagnostics);
        std::vector<bool> is_plain;
        for (const Draft& draft : drafts) is_plain.push_back(draft.from_table);
        if (!budget.take(amount_of(drafts, shared), die.place, diagnostics)) return;
        const bool are_all_read = std::ranges::none_of(faces->children, [](const Node& face) {
            return face.is_list() || face.value.is_flag();
        });
        die.cards = make_cards(game, die.id, std::move(drafts), shared, diagnostics);
        for (std::size_t at = 0; at < die.cards.size(); ++at) {
            if (!is_plain[at]) continue;
            std::erase_if(die.cards[at].fields, [](auto& field) { return field.name == "id"; });
        }
        if (are_all_read && !faces->is_partial) check_sides(die, faces->place, diagnostics);
    }
    die.dice.net = usual_edge(die.total());
    if (const Node* net = keys.written("net")) read_net(die.dice, *net, diagnostics);
}

} // namespace playproof::load

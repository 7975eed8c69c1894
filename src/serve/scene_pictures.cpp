#include "serve/scene_pictures.hpp"

#include "play/card_words.hpp"

#include <algorithm>

namespace playproof::serve {

const Value& ScenePictures::picture(const Deck& deck, const Card& card, layout::Side side) {
    const auto [known, added] = pictures_.try_emplace({&card, side});
    if (added) known->second = preview_.picture(deck, card, side, names_.phrases().language());
    return known->second;
}

Value ScenePictures::front(table::FaceId face) {
    const table::CardFace& design = names_.catalogue().faces[table::index(face)];
    return picture(*design.deck, *design.card, layout::Side::front);
}

const Value& ScenePictures::back(table::FaceId face) {
    const auto [known, added] = backs_.try_emplace(face);
    if (!added) return known->second;
    const std::vector<table::CardFace>& faces = names_.catalogue().faces;
    const table::CardFace& design = faces[table::index(face)];
    const Value& own = picture(*design.deck, *design.card, layout::Side::back);
    const auto shares_it = [&](const table::CardFace& other) {
        return &other != &design && picture(*other.deck, *other.card, layout::Side::back) == own;
    };
    if (std::ranges::any_of(faces, shares_it)) known->second = own;
    return known->second;
}

Value ScenePictures::token(const Deck& token) {
    return token.cards.empty() ? Value() : picture(token, token.cards.front(), layout::Side::front);
}

Value ScenePictures::die_face(const table::DieFace& face) {
    const table::Catalogue& catalogue = names_.catalogue();
    const Deck& die = *catalogue.game->deck(catalogue.dice[face.die].id);
    return Value::Map{{"label", names_.die_face(face)},
                      {"picture", picture(die, *face.card, layout::Side::front)}};
}

const Value& ScenePictures::card(table::FaceId face) {
    constexpr std::size_t most_numbers = 8;
    const auto [known, added] = cards_.try_emplace(face);
    if (!added) return known->second;
    const Card& design = *names_.catalogue().faces[table::index(face)].card;
    return known->second = Value::Map{{"title", names_.card(face)},
                                      {"picture", front(face)},
                                      {"numbers", play::numbers_line(names_, design, most_numbers)},
                                      {"design", table::index(face)}};
}

Value seat_number(std::optional<table::Seat> seat) {
    return seat ? table::index(*seat) + 1 : Value();
}

Value spot_entry(table::Spot spot) {
    return spot.width > 0 ? Value::List{spot.x, spot.y, spot.width, spot.height} : Value();
}

} // namespace playproof::serve

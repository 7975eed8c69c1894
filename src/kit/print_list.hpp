#pragma once

#include "kit/kit.hpp"

#include <array>

namespace playproof::kit {

/// The part of the kit that a component is printed in.
enum class ComponentPart : std::uint8_t { cards, aids, tokens, boards, stickers, nets };
inline constexpr std::array all_component_parts{ComponentPart::cards,    ComponentPart::aids,
                                                ComponentPart::tokens,   ComponentPart::boards,
                                                ComponentPart::stickers, ComponentPart::nets};

/// Identical copies of one card, token, board, aid or sticker; or of a die's net, whose `card` is
/// then the die's first face and whose `front` is not of the deck's size.
struct PrintEntry {
    const Deck* deck = nullptr;
    const Card* card = nullptr;
    std::string language;
    ComponentPart part = ComponentPart::cards;
    int count = 1;
    face::FacePtr front, back; ///< `back` may be null
};

using PrintList = std::vector<PrintEntry>;

/// Which cards to print. They must pass each test that is given.
struct Choice {
    std::vector<std::string> decks;
    std::vector<std::string> cards; ///< "deck/card", or a card's id in any deck
    std::string condition;          ///< a Lua expression over a card's fields

    bool is_everything() const { return decks.empty() && cards.empty() && condition.empty(); }
    bool has_deck(const std::string& id) const;
};

/// Whether `name` is its id, or "deck/id". An id from before `each` names every set.
bool is_named(const Deck& deck, const Card& card, const std::string& name);

/// In the game's order. Refuses an unknown name or a choice of nothing, and throws a Failure for a
/// broken condition.
std::vector<const Card*> chosen_cards(const Kit& kit, const Choice& choice);

/// Makes the faces of those cards. An aid is there in each language, and a die's net if all its
/// faces are among them.
PrintList make_print_list(const Kit& kit, const std::vector<const Card*>& cards);

/// Of one deck, or of all.
int copies_in(const PrintList& entries, const Deck* deck = nullptr);

/// Names, for each deck, the fields that a built-in layout left off its cards. With a layout of
/// one's own that is taken to be meant.
void note_unprinted_fields(const Kit& kit, const PrintList& entries);

} // namespace playproof::kit

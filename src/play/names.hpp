#pragma once

#include "game/phrasebook.hpp"
#include "play/things.hpp"

namespace playproof::play {

/// Who sits in a seat.
struct Sitter {
    std::string name;   ///< empty if none was given
    std::string player; ///< "human" or a bot's name; empty in a replay
};

/// What players call the things of one game, in one language. No name is an id.
class Names {
public:
    Names(const table::Catalogue& catalogue, std::string_view language,
          std::vector<Sitter> sitters);

    const table::Catalogue& catalogue() const { return catalogue_; }
    const Phrasebook& phrases() const { return phrases_; }
    const std::vector<Sitter>& sitters() const { return sitters_; }
    std::string say(std::string_view phrase, Phrasebook::Blanks blanks = {}) const {
        return phrases_.say(phrase, blanks);
    }

    std::string player(table::Seat seat) const;
    std::string players(table::Seats seats) const;
    /// With whatever tells it from other designs of that title: "Queen (spades)".
    const std::string& card(table::FaceId face) const;
    /// "Penny ×3, Manor and 2 cards", of which the last were not seen.
    std::string cards(const std::vector<std::optional<table::FaceId>>& faces) const;
    std::string component(const Deck& deck) const;
    std::string die_face(const table::DieFace& face) const;
    /// A heading: "hand", or the name of a space or a pile.
    std::string zone(table::ZoneId zone) const;
    /// In a sentence: "Ana's hand", "the supply", "North Cape", or the card that it lies on.
    std::string place(const Whereabouts& where) const;
    std::string thing(const Thing& thing) const;
    std::string option(const Things& option) const;
    std::string square(Square square) const;
    std::string rule(std::string_view id) const;
    /// A name that the rules gave: "hit points", for `hit_points`.
    std::string word(std::string_view name) const;
    /// A prompt, a reason or a line that the rules wrote, in which "seat 2" becomes a name.
    std::string text(std::string_view written) const;
    /// With the values that the language's translation gives.
    Fields fields(const Deck& deck, const Card& card) const;

private:
    std::string title(const Deck& deck, const Card& card) const;
    std::string field_text(const table::CardFace& face, std::string_view name) const;
    std::string qualifier(const table::CardFace& face) const;
    std::string with_players(std::string_view written) const;
    std::string filling(std::string_view written) const;

    const table::Catalogue& catalogue_;
    Phrasebook phrases_;
    const Translation* translation_;
    std::vector<Sitter> sitters_;
    mutable std::map<table::FaceId, std::string> cards_;
};

/// "{attacker} {target}", for an option whose parts all have names, none of them a square's.
/// Else empty.
std::string blanks_of(const Things& option);
/// The phrase, with each such blank filled by the part of that name, and `{who}` by `who`.
std::string fill_with(const Names& names, std::string_view phrase, const Things& option,
                      std::string_view who = {});
/// At most two decimals, and no exponent for any score that a game reaches.
std::string number_text(double number);

} // namespace playproof::play

#pragma once

#include "table/match_state.hpp"

namespace playproof::bots {

/// A rule that one player is held to, to measure what a card is worth.
struct Restriction {
    enum class Kind : std::uint8_t {
        bar,  ///< never takes the card while there is anything else
        take, ///< takes it at the first chance
        forgo ///< at that same chance, takes nothing
    };

    Kind kind = Kind::bar;
    std::string deck, design;
    /// Where the card is taken: the question, as `hash_of_wording` gives it, and the name of the
    /// zone that it lies in. With 0, every choice of the card counts.
    table::Hash question = 0;
    std::string zone;
};

/// Holds one seat to its restrictions, game after game.
class Restraint {
public:
    Restraint(const table::MatchState& match, std::vector<Restriction> restrictions);

    void begin();
    /// Of those options of the pending decision, keeps the ones that are allowed: at least one.
    void allow(std::vector<std::uint32_t>& options);

private:
    struct Held {
        Restriction rule;
        std::vector<bool> faces; ///< by FaceId
        bool is_spent = false;
    };

    bool takes(const Held& held, std::size_t option, bool is_asked) const;

    const table::MatchState& match_;
    std::vector<Held> held_;
};

/// The id that the copies of a card, and the sets that `each` makes of it, have in common.
const std::string& design_id(const Card& card);

} // namespace playproof::bots

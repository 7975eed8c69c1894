#pragma once

#include "table/decision.hpp"
#include "table/hash.hpp"
#include "table/table.hpp"

#include <array>

namespace playproof::table {

/// A choice, roll or pick, as far as one seat saw it.
struct Deed {
    static constexpr std::uint32_t none = UINT32_MAX;

    Hash what = 0;              ///< the question, and the words and numbers of the answer
    std::uint32_t face = none;  ///< of the card that was chosen
    std::uint32_t zone = none;  ///< likewise, a declared zone or a space
    float amount = 0;           ///< the number that was rolled or chosen
    std::optional<Seat> by;     ///< who chose, or last chose before the roll
    std::optional<Seat> target; ///< the player who was chosen
};

/// The deeds of one kind, added up. Their cards are not told apart.
struct DeedTally {
    Deed deed; ///< with the sum of their amounts
    float count = 0;
};

/// What one seat has seen done.
struct Recollection {
    static constexpr std::size_t most_recent = 3, most_of_turn = 8, most_of_game = 48;

    std::array<Deed, most_recent> recent; ///< the latest first; `what` is 0 for none
    std::optional<Seat> on_turn;          ///< the last that it saw choose
    /// Its own choices and all rolls, since the round began, another seat chose, or it changed its
    /// answer.
    std::vector<DeedTally> of_turn;
    float rolled_in_turn = 0, rolled_since_choice = 0; ///< sums, whoever is on turn
    Hash last_question = 0, last_answer = 0;           ///< of its own
    /// Only where the rules declare no counters, and so keep their numbers in variables.
    std::vector<DeedTally> of_game;
};

/// What attentive players remember, though it no longer shows on the table. Each part follows
/// from what its seat saw, and from nothing else. It is kept only for bots that ask for it.
class Memory {
public:
    /// For a new game.
    void begin(const Catalogue& catalogue);
    bool is_kept() const { return !seats_.empty(); }

    void see_move(const Catalogue& catalogue, const Table& table, CardId card, ZoneId from,
                  Seats saw_it_leave, Seats seeing);
    void see_shuffle(const Zone& zone);
    void see_round();
    void see_tokens(std::uint32_t token);
    void see_choice(const Catalogue& catalogue, const Table& table, const Decision& decision,
                    std::size_t option);
    /// All have made their simultaneous choices.
    void see_reveal();
    /// `kind` tells one sort of die from another.
    void see_roll(Hash kind, std::int64_t number, Seats seen_by);
    void see_pick(const Catalogue& catalogue, const Table& table, std::span<const OptionPart> pick,
                  Seats seen_by);

    const Recollection& of(Seat viewer) const { return seats_[index(viewer)]; }
    /// By FaceId: the cards that the viewer saw go out of sight among the owner's, and not come
    /// back. Empty if there are none.
    std::span<const std::int32_t> out_of_sight(Seat viewer, Seat owner) const;
    /// Of a card that lies open in a shared zone: whose piece it seems to be.
    std::optional<Seat> player_of(CardId card) const { return players_of_[index(card)]; }
    /// The one seat after whose choices that kind of token is put down, if there is just one.
    std::optional<Seat> player_of_token(std::uint32_t token) const;
    /// The first to have chosen in the open, and alone.
    std::optional<Seat> opener() const { return opener_; }

private:
    /// A deed, and what is left of it for those who cannot see its cards.
    struct Sighting {
        Deed whole, glimpse;
        Seats seeing_cards = Seats::everyone();
    };

    static Sighting sighting_of(const Catalogue& catalogue, const Table& table, Hash question,
                                std::span<const OptionPart> option);
    void note(const Sighting& sighting, Seats viewers, std::optional<Seat> chooser);
    void count_unseen(Seats viewers, Seat owner, FaceId face, std::int32_t change);

    std::vector<Recollection> seats_;
    std::size_t faces_ = 0;
    bool tallies_the_game_ = false;
    /// By viewer, owner and face, with the sum over all faces after each such run.
    std::vector<std::int32_t> unseen_;
    std::vector<std::optional<Seat>> players_of_; ///< by CardId
    std::vector<Seats> token_players_;
    std::vector<std::pair<Seat, Sighting>> unrevealed_;
    std::optional<Seat> opener_, last_chooser_; ///< of choices that everyone saw made
};

} // namespace playproof::table

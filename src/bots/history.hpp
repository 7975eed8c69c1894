#pragma once

#include "bots/observation.hpp"

#include <array>

namespace playproof::bots {

constexpr std::uint32_t no_step = UINT32_MAX;

/// A draw, roll, pick or decision of the real game.
struct Step {
    /// An imagined game's steps are matched with the real ones of the same track, in order. What
    /// the seat never learnt of has tracks of its own, since there may be more or fewer of those.
    enum Track : std::uint8_t {
        card,
        open_chance,
        hidden_chance,
        open_choice,
        secret_choice,
        tracks
    };

    Track track = card;
    Hash seen_before = 0;     ///< for the open tracks
    std::optional<Hash> hash; ///< of the option that was taken, as far as the seat has learnt it
    std::optional<std::uint32_t> outcome; ///< if the seat knows it exactly
    std::uint32_t shuffle = 0;            ///< of a `card`: which one it was drawn from
    bool is_hidden = false;               ///< the seat cannot be sure how it went; not for a `card`
};

/// Something that happened to a card, for working out which hidden steps gave the cards that the
/// seat saw later.
struct CardEvent {
    enum class Kind : std::uint8_t { drawn, moved, shuffled };

    Kind kind = Kind::moved;
    table::CardId card{};
    bool seen = false;
    std::uint32_t step = no_step; ///< the draw, or the hidden choice that seems to have moved it
    std::uint32_t shuffle = 0;
    /// Of `moved`: the cards that the seat could take it for. Of `shuffled`: those that went in.
    std::vector<table::CardId> cards;
    /// Of a hidden choice: the cards that stayed behind.
    std::vector<table::CardId> left;
    /// Of `shuffled`, for each card: the shuffle in which the seat last lost sight of it, or 0.
    std::vector<std::uint32_t> lost_in;
};

/// How long a history was at one of its seat's decisions.
struct HistoryMark {
    std::uint32_t steps = 0, card_events = 0, shuffles = 0;
};

/// A real game so far, sorted into what one seat knows and what it does not.
class History : table::Listener, table::Chance, rules::Policy {
public:
    History(rules::Match& match, table::Seat seat)
        : match_(match), seat_(seat), observation_(seat) {}

    /// Plays the real game again up to the end of its tape, from where the last call left off if
    /// it can. Only inside a `Lookahead`. Returns how many decisions that took.
    std::size_t catch_up(const table::Tape& tape);
    void forget();

    const std::vector<Step>& steps() const { return steps_; }
    const std::vector<std::uint32_t>& track(Step::Track which) const { return tracks_[which]; }
    const std::vector<CardEvent>& card_events() const { return card_events_; }
    std::uint32_t shuffles() const { return shuffles_; }
    /// One for each decision that it has caught up with since it last began afresh.
    const std::vector<HistoryMark>& marks() const { return marks_; }
    /// At the pending decision.
    Hash seen_now() const { return seen_now_; }
    /// The shuffle in which the seat last lost sight of the card; 0 if it has seen it since.
    std::uint32_t lost_in(table::CardId card) const { return lost_in_[table::index(card)]; }

private:
    void on(const table::Event& event, const table::MatchState& match) override;
    std::uint32_t draw(const table::Draw& draw) override;
    std::size_t choose(const table::MatchState& match) override;

    Step& add_step(Step::Track track);
    void note_option(const table::Options& options, std::size_t taken, bool continues);
    void note_card_event(const table::Event& event, table::ZoneId from);
    void note_shuffle(const table::Zone& zone);

    rules::Match& match_;
    table::Seat seat_;
    Observation observation_;
    table::Tape tape_;
    rules::Snapshot reached_;
    bool has_begun_ = false;
    Hash seen_now_ = 0;

    std::vector<HistoryMark> marks_;
    std::vector<Step> steps_;
    std::array<std::vector<std::uint32_t>, Step::tracks> tracks_;
    std::vector<CardEvent> card_events_;
    std::uint32_t shuffles_ = 0;
    std::vector<std::uint32_t> lost_in_, shuffled_in_;
    /// Hidden choices of cards whose zone no card has left since.
    std::vector<std::pair<table::ZoneId, std::uint32_t>> unspent_;
    std::vector<std::pair<std::uint32_t, Hash>> unrevealed_;
    Hash last_question_ = 0;
};

} // namespace playproof::bots

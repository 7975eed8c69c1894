#pragma once

#include "base/random.hpp"
#include "bots/constraints.hpp"

namespace playproof::bots {

/// How one step that the seat did not see is supposed to have gone.
struct Guess {
    std::optional<table::CardId> card; ///< of a draw
    std::uint32_t number = 0;          ///< picks among whatever else is possible
    bool is_loose = false;             ///< a choice's constraint is set aside
};

/// An imagined game at one of its seat's earlier decisions, from which a replay can go on.
struct Checkpoint {
    std::size_t mark = 0; ///< in `History::marks`
    rules::Snapshot world;
    std::optional<Observation> observation;
    std::array<std::size_t, Step::tracks> taken{};
    std::vector<table::CardId> stand_ins;
};

/// Plays the game again, with guesses for what one seat did not see, for as long as the seat sees
/// what it really saw.
class GuessedReplay : table::Listener, table::Chance, rules::Policy {
public:
    GuessedReplay(rules::Match& match, table::Seat seat, const History& history,
                  const Constraints& constraints)
        : match_(match), seat_(seat), history_(history), constraints_(constraints),
          observation_(seat) {}

    /// True if it reaches the real game's pending decision, where the match then is. `guesses` has
    /// one for each step, and gets the cards that were drawn. It begins at `from`, or at the start
    /// if that is null, and fills in each of `stops` as it passes that one's mark.
    bool run(const Checkpoint* from, std::span<Checkpoint> stops, std::vector<Guess>& guesses,
             Random& random);

    /// The decisions that the last run made.
    std::int64_t length() const { return length_; }
    /// The real step that the last run failed at.
    std::uint32_t reached() const { return reached_; }
    /// Hidden cards that were on offer when it failed, in place of the right one.
    const std::vector<table::CardId>& suspects() const { return suspects_; }

private:
    void on(const table::Event& event, const table::MatchState& match) override;
    std::uint32_t draw(const table::Draw& draw) override;
    std::size_t choose(const table::MatchState& match) override;

    void save(Checkpoint& checkpoint) const;
    /// The next real step of that track; `no_step` past its end.
    std::uint32_t peek(Step::Track track) const;
    std::uint32_t take(Step::Track track);
    /// Checks what the seat has seen before an open step.
    bool arrives_at(std::uint32_t step, Hash seen);
    std::uint32_t draw_card(std::span<const table::CardId> cards);
    std::optional<table::CardId> required_at(std::uint32_t step) const;
    /// Where each design is offered once, the copy on offer takes the part of the one required.
    void accept_a_copy(std::uint32_t step, const table::Options& options);
    std::uint32_t take_option(std::uint32_t step, const table::Options& options);

    rules::Match& match_;
    table::Seat seat_;
    const History& history_;
    const Constraints& constraints_;
    Observation observation_;
    std::vector<Guess>* guesses_ = nullptr;
    Random* random_ = nullptr;
    std::array<std::size_t, Step::tracks> taken_{};
    std::vector<std::uint32_t> kept_for_;  ///< by card: the shuffle whose constraints need it
    std::vector<table::CardId> stand_ins_; ///< by real card: the copy that plays its part
    std::vector<bool> shuffle_is_met_;
    std::vector<std::uint32_t> fitting_;
    std::vector<table::CardId> suspects_;
    std::span<Checkpoint> stops_; ///< those still ahead
    std::int64_t length_ = 0;
    std::uint32_t reached_ = 0;
    bool failed_ = false, arrived_ = false;
};

} // namespace playproof::bots

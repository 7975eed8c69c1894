#pragma once

#include "table/event.hpp"

// Plays a game's Lua rules on the table. Other stages use a `Match`, the scenarios and the facts of
// a script. What a script can call is in calls/, a file for each part of the manual, and binding/
// carries values between those calls and Lua.

namespace playproof::rules {

using namespace table;

class Engine;

/// A game at a decision or at its end. Only the match that saved it can restore it.
class Snapshot {
public:
    Snapshot();
    Snapshot(Snapshot&&) noexcept;
    Snapshot& operator=(Snapshot&&) noexcept;
    ~Snapshot();

private:
    friend class Engine;
    struct Contents;
    std::unique_ptr<Contents> contents_;
};

/// Answers decisions without the rules being suspended, which is much the fastest way to play.
class Policy {
public:
    static constexpr std::size_t pause = SIZE_MAX;

    virtual ~Policy() = default;
    /// An option of `match.decision()`, or `pause` to leave it pending. It is called from inside
    /// the rules, so it may only read the match.
    virtual std::size_t choose(const MatchState& match) = 0;

    /// By seat, or empty. Where `choose` would take any option by `below` of such a stream, and a
    /// lone one without it, the match may do that itself and spare writing the decision out.
    std::span<Random* const> random_seats;
};

/// Plays one game after another, for one player count. Give each thread its own.
/// Nothing that a script does makes these throw: it becomes a `Fault`.
class Match : public MatchState {
public:
    /// Runs the script's top level. `game` has rules, and must outlive the match.
    Match(const Game& game, int players);
    Match(Match&&) noexcept;
    Match& operator=(Match&&) noexcept;
    ~Match();

    /// A fault of syntax or of the top level, or null. With one, every game stops at once with it.
    /// Several cells may name no effect: then this is the first of `faults`.
    const Fault* load_fault() const;

    /// Begins a new game, and plays to the first decision that `policy` does not answer.
    void start(std::uint64_t seed, Policy* policy = nullptr);
    /// Answers the pending decision, and plays on likewise. Throws std::out_of_range if there is
    /// no such option or no decision.
    void choose(std::size_t option, Policy* policy = nullptr);

    /// Where the pending decision is asked.
    Place place() const;
    /// Of a game that stopped as `endless`: its instructions, draws and options, as a number of
    /// ordinary decisions. It depends on the machine only for a game that took over a second.
    std::int64_t work() const;

    /// Whether the rules call `game:running_score`.
    bool has_running_score() const;
    /// By seat, higher being better, without changing the game. False if there is none or it
    /// fails. Not from inside a `Policy`, `Chance` or `Listener`.
    bool running_scores(std::vector<double>& scores);
    /// Why the running score fails in this position, if it does.
    std::optional<Fault> running_score_fault();

    /// Reuses the snapshot's memory. Listeners, the chance source and line counts are no part of
    /// it.
    void save(Snapshot& snapshot) const;
    void restore(const Snapshot& snapshot);
    /// Gives the rest of this game other luck.
    void reseed(std::uint64_t seed);

    // Each of these holds for all later games, and what it is given must outlive that.

    /// Null goes back to the seed.
    void set_chance(Chance* chance);
    void add_listener(Listener& listener);
    void remove_listener(Listener& listener);
    /// From the next `start`, adds to `counts[line]` each time a line of the `RuleFiles` runs,
    /// which makes play several times slower. Sizes it, and adds the top level's lines now. Null
    /// stops.
    void count_lines(std::vector<std::int64_t>* counts);
    /// From the next `start`, keeps the seats' `Memory`, which makes play a little slower.
    void remember();

    /// As the top level left it.
    const Table& table_at_start() const;

    /// Spares the copy that `running_scores` makes, and so spoils the game: only for inside a
    /// `Lookahead`, or once it is over. Returns what went wrong, if anything.
    std::optional<Fault> running_scores_in_place(std::vector<double>& scores);

private:
    friend class Lookahead;

    explicit Match(std::unique_ptr<Engine> engine);
    std::optional<Fault> score_aside(std::vector<double>& scores);

    std::unique_ptr<Engine> engine_;
    Snapshot before_scoring_;
};

/// While one lives, the match may be played, restarted and restored freely, unheard by its
/// listeners, chance source and line counts. Then it is put back as it was.
class Lookahead {
public:
    /// `room` is overwritten with the real game.
    Lookahead(Match& match, Snapshot& room);
    Lookahead(const Lookahead&) = delete;
    Lookahead& operator=(const Lookahead&) = delete;
    ~Lookahead();

private:
    friend class Match;

    Engine& engine_;
    Snapshot& real_;
    Observers observers_;
    std::vector<std::int64_t>* line_counts_;
    bool was_imagined_;
};

} // namespace playproof::rules

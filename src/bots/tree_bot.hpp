#pragma once

#include "bots/lookahead_bot.hpp"

#include <unordered_map>

namespace playproof::bots {

/// Information-set Monte Carlo tree search. Each seat has a tree of its own, keyed by the choices
/// that it has learnt of, so that nobody answers a secret or simultaneous choice as if seeing it.
class TreeBot : public LookaheadBot, protected rules::Policy {
protected:
    struct Edge {
        double total = 0;
        std::uint32_t visits = 0;
        std::uint32_t offers = 0; ///< how often it could have been taken
        std::uint64_t last_offer = 0;

        double mean() const { return visits == 0 ? 0 : total / visits; }
    };

    /// Unless its iterations were asked for, it stops after imagining `step_budget` decisions.
    TreeBot(const BotSpec& spec, rules::Match& played, table::Seat own, std::int64_t step_budget);

    /// Calls `iterate` while there is budget, and returns the position of the best of `roots`.
    virtual std::size_t search(Worlds worlds);
    /// At a decision in the tree: the options to consider, which begin as all that are allowed.
    virtual void look_at(std::vector<std::uint32_t>& /*options*/) {}
    /// Of the one at that position among them. The highest is tried.
    virtual double promise(const Edge& edge, std::size_t position) = 0;
    /// Past the tree: an option, or `pause` to have the game judged.
    virtual std::size_t play_on() = 0;
    /// By seat, once an iteration is over.
    virtual const std::vector<double>& judge() = 0;

    /// Plays one imagined game. It begins with that one of `roots`, or else the most promising.
    void iterate(const rules::Snapshot& world, std::uint64_t luck,
                 std::optional<std::size_t> root = std::nullopt);
    /// Whether less than that share of the decision's budget is spent.
    bool has_budget(double share = 1) const;

    const table::Decision& decision;
    const table::Result& result;
    Milestone start;                                  ///< of the real decision
    std::vector<std::uint32_t> root_options;          ///< that are worth searching
    std::vector<Edge*> roots;                         ///< of those
    std::vector<std::pair<Edge*, table::Seat>> taken; ///< in the iteration under way
    /// An option is played on from this many times, before the tree grows past it.
    std::uint32_t visits_to_grow = 1;

private:
    std::size_t weigh(const std::vector<std::size_t>& options, Worlds worlds) final;
    std::size_t choose(const table::MatchState& imagined) final;

    std::vector<std::size_t> sure_wins(const std::vector<std::size_t>& options, Worlds worlds);
    Hash hash_at(std::size_t option) const;
    Hash key_of(Hash hash) const;
    std::size_t descend(std::optional<std::size_t> root = std::nullopt);
    void take(Edge& edge);
    std::size_t select();

    int iterations_;
    std::int64_t step_budget_, horizon_;
    std::unordered_map<Hash, Edge> edges_;
    std::uint64_t offer_ = 0;
    std::vector<std::uint32_t> options_;
    std::int64_t iterated_ = 0, steps_ = 0; ///< for this decision

    // Of the iteration under way.
    std::vector<Hash> paths_; ///< by seat
    Hash unrevealed_ = 0;
    table::Seat last_seat_{};
    bool is_in_tree_ = true;
};

} // namespace playproof::bots

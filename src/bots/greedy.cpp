#include "bots/lookahead_bot.hpp"

#include <algorithm>

namespace playproof::bots {
namespace {

/// Each try costs time in proportion to the options, so of a longer list it tries these, by lot.
constexpr std::size_t most_tried = 100;
constexpr int longest_move = 12;
constexpr std::int64_t longest_playout = 2'000;
/// A longer playout is paid for by thinking at fewer decisions, or the cost of a game would grow
/// with the square of its length.
constexpr double playout_for_each_decision = 64;

/// Plays out what belongs to the move just made: its follow-up questions, forced answers, and the
/// others' part in a simultaneous choice.
class RestOfMove : public rules::Policy {
public:
    RestOfMove(const table::Decision& move, Random random)
        : seat_(move.seat), prompt_(hash_of(move.prompt)), together_(move.simultaneous),
          random_(random) {}

    std::size_t choose(const table::MatchState& match) override {
        const table::Decision& decision = match.decision();
        together_ = together_ && decision.simultaneous && decision.seat > seat_;
        const bool follows_up =
            decision.seat == seat_ && !decision.simultaneous && hash_of(decision.prompt) != prompt_;
        if (!together_ && (!follows_up || ++made_ > longest_move)) return pause;
        return random_.below(static_cast<std::uint32_t>(decision.count()));
    }

private:
    table::Seat seat_;
    Hash prompt_;
    bool together_;
    Random random_;
    int made_ = 0;
};

/// Takes the option that leaves it furthest ahead at once. Without a running score, it judges each
/// by one random game to the end.
class GreedyBot : public LookaheadBot {
public:
    GreedyBot(rules::Match& played, table::Seat own) : LookaheadBot(played, own, 1) {}

private:
    /// A win or a loss outranks any lead.
    using Worth = std::pair<double, double>;

    std::size_t weigh(const std::vector<std::size_t>& options, Worlds worlds) override {
        // Each option meets the same luck, so that only the options differ.
        const std::uint64_t luck = random.next();
        std::size_t best = options.front();
        std::optional<Worth> most;
        double longest = 0;
        for (const std::size_t option :
             std::span(options).first(std::min(options.size(), most_tried))) {
            match.restore(*worlds.front());
            const Milestone before(match);
            const Worth worth = worth_of(option, luck);
            if (!most || worth > *most) {
                most = worth;
                best = option;
            }
            longest =
                std::max(longest, static_cast<double>(match.result().decisions - before.decisions));
            if (!can_imagine_more(before)) break;
        }
        decisions_to_rest += std::max(0.0, longest / playout_for_each_decision - 1);
        return best;
    }

    Worth worth_of(std::size_t option, std::uint64_t luck) {
        match.reseed(luck);
        Random answers(~luck);
        const std::int64_t before = match.result().decisions;
        RestOfMove rest(match.decision(), answers);
        Rollout playout(match, answers, longest_playout);
        match.choose(option,
                     match.has_running_score() ? static_cast<rules::Policy*>(&rest) : &playout);
        const std::int64_t made = match.result().decisions - before;

        if (!match.over()) return {0.5, match.has_running_score() ? evaluator.lead(seat) : 0};
        const table::Result& result = match.result();
        if (match.status() == table::Status::finished && !result.scores.empty()) {
            return {evaluator.ending(seat),
                    result.scores[index(seat)] * (result.lowest_wins ? -1 : 1)};
        }
        // A win is better soon, and a loss late.
        return {evaluator.ending(seat),
                static_cast<double>(result.winners.has(seat) ? -made : made)};
    }
};

} // namespace

std::unique_ptr<Bot> make_greedy(const BotSpec& /*spec*/, rules::Match& match, table::Seat seat) {
    return std::make_unique<GreedyBot>(match, seat);
}

} // namespace playproof::bots

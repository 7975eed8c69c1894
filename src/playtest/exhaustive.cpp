#include "playtest/exhaustive.hpp"

#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"

#include <fmt/core.h>

namespace playproof::playtest {
namespace {

/// Each history is played from the start, which in a deep tree repeats many steps for each node.
constexpr std::int64_t steps_per_node = 20;
/// What a walk may spend on endless histories, as `Cutoff` counts it.
constexpr std::int64_t most_cost_of_a_walk = 2 * cost_of_a_runaway;

/// Makes every decision and every draw of a match, and knows how likely that history is.
class Brancher : public rules::Policy, public table::Chance {
public:
    /// Returns the probability.
    double play(rules::Match& match) {
        depth_ = 0;
        probability_ = 1;
        match.set_chance(this);
        match.start(0, this);
        return probability_;
    }

private:
    virtual std::uint32_t branch(std::size_t depth, std::uint32_t branches) = 0;

    std::size_t choose(const table::MatchState& match) final {
        return step(static_cast<std::uint32_t>(match.decision().count()));
    }
    std::uint32_t draw(const table::Draw& draw) final { return step(draw.outcomes); }

    std::uint32_t step(std::uint32_t branches) {
        probability_ /= branches;
        return branch(depth_++, branches);
    }

    std::size_t depth_ = 0;
    double probability_ = 1;
};

class Sampler : public Brancher {
    std::uint32_t branch(std::size_t /*depth*/, std::uint32_t branches) override {
        return random_.below(branches);
    }

    Random random_;
};

/// Takes every history in turn, depth first. A fork is a decision or a chance event.
class HistoryWalker : public Brancher {
public:
    /// Moves to the next history. False after the last.
    bool advance() {
        ++nodes_;
        while (!forks_.empty() && ++forks_.back().taken == forks_.back().branches) {
            forks_.pop_back();
        }
        return !forks_.empty();
    }

    bool is_within(std::int64_t most_nodes) const {
        return nodes_ <= most_nodes && steps_ / steps_per_node <= most_nodes;
    }

private:
    struct Fork {
        std::uint32_t taken = 0, branches = 0;
    };

    std::uint32_t branch(std::size_t depth, std::uint32_t branches) override {
        if (depth == forks_.size()) {
            forks_.push_back({0, branches});
            ++nodes_;
        }
        ++steps_;
        return forks_[depth].taken;
    }

    std::vector<Fork> forks_;
    std::int64_t nodes_ = 0;
    std::int64_t steps_ = 0;
};

bool ran_away(const rules::Match& match) {
    return !match.faults().empty() && match.faults().back().costly;
}

/// Saves a long walk that must fail. In a tree of at most n histories, those rarer than 1 in 4n
/// make up at most a quarter of all games, so 20 of them in a row show that the tree is larger.
bool is_hopeless(rules::Match& match, Sampler& sampler, std::int64_t most_nodes) {
    std::int64_t cost = 0;
    for (int sample = 0; sample < 20; ++sample) {
        if (sampler.play(match) * 4 * static_cast<double>(most_nodes) >= 1) return false;
        cost += Cutoff::cost_of(match);
        if (cost >= Allowance().at_first) break;
    }
    return true;
}

/// Gives nothing if the tree is too large, or if the deadline or a Ctrl-C comes first.
std::optional<Tally> walk_every_history(const Game& game, int players, std::int64_t most_nodes,
                                        std::optional<Deadline> deadline) {
    Sampler sampler;
    HistoryWalker walker;
    rules::Match match(game, players);
    if (is_hopeless(match, sampler, most_nodes)) return std::nullopt;
    Tally tally(game, players);
    tally.exhaustive = true;
    std::int64_t cost = 0;
    for (bool more = true; more;) {
        const double probability = walker.play(match);
        tally.add(match, {.index = tally.games()}, probability);
        more = walker.advance();
        cost += Cutoff::cost_of(match);
        if (more && (ran_away(match) || cost >= most_cost_of_a_walk)) return std::nullopt;
        if (!walker.is_within(most_nodes) || stop_requested()) return std::nullopt;
        if (deadline && std::chrono::steady_clock::now() >= *deadline) return std::nullopt;
    }
    return tally;
}

} // namespace

std::vector<Tally> walk_or_sample(const LineTrace& trace, Plan plan, std::int64_t nodes,
                                  Diagnostics& diagnostics) {
    std::vector<std::optional<Tally>> walks(plan.player_counts.size());
    parallel_for(walks.size(), plan.schedule.jobs, [&](std::size_t at, int) {
        const int players = plan.player_counts[at];
        if (trace.tallies[at].ran_away()) return;
        walks[at] = walk_every_history(trace.probed, players, nodes, plan.schedule.deadline);
    });
    std::vector<Tally> runs;
    for (std::optional<Tally>& walk : walks) {
        if (!walk) continue;
        std::erase(plan.player_counts, walk->players);
        runs.push_back(std::move(*walk));
    }
    if (plan.player_counts.empty()) return runs;
    std::vector<std::string> counts;
    Diagnostic& warning =
        diagnostics.warn(Code::not_exhaustive, "", {},
                         "raise --nodes, or walk a smaller game with --set or --variant");
    for (const int players : plan.player_counts) {
        counts.push_back(std::to_string(players));
        warning.occurrences.emplace_back(Value::Map{{"players", players}});
    }
    warning.message = fmt::format("the check was not exhaustive with {} players: the walk did not "
                                  "end within {}, so games were sampled",
                                  listed(counts, "and"), counted(nodes, "node"));
    for (Tally& run : play_with_probes(trace, plan)) runs.push_back(std::move(run));
    std::ranges::sort(runs, {}, &Tally::players);
    return runs;
}

} // namespace playproof::playtest

#include "bots/learned/learner.hpp"
#include "bots/tree_bot.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace playproof::bots {
namespace {

/// How far the learnt chances count against what the search has found.
constexpr double trust = 1;
/// A share of the chances is spread evenly, so that a move that was never learnt is still tried.
constexpr double doubt = 0.15;
/// Past the tree, it plays this many decisions before it trusts a value. Once luck comes in,
/// playing on adds more noise than it tells.
constexpr int most_played_on = 64, played_on_with_luck = 6;

/// What a step in the model's scores is worth, in the rewards of single trials; and at most.
constexpr double head_start = 0.5, longest_head_start = 3;
constexpr std::size_t most_candidates = 16;
/// Trying out replies any sooner would drown the differences between the candidates.
constexpr std::uint32_t visits_to_grow_in_trials = 8;

struct Candidate {
    std::size_t root = 0;
    double merit = 0;
};

/// Tries the options that the model likes, plays on as the model would, and lets it judge.
class ExpertBot : public TreeBot {
public:
    ExpertBot(const BotSpec& spec, rules::Match& played, table::Seat own)
        : TreeBot(spec, played, own, expert_step_budget), model_(spec.model),
          learner_(*model_, played), values_(static_cast<std::size_t>(played.players())) {}

private:
    std::size_t from_own_view() override {
        return learner_.choose(every_option(decision, all_), random);
    }

    std::size_t search(Worlds worlds) override {
        std::vector<Candidate> best = candidates();
        playing_ = Random(random.next());
        visits_to_grow = 1;
        if (worlds.size() == 1 && !meets_luck(*worlds.front())) return TreeBot::search(worlds);
        visits_to_grow = visits_to_grow_in_trials;
        return winner_among(std::move(best), worlds);
    }

    /// Where nothing is hidden and no luck comes, there is nothing to even out by trials.
    bool meets_luck(const rules::Snapshot& world) {
        const std::size_t draws = match.tape().draws.size();
        iterate(world, random.next());
        return match.tape().draws.size() > draws;
    }

    /// Rounds of trials, after each of which the worse half drops out. In a trial every option
    /// meets the same hidden things and the same luck, so that a few tell them apart.
    std::size_t winner_among(std::vector<Candidate> left, Worlds worlds) {
        const int rounds = static_cast<int>(std::bit_width(left.size() - 1));
        std::size_t trials = 0;
        for (int round = 1; round <= rounds; ++round) {
            while (has_budget(static_cast<double>(round) / rounds)) {
                hold_trial(left, *worlds[trials++ % worlds.size()]);
            }
            std::ranges::stable_sort(left, std::greater(), &Candidate::merit);
            left.resize((left.size() + 1) / 2);
        }
        return left.front().root;
    }

    /// The options that the model likes best, in that order.
    std::vector<Candidate> candidates() {
        std::vector<std::uint32_t> options = root_options;
        learner_.tidy();
        learner_.weigh(options, random);
        std::vector<Candidate> best;
        for (std::size_t at = 0; at < options.size(); ++at) {
            const auto root = std::ranges::find(root_options, options[at]) - root_options.begin();
            const double score = learner_.network().scores()[at];
            best.push_back(
                {static_cast<std::size_t>(root), std::isnan(score) ? 0 : head_start * score});
        }
        std::ranges::stable_sort(best, std::greater(), &Candidate::merit);
        best.resize(std::min(best.size(), most_candidates));
        const double most = best.front().merit;
        for (Candidate& each : best) each.merit = std::max(each.merit - most, -longest_head_start);
        return best;
    }

    /// One that the budget cuts short counts for nothing.
    void hold_trial(std::vector<Candidate>& candidates, const rules::Snapshot& world) {
        const std::uint64_t luck = random.next();
        std::vector<double> worths;
        for (const Candidate& candidate : candidates) {
            if (!has_budget()) return;
            playing_ = Random(~luck);
            unjudged_ = table::Seats(seat);
            played_on_ = 0;
            iterate(world, luck, candidate.root);
            worths.push_back(values_[index(seat)]);
        }
        for (std::size_t at = 0; at < worths.size(); ++at) candidates[at].merit += worths[at];
    }

    void look_at(std::vector<std::uint32_t>& options) override {
        learner_.tidy();
        learner_.weigh(options, random);
        chances_ = learner_.network().chances(1);
        values_[index(decision.seat)] = learner_.network().value();
        unjudged_ = (taken.empty() ? table::Seats() : unjudged_) | table::Seats(decision.seat);
        played_on_ = 0;
    }

    double promise(const Edge& edge, std::size_t position) override {
        const double chance =
            (1 - doubt) * chances_[position] + doubt / static_cast<double>(chances_.size());
        const double worth = (edge.total + values_[index(decision.seat)]) / (edge.visits + 1);
        return worth + trust * chance * std::sqrt(edge.offers) / (edge.visits + 1);
    }

    /// A value is known only where its own seat decides, so play goes on until each seat that
    /// chose in the tree has been asked again.
    std::size_t play_on() override {
        if (decision.count() == 1) return 0;
        const std::size_t option = learner_.choose(every_option(decision, all_), playing_);
        values_[index(decision.seat)] = learner_.network().value();
        const std::size_t draws = match.tape().draws.size();
        if (played_on_++ == 0) draws_before_ = draws;
        if (played_on_ >= (draws > draws_before_ ? played_on_with_luck : most_played_on))
            unjudged_ = unjudged_ & ~table::Seats(decision.seat);
        return unjudged_.empty() ? rules::Policy::pause : option;
    }

    const std::vector<double>& judge() override {
        if (match.status() == table::Status::stopped) std::ranges::fill(values_, -1);
        if (match.status() != table::Status::finished) return values_;
        read_final_scores(match, scores_);
        for (std::size_t each = 0; each < values_.size(); ++each) {
            values_[each] =
                model_->reward.of(result, match.players(), scores_, table::id<table::Seat>(each));
        }
        return values_;
    }

    ModelPtr model_;
    Learner learner_;
    std::vector<std::uint32_t> all_;
    std::span<const float> chances_;
    std::vector<double> values_, scores_;
    table::Seats unjudged_;
    int played_on_ = 0;
    std::size_t draws_before_ = 0;
    Random playing_{0};
};

} // namespace

std::unique_ptr<Bot> make_expert(const BotSpec& spec, rules::Match& match, table::Seat seat) {
    if (!spec.model) throw std::invalid_argument("expert has been given no model");
    return std::make_unique<ExpertBot>(spec, match, seat);
}

double expert_cost(const BotSpec& spec, const GameScale& game) {
    constexpr double times_a_plain_decision = 3;
    const double searching = spec.iterations * std::min(game.length / 2 + 4, 20.0);
    return search_worlds<double>(spec.iterations) * game.one_world +
           times_a_plain_decision *
               (spec.is_exact ? searching : std::min<double>(searching, expert_step_budget));
}

} // namespace playproof::bots

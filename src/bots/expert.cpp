#include "bots/learned/learner.hpp"
#include "bots/tree_bot.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::bots {
namespace {

/// How far the learnt chances count against what the search has found.
constexpr double trust = 1;
/// A share of the chances is spread evenly, so that a move that was never learnt is still tried.
constexpr double doubt = 0.15;
/// Past the tree, it plays this many decisions before a value is asked for.
constexpr int decisions_played_on = 6;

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
        const std::size_t option = learner_.choose(every_option(decision, all_), random);
        values_[index(decision.seat)] = learner_.network().value();
        if (++played_on_ >= decisions_played_on)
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

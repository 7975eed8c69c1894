#include "bots/tree_bot.hpp"

#include <cmath>

namespace playproof::bots {
namespace {

constexpr double exploration = 0.55;

/// Within 0.06 of the natural logarithm, and the same on every machine.
double rough_log(double value) {
    int exponent = 0;
    const double fraction = std::frexp(value, &exponent);
    return (exponent + 2 * fraction - 2) * 0.6931471805599453;
}

/// Tries every option once, and plays on at random.
class SearchBot : public TreeBot {
public:
    SearchBot(const BotSpec& spec, rules::Match& played, table::Seat own)
        : TreeBot(spec, played, own, search_step_budget) {}

private:
    double promise(const Edge& edge, std::size_t /*position*/) override {
        if (edge.visits == 0) return 1e9 + random.fraction();
        return edge.mean() + exploration * std::sqrt(rough_log(edge.offers) / edge.visits);
    }

    std::size_t play_on() override {
        return random.below(static_cast<std::uint32_t>(decision.count()));
    }

    const std::vector<double>& judge() override { return evaluator.values(); }
};

} // namespace

std::unique_ptr<Bot> make_search(const BotSpec& spec, rules::Match& match, table::Seat seat) {
    return std::make_unique<SearchBot>(spec, match, seat);
}

double search_cost(const BotSpec& spec, const GameScale& game) {
    const bool is_scored = game.has_running_score;
    const double ahead =
        is_scored ? std::min<double>(game.length / 2, scored_horizon) : game.length / 2;
    const double searching = spec.iterations * (ahead + 4);
    const double worlds = is_scored ? search_worlds<double>(spec.iterations) : 4;
    return worlds * game.one_world +
           (spec.is_exact ? searching : std::min<double>(searching, search_step_budget));
}

} // namespace playproof::bots

#include "bots/lookahead_bot.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

// Information-set Monte Carlo tree search. Each seat has a tree of its own, keyed by the choices
// that it has learnt of, so that nobody answers a secret or simultaneous choice as if seeing it.

namespace playproof::bots {
namespace {

constexpr double exploration = 0.55;
constexpr std::int64_t unscored_horizon = 2'000;

/// Within 0.06 of the natural logarithm, and the same on every machine.
double rough_log(double value) {
    int exponent = 0;
    const double fraction = std::frexp(value, &exponent);
    return (exponent + 2 * fraction - 2) * 0.6931471805599453;
}

struct Edge {
    double total = 0;
    std::uint32_t visits = 0;
    std::uint32_t offers = 0; ///< how often it could have been taken
    std::uint64_t last_offer = 0;

    double mean() const { return visits == 0 ? 0 : total / visits; }
    double promise() const { return mean() + exploration * std::sqrt(rough_log(offers) / visits); }
};

class SearchBot : public LookaheadBot, rules::Policy {
public:
    SearchBot(const BotSpec& spec, rules::Match& played, table::Seat own)
        : LookaheadBot(played, own, search_worlds(spec.iterations)), iterations_(spec.iterations),
          is_exact_(spec.is_exact), decision_(played.decision()), result_(played.result()),
          start_(played) {}

private:
    std::size_t weigh(const std::vector<std::size_t>& options, Worlds worlds) override {
        edges_.clear();
        match.restore(*worlds.front());
        start_ = Milestone(match);
        horizon_ = match.has_running_score() ? scored_horizon : unscored_horizon;
        std::vector<Edge*> roots;
        paths_.assign(match.players(), 0);
        for (const std::size_t option : options) roots.push_back(&edges_[key_of(hash_at(option))]);

        std::int64_t steps = 0;
        for (int iteration = 0;
             iteration < iterations_ && (is_exact_ || steps < search_step_budget); ++iteration) {
            iterate(*worlds[random.below(static_cast<std::uint32_t>(worlds.size()))]);
            steps += result_.decisions - start_.decisions;
            if (!can_imagine_more(start_)) break;
        }
        const auto best = std::ranges::max_element(
            roots, {}, [](const Edge* edge) { return std::pair(edge->visits, edge->mean()); });
        return options[best - roots.begin()];
    }

    void iterate(const rules::Snapshot& world) {
        match.restore(world);
        match.reseed(random.next());
        std::ranges::fill(paths_, 0);
        unrevealed_ = 0;
        taken_.clear();
        is_in_tree_ = true;
        match.choose(descend(), this);
        const std::vector<double>& values = evaluator.values();
        for (const auto& [edge, chooser] : taken_) {
            ++edge->visits;
            edge->total += values[index(chooser)];
        }
    }

    std::size_t choose(const table::MatchState& /*match*/) override {
        if (start_.is_left_behind(result_, horizon_)) return pause;
        if (is_in_tree_) return descend();
        return random.below(static_cast<std::uint32_t>(decision_.count()));
    }

    Hash hash_at(std::size_t option) const {
        return mix(hash_of(decision_.prompt),
                   own_hash(match, decision_.options[option], decision_.seat));
    }
    Hash key_of(Hash hash) const {
        return mix(mix(paths_[index(decision_.seat)], index(decision_.seat) + 1), hash);
    }

    std::size_t descend() {
        if (unrevealed_ != 0 && (!decision_.simultaneous || decision_.seat <= last_seat_)) {
            for (Hash& path : paths_) path = mix(path, unrevealed_);
            unrevealed_ = 0;
        }
        const std::size_t option = decision_.count() == 1 ? 0 : select();
        const Hash hash = hash_at(option);
        last_seat_ = decision_.seat;
        if (decision_.secret || decision_.simultaneous) {
            Hash& own = paths_[index(decision_.seat)];
            own = mix(own, hash);
            if (!decision_.secret) unrevealed_ = mix(unrevealed_, hash);
        } else {
            for (Hash& path : paths_) path = mix(path, hash);
        }
        return option;
    }

    /// An option not tried yet, which ends the descent; else the most promising.
    std::size_t select() {
        std::size_t best = 0;
        Edge* best_edge = nullptr;
        double most = 0;
        ++offer_;
        for (std::size_t option = 0; option < decision_.count(); ++option) {
            Edge& edge = edges_[key_of(hash_at(option))];
            if (edge.last_offer == offer_) continue;
            edge.last_offer = offer_;
            ++edge.offers;
            const double promise = edge.visits == 0 ? 1e9 + random.fraction() : edge.promise();
            if (best_edge && promise <= most) continue;
            best = option;
            best_edge = &edge;
            most = promise;
        }
        is_in_tree_ = best_edge->visits > 0;
        taken_.emplace_back(best_edge, decision_.seat);
        return best;
    }

    int iterations_;
    bool is_exact_;
    const table::Decision& decision_;
    const table::Result& result_;
    std::unordered_map<Hash, Edge> edges_;
    Milestone start_;
    std::int64_t horizon_ = 0;
    std::uint64_t offer_ = 0;

    // Of the iteration under way.
    std::vector<Hash> paths_; ///< by seat
    Hash unrevealed_ = 0;
    table::Seat last_seat_{};
    std::vector<std::pair<Edge*, table::Seat>> taken_;
    bool is_in_tree_ = true;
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

#include "bots/tree_bot.hpp"

#include <algorithm>

namespace playproof::bots {
namespace {

constexpr std::int64_t unscored_horizon = 2'000;
/// The options that are tried for a win in one move.
constexpr std::size_t most_tried_for_a_win = 1'000;
/// A win that chance has a part in must come this many times running.
constexpr std::size_t wins_to_be_sure = 200;

/// Answers only where there is nothing to choose.
class ForcedMoves : public rules::Policy {
public:
    std::size_t choose(const table::MatchState& match) override {
        return match.decision().count() == 1 && ++made_ < 100 ? 0 : pause;
    }

private:
    int made_ = 0;
};

} // namespace

TreeBot::TreeBot(const BotSpec& spec, rules::Match& played, table::Seat own,
                 std::int64_t step_budget)
    : LookaheadBot(played, own, search_worlds(spec.iterations)), decision(played.decision()),
      result(played.result()), start(played), iterations_(spec.iterations),
      step_budget_(spec.is_exact ? INT64_MAX : step_budget),
      horizon_(played.has_running_score() ? scored_horizon : unscored_horizon) {}

/// A small search cannot tell a certain win from a likely one, so these are looked for first.
std::vector<std::size_t> TreeBot::sure_wins(const std::vector<std::size_t>& options,
                                            Worlds worlds) {
    std::vector<std::size_t> certain, lucky;
    if (!evaluator.is_winning_in_doubt()) return certain;
    for (const std::size_t option :
         std::span(options).first(std::min(options.size(), most_tried_for_a_win))) {
        bool wins = true, has_luck = false;
        for (std::size_t trial = 0; wins && trial < (has_luck ? wins_to_be_sure : worlds.size());
             ++trial) {
            match.restore(*worlds[trial % worlds.size()]);
            match.reseed(random.next());
            const std::size_t draws = match.tape().draws.size();
            ForcedMoves forced;
            match.choose(option, &forced);
            wins = match.status() == table::Status::finished && evaluator.ending(seat) == 1;
            has_luck = has_luck || match.tape().draws.size() > draws;
            if (!can_imagine_more(start)) return {};
            if (has_luck && !certain.empty()) wins = false;
        }
        if (wins) (has_luck ? lucky : certain).push_back(option);
    }
    return certain.empty() ? lucky : certain;
}

std::size_t TreeBot::weigh(const std::vector<std::size_t>& options, Worlds worlds) {
    match.restore(*worlds.front());
    start = Milestone(match);
    const std::vector<std::size_t> winning = sure_wins(options, worlds);
    if (winning.size() == 1 || !may_imagine()) return (winning.empty() ? options : winning).front();
    root_options.clear();
    for (const std::size_t option : winning.empty() ? options : winning) {
        root_options.push_back(static_cast<std::uint32_t>(option));
    }

    edges_.clear();
    match.restore(*worlds.front());
    roots.clear();
    paths_.assign(match.players(), 0);
    for (const std::size_t option : root_options) roots.push_back(&edges_[key_of(hash_at(option))]);
    iterated_ = steps_ = 0;
    return root_options[search(worlds)];
}

std::size_t TreeBot::search(Worlds worlds) {
    while (has_budget()) {
        const auto* world = worlds[random.below(static_cast<std::uint32_t>(worlds.size()))];
        iterate(*world, random.next());
    }
    const auto best = std::ranges::max_element(
        roots, {}, [](const Edge* edge) { return std::pair(edge->visits, edge->mean()); });
    return static_cast<std::size_t>(best - roots.begin());
}

bool TreeBot::has_budget(double share) const {
    return static_cast<double>(iterated_) < share * iterations_ &&
           static_cast<double>(steps_) < share * static_cast<double>(step_budget_) && may_imagine();
}

void TreeBot::iterate(const rules::Snapshot& world, std::uint64_t luck,
                      std::optional<std::size_t> root) {
    match.restore(world);
    match.reseed(luck);
    std::ranges::fill(paths_, 0);
    unrevealed_ = 0;
    taken.clear();
    is_in_tree_ = true;
    match.choose(descend(root), this);
    const std::vector<double>& values = judge();
    for (const auto& [edge, chooser] : taken) {
        ++edge->visits;
        edge->total += values[index(chooser)];
    }
    ++iterated_;
    steps_ += result.decisions - start.decisions;
    can_imagine_more(start);
}

std::size_t TreeBot::choose(const table::MatchState& /*imagined*/) {
    if (start.is_left_behind(result, horizon_)) return pause;
    return is_in_tree_ ? descend() : play_on();
}

Hash TreeBot::hash_at(std::size_t option) const {
    return mix(hash_of(decision.prompt), own_hash(match, decision.options[option], decision.seat));
}

Hash TreeBot::key_of(Hash hash) const {
    return mix(mix(paths_[index(decision.seat)], index(decision.seat) + 1), hash);
}

std::size_t TreeBot::descend(std::optional<std::size_t> root) {
    if (unrevealed_ != 0 && (!decision.simultaneous || decision.seat <= last_seat_)) {
        for (Hash& path : paths_) path = mix(path, unrevealed_);
        unrevealed_ = 0;
    }
    if (root) take(*roots[*root]);
    const std::size_t option = root ? root_options[*root] : decision.count() == 1 ? 0 : select();
    const Hash hash = hash_at(option);
    last_seat_ = decision.seat;
    if (decision.secret || decision.simultaneous) {
        Hash& own = paths_[index(decision.seat)];
        own = mix(own, hash);
        if (!decision.secret) unrevealed_ = mix(unrevealed_, hash);
    } else {
        for (Hash& path : paths_) path = mix(path, hash);
    }
    return option;
}

/// The most promising option. One that was not tried yet ends the descent.
std::size_t TreeBot::select() {
    if (taken.empty()) {
        options_ = root_options;
    } else {
        every_option(decision, options_);
    }
    look_at(options_);
    std::size_t best = 0;
    Edge* best_edge = nullptr;
    double most = 0;
    ++offer_;
    for (std::size_t position = 0; position < options_.size(); ++position) {
        Edge& edge = edges_[key_of(hash_at(options_[position]))];
        if (edge.last_offer == offer_) continue;
        edge.last_offer = offer_;
        ++edge.offers;
        const double hope = promise(edge, position);
        if (best_edge && hope <= most) continue;
        best = options_[position];
        best_edge = &edge;
        most = hope;
    }
    take(*best_edge);
    return best;
}

void TreeBot::take(Edge& edge) {
    is_in_tree_ = edge.visits >= visits_to_grow;
    taken.emplace_back(&edge, decision.seat);
}

} // namespace playproof::bots

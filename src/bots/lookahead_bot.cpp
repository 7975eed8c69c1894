#include "bots/lookahead_bot.hpp"

#include <set>

namespace playproof::bots {

void LookaheadBot::begin(std::uint64_t seed) {
    Bot::begin(seed);
    sampler_.forget();
    evaluator.forget();
    decisions_to_rest = 0;
}

std::size_t LookaheadBot::decide() {
    const table::Decision& decision = match.decision();
    std::vector<std::size_t> options;
    std::set<Hash> hashes;
    for (std::size_t option = 0; option < decision.count(); ++option) {
        if (!hashes.insert(own_hash(match, decision.options[option], seat)).second) continue;
        options.push_back(option);
        std::swap(options.back(),
                  options[random.below(static_cast<std::uint32_t>(options.size()))]);
    }
    if (options.size() == 1) return options.front();
    if (decisions_to_rest >= 1) {
        --decisions_to_rest;
        return by_habit;
    }
    const rules::Lookahead lookahead(match, real_);
    const Worlds worlds = sampler_.worlds(real_, worlds_, random, effort);
    if (worlds.empty()) {
        match.restore(real_);
        return from_own_view();
    }
    wasted_ = 0;
    runaway_ = evaluator.begin(*worlds.front(), random, effort);
    const std::size_t best = runaway_ ? options.front() : weigh(options, worlds);
    if (runaway_) effort += {.runaways = 1, .runaway = runaway_};
    return best;
}

bool LookaheadBot::can_imagine_more(const Milestone& from) {
    const BotEffort spent = from.effort_since(match);
    effort += spent;
    const bool stopped = match.status() == table::Status::stopped;
    if (stopped && match.faults().back().costly) runaway_ = match.faults().back();
    if (stopped ? match.faults().back().code == Code::endless
                : !match.over() && !match.has_running_score()) {
        wasted_ += spent.thought();
    }
    return may_imagine();
}

bool LookaheadBot::may_imagine() const {
    constexpr std::int64_t most_wasted = 1'000'000;
    return !runaway_ && wasted_ < most_wasted;
}

} // namespace playproof::bots

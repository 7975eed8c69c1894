#include "bots/lookahead_bot.hpp"

#include <set>

namespace playproof::bots {

void LookaheadBot::begin(std::uint64_t seed) {
    Bot::begin(seed);
    sampler_.forget();
    evaluator.forget();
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
    const rules::Lookahead lookahead(match, real_);
    const Worlds worlds = sampler_.worlds(real_, worlds_, random, effort);
    evaluator.begin(*worlds.front(), random, effort);
    return weigh(options, worlds);
}

} // namespace playproof::bots

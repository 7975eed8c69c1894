#include "bots/thinker.hpp"

#include <set>

namespace playproof::bots {

void Thinker::begin(std::uint64_t seed) {
    Bot::begin(seed);
    imagination_.forget();
    judge.forget();
}

std::size_t Thinker::decide() {
    const table::Decision& decision = match.decision();
    std::vector<std::size_t> options;
    std::set<Sign> signs;
    for (std::size_t option = 0; option < decision.count(); ++option) {
        if (!signs.insert(own_sign(match, decision.options[option], seat)).second) continue;
        options.push_back(option);
        std::swap(options.back(),
                  options[random.below(static_cast<std::uint32_t>(options.size()))]);
    }
    if (options.size() == 1) return options.front();
    const rules::Lookahead lookahead(match, real_);
    const Worlds worlds = imagination_.worlds(real_, worlds_, random, effort);
    judge.begin(*worlds.front(), random, effort);
    return weigh(options, worlds);
}

} // namespace playproof::bots

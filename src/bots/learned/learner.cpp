#include "bots/learned/learner.hpp"

namespace playproof::bots {

Learner::Learner(const Model& model, rules::Match& match)
    : sight_(match), network_(model, sight_.inputs()) {
    match.remember();
}

void Learner::tidy() {
    if (!sight_.inputs().is_overgrown()) return;
    sight_.inputs().clear();
    network_.forget();
}

const Glance& Learner::weigh(std::vector<std::uint32_t>& options, Random& random) {
    if (options.size() > most_weighed) {
        // The last stays, since that is where a pass is.
        const auto others = static_cast<std::uint32_t>(options.size() - 1);
        for (std::uint32_t at = 0; at + 1 < most_weighed; ++at) {
            std::swap(options[at], options[at + random.below(others - at)]);
        }
        options[most_weighed - 1] = options.back();
        options.resize(most_weighed);
    }
    const Glance& glance = sight_.look(options);
    network_.weigh(glance);
    return glance;
}

std::uint32_t Learner::choose(std::vector<std::uint32_t>& options, Random& random) {
    if (options.size() == 1) return options.front();
    tidy();
    weigh(options, random);
    return options[draw_by(network_.chances(play_sharpness), random)];
}

std::size_t draw_by(std::span<const float> chances, Random& random) {
    auto left = static_cast<float>(random.fraction());
    std::size_t likeliest = 0;
    for (std::size_t at = 0; at < chances.size(); ++at) {
        left -= chances[at];
        if (left < 0) return at;
        if (chances[at] > chances[likeliest]) likeliest = at;
    }
    return likeliest;
}

} // namespace playproof::bots

#include "lab/figures.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <utility>

namespace playproof::lab {

Figure& Figures::add(Figure figure) {
    positions_[{figure.metric, figure.players, figure.bot, figure.subject}] = figures_.size();
    return figures_.emplace_back(std::move(figure));
}

const Figure* Figures::find(Metric metric, int players, const std::string& bot,
                            const std::string& subject) const {
    const auto found = positions_.find({metric, players, bot, subject});
    return found == positions_.end() ? nullptr : &figures_[found->second];
}

Figure* Figures::find(Metric metric, int players, const std::string& bot,
                      const std::string& subject) {
    return const_cast<Figure*>(std::as_const(*this).find(metric, players, bot, subject));
}

std::vector<const Figure*> Figures::select(Metric metric, int players,
                                           const std::string& bot) const {
    std::vector<const Figure*> found = select(metric);
    std::erase_if(found,
                  [&](const Figure* one) { return one->players != players || one->bot != bot; });
    return found;
}

std::vector<const Figure*> Figures::select(Metric metric) const {
    std::vector<const Figure*> found;
    for (const Figure& figure : figures_) {
        if (figure.metric == metric) found.push_back(&figure);
    }
    return found;
}

std::string players_text(int players) {
    return players == all_counts ? "over all player counts" : "with " + counted(players, "player");
}

std::string basis_text(const Figure& figure) {
    return fmt::format("{}, {}", counted(figure.estimate.games, "game"), figure.bot);
}

} // namespace playproof::lab

#include "lab/figures.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <utility>

namespace playproof::lab {

BalanceFigure& BalanceFigures::add(BalanceFigure figure) {
    positions_[{figure.metric, figure.players, figure.bot, figure.subject}] = figures_.size();
    return figures_.emplace_back(std::move(figure));
}

const BalanceFigure* BalanceFigures::find(Metric metric, int players, const std::string& bot,
                                          const std::string& subject) const {
    const auto found = positions_.find({metric, players, bot, subject});
    return found == positions_.end() ? nullptr : &figures_[found->second];
}

BalanceFigure* BalanceFigures::find(Metric metric, int players, const std::string& bot,
                                    const std::string& subject) {
    return const_cast<BalanceFigure*>(std::as_const(*this).find(metric, players, bot, subject));
}

std::vector<const BalanceFigure*> BalanceFigures::select(Metric metric, int players,
                                                         const std::string& bot) const {
    std::vector<const BalanceFigure*> found = select(metric);
    std::erase_if(found, [&](const BalanceFigure* one) {
        return one->players != players || one->bot != bot;
    });
    return found;
}

std::vector<const BalanceFigure*> BalanceFigures::select(Metric metric) const {
    std::vector<const BalanceFigure*> found;
    for (const BalanceFigure& figure : figures_) {
        if (figure.metric == metric) found.push_back(&figure);
    }
    return found;
}

std::string players_text(int players) {
    return players == all_counts ? "over all player counts" : "with " + counted(players, "player");
}

std::string basis_text(const BalanceFigure& figure) {
    return fmt::format("{}, {}", counted(figure.estimate.games, "game"), figure.bot);
}

} // namespace playproof::lab

#pragma once

#include "lab/estimate.hpp"
#include "lab/metric.hpp"

#include <deque>
#include <optional>
#include <tuple>

namespace playproof::lab {

/// Stands for the games of every player count together.
constexpr int all_counts = 0;

struct BalanceFigure {
    Metric metric{};
    std::string subject; ///< a seat's number, a tag, a card's key...
    int players = all_counts;
    std::string bot;
    Estimate estimate;
    /// What it would be in a fair game, or by chance.
    std::optional<double> expected;
    /// Only of a figure that a conclusion might rest on.
    std::optional<Significance> test;

    FigureUnit unit() const { return info(metric).unit; }
    bool holds() const { return test && test->holds; }
    double excess() const { return estimate.value - expected.value_or(0); }
};

/// In the order in which they were added. A figure stays where it is.
class BalanceFigures {
public:
    BalanceFigure& add(BalanceFigure figure);

    const std::deque<BalanceFigure>& all() const { return figures_; }
    /// Null if it was not measured.
    const BalanceFigure* find(Metric metric, int players, const std::string& bot,
                              const std::string& subject = {}) const;
    BalanceFigure* find(Metric metric, int players, const std::string& bot,
                        const std::string& subject = {});
    /// Of every subject.
    std::vector<const BalanceFigure*> select(Metric metric, int players,
                                             const std::string& bot) const;
    /// Of every subject, player count and bot.
    std::vector<const BalanceFigure*> select(Metric metric) const;

private:
    std::deque<BalanceFigure> figures_;
    std::map<std::tuple<Metric, int, std::string, std::string>, std::size_t> positions_;
};

/// "with 4 players", or "at all player counts".
std::string players_text(int players);
/// "1,200 games, greedy".
std::string basis_text(const BalanceFigure& figure);

} // namespace playproof::lab

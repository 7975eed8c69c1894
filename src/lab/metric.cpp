#include "lab/metric.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <cmath>

namespace playproof::lab {
namespace {

using enum Metric;

constexpr std::array<MetricInfo, metric_count> metric_table{{
    {finished, "finished", "Games that finish", FigureUnit::share},
    {win_rate, "win-rate", "Games won", FigureUnit::share},
    {no_winner, "no-winner", "Games without a winner", FigureUnit::share},
    {shared_win, "shared-win", "Games with a shared win", FigureUnit::share},
    {ending, "ending", "Ends by “{}”", FigureUnit::share, true},
    {rounds, "rounds", "Rounds"},
    {decisions, "decisions", "Decisions"},
    {options, "options", "Options per decision"},
    {forced, "forced", "Forced decisions", FigureUnit::share},
    {no_difference, "no-difference", "Open decisions that make no difference", FigureUnit::share},
    {seat_win, "seat-win", "Wins of seat {}", FigureUnit::share},
    {seat_gap, "seat-gap", "Gap between the best and worst seat", FigureUnit::share},
    {seat_score, "seat-score", "Score of seat {}"},
    {score, "score", "Score"},
    {winning_score, "winning-score", "Winning score"},
    {score_spread, "score-spread", "From the best score to the worst"},
    {margin, "margin", "From the best score to the next"},
    {lead_changes, "lead-changes", "Lead changes"},
    {leader_wins, "leader-wins", "Wins of the leader at {}% of the game", FigureUnit::share},
    {tag_share, "tag-share", "Games with “{}”", FigureUnit::share, true},
    {tag_win, "tag-win", "Wins of “{}”", FigureUnit::share},
    {record, "record", "Record “{}”"},
    {bot_win, "bot-win", "Wins against {}", FigureUnit::share},
    {card_seen, "card-seen", "{}: seen", FigureUnit::share},
    {card_chosen, "card-chosen", "{}: chosen when offered", FigureUnit::share},
    {card_win, "card-win", "{}: wins of its holder", FigureUnit::share},
    {card_held_effect, "card-held-effect", "{}: holding it, against its deck", FigureUnit::points},
    {card_choice_effect, "card-choice-effect", "{}: choosing it, against its deck",
     FigureUnit::points},
    {any_seat_wins, "any-seat-wins", "", FigureUnit::share},
    {divided, "divided", "", FigureUnit::share},
    {card_chance, "card-chance", "", FigureUnit::share},
    {card_forced, "card-forced", ""},
    {card_trial, "card-trial", ""},
    {card_surprise, "card-surprise", ""},
}};

constexpr bool table_is_in_order() {
    for (std::size_t at = 0; at < metric_count; ++at) {
        if (static_cast<std::size_t>(metric_table[at].metric) != at) return false;
    }
    return true;
}
static_assert(table_is_in_order());

} // namespace

std::span<const MetricInfo> metrics() { return metric_table; }

const MetricInfo& info(Metric metric) { return metric_table[static_cast<std::size_t>(metric)]; }

std::string label(Metric metric, std::string_view subject) {
    return replace_all(std::string(info(metric).label), "{}", subject);
}

FigureUnit unit_of_difference(FigureUnit unit) {
    return unit == FigureUnit::share || unit == FigureUnit::points ? FigureUnit::points
                                                                   : FigureUnit::change;
}

std::string interval_text(const Estimate& estimate, FigureUnit unit) {
    if (!std::isfinite(estimate.low)) return "one game";
    if (estimate.high - estimate.low < 1e-9) return "every game";
    return fmt::format("{} to {}", bare_text(estimate.low, unit), bare_text(estimate.high, unit));
}

std::string to_text(const Estimate& estimate, FigureUnit unit) {
    return fmt::format("{} ({})", to_text(estimate.value, unit), interval_text(estimate, unit));
}

} // namespace playproof::lab

#include "lab/metric.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <cmath>

namespace playproof::lab {
namespace {

using enum Metric;

constexpr std::array<MetricInfo, metric_count> metric_table{{
    {finished, "finished", "Games that finish", Unit::share},
    {win_rate, "win-rate", "Games won", Unit::share},
    {no_winner, "no-winner", "Games without a winner", Unit::share},
    {shared_win, "shared-win", "Games with a shared win", Unit::share},
    {ending, "ending", "Ends by “{}”", Unit::share, true},
    {rounds, "rounds", "Rounds"},
    {decisions, "decisions", "Decisions"},
    {options, "options", "Options per decision"},
    {forced, "forced", "Forced decisions", Unit::share},
    {no_difference, "no-difference", "Open decisions that make no difference", Unit::share},
    {seat_win, "seat-win", "Wins of seat {}", Unit::share},
    {seat_gap, "seat-gap", "Gap between the best and worst seat", Unit::share},
    {seat_score, "seat-score", "Score of seat {}"},
    {score, "score", "Score"},
    {winning_score, "winning-score", "Winning score"},
    {score_spread, "score-spread", "From the best score to the worst"},
    {margin, "margin", "From the best score to the next"},
    {lead_changes, "lead-changes", "Lead changes"},
    {leader_wins, "leader-wins", "Wins of the leader at {}% of the game", Unit::share},
    {tag_share, "tag-share", "Games with “{}”", Unit::share, true},
    {tag_win, "tag-win", "Wins of “{}”", Unit::share},
    {record, "record", "Record “{}”"},
    {bot_win, "bot-win", "Wins against {}", Unit::share},
    {card_seen, "card-seen", "{}: seen", Unit::share},
    {card_chosen, "card-chosen", "{}: chosen when offered", Unit::share},
    {card_win, "card-win", "{}: wins of its holder", Unit::share},
    {card_held_effect, "card-held-effect", "{}: holding it, against its deck", Unit::points},
    {card_choice_effect, "card-choice-effect", "{}: choosing it, against its deck", Unit::points},
    {any_seat_wins, "any-seat-wins", "", Unit::share},
    {divided, "divided", "", Unit::share},
    {card_chance, "card-chance", "", Unit::share},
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

/// Without a unit that is a word.
std::string bare_text(double value, Unit unit) {
    const bool in_hundredths = unit == Unit::share || unit == Unit::points;
    const double size = std::abs(value) * (in_hundredths ? 100 : 1);
    std::string digits;
    if (in_hundredths) {
        // Only an exact 0 or 100 is shown as one.
        const double from_an_end = unit == Unit::share ? std::min(size, 100 - size) : 1;
        digits = fmt::format("{:.{}f}", size,
                             from_an_end < 1e-9    ? 0
                             : from_an_end < 0.005 ? 3
                             : from_an_end < 0.051 ? 2
                                                   : 1);
    } else if (size >= 999.5 && size < 1e18) {
        digits = thousands(std::llround(size));
    } else {
        digits = fmt::format("{:.{}f}", size,
                             size >= 99.95 || size < 1e-9 ? 0
                             : size >= 9.995              ? 1
                                                          : 2);
    }
    const bool is_zero = digits.find_first_not_of("0.") == std::string::npos;
    const bool is_difference = unit == Unit::points || unit == Unit::change;
    const char* sign = is_zero ? "" : value < 0 ? "-" : is_difference ? "+" : "";
    return sign + digits + (unit == Unit::share ? "%" : "");
}

} // namespace

std::span<const MetricInfo> metrics() { return metric_table; }

const MetricInfo& info(Metric metric) { return metric_table[static_cast<std::size_t>(metric)]; }

std::string label(Metric metric, std::string_view subject) {
    return replace_all(std::string(info(metric).label), "{}", subject);
}

Unit unit_of_difference(Unit unit) {
    return unit == Unit::share || unit == Unit::points ? Unit::points : Unit::change;
}

std::string to_text(double value, Unit unit) {
    return bare_text(value, unit) + (unit == Unit::points ? " points" : "");
}

std::string interval_text(const Estimate& estimate, Unit unit) {
    if (!std::isfinite(estimate.low)) return "one game";
    if (estimate.high - estimate.low < 1e-9) return "every game";
    return fmt::format("{} to {}", bare_text(estimate.low, unit), bare_text(estimate.high, unit));
}

std::string to_text(const Estimate& estimate, Unit unit) {
    return fmt::format("{} ({})", to_text(estimate.value, unit), interval_text(estimate, unit));
}

} // namespace playproof::lab

#include "report/lab/tune_report.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"
#include "lab/designs.hpp"
#include "report/common.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::report {
namespace {

using lab::TriedValues;
using lab::TunePlan;

constexpr std::size_t most_candidates_listed = 10;

/// The lowest and highest over the player counts.
std::string span_text(const std::vector<std::optional<lab::Estimate>>& figures,
                      runs::FigureUnit unit) {
    std::vector<double> values;
    for (const auto& figure : figures) {
        if (!figure) return "-";
        values.push_back(figure->value);
    }
    if (values.size() == 1) return to_text(*figures.front(), unit);
    return to_text(std::ranges::min(values), unit) + " to " +
           to_text(std::ranges::max(values), unit);
}

std::string sweep_table(const TunePlan& plan, const lab::Tuning& tuning, bool colour) {
    Rows rows(1);
    for (const lab::Range& range : plan.ranges) rows[0].push_back(range.name);
    rows[0].emplace_back("Games");
    for (const lab::TuneTarget& target : plan.targets)
        rows[0].push_back(label(target.metric, target.subject));
    const std::string alignment(rows[0].size(), 'r');
    for (const TriedValues& candidate : tuning.sweep) {
        if (rows.size() > most_candidates_listed) break;
        auto& row = rows.emplace_back();
        for (const auto& [name, value] : candidate.settings) row.push_back(value.to_text());
        row.push_back(thousands(candidate.games));
        for (std::size_t at = 0; at < plan.targets.size(); ++at) {
            row.push_back(span_text(candidate.figures[at], plan.targets[at].unit()));
        }
        if (candidate.broken > 0) {
            row.push_back(counted(candidate.broken, "game") + " broke off");
        } else if (candidate.miss == 0 && candidate.unmeasured == 0) {
            row.emplace_back("on target");
        }
    }
    return headed_table(rows, alignment, colour);
}

std::string confirmation_table(const TunePlan& plan, const lab::Tuning& tuning, bool colour) {
    Rows rows{{"Target", "Players", "Games", "As it is", "Tuned"}};
    for (std::size_t at = 0; at < plan.targets.size(); ++at) {
        const lab::TuneTarget& target = plan.targets[at];
        for (std::size_t count = 0; count < plan.player_counts.size(); ++count) {
            const auto& before = tuning.current->figures[at][count];
            const auto& after = tuning.confirmed->figures[at][count];
            const std::string name = label(target.metric, target.subject) + ", " + target.wanted();
            rows.push_back({count == 0 ? name : "", std::to_string(plan.player_counts[count]),
                            thousands(after ? after->games : 0),
                            before ? to_text(*before, target.unit()) : "-",
                            after ? to_text(*after, target.unit()) : "-",
                            std::string(standing_name(standing_of(target, after)))});
        }
    }
    return headed_table(rows, "lrrrr", colour);
}

std::string standing_text(const lab::Tuning& tuning, bool colour) {
    if (!tuning.confirmed) {
        return styled("The best so far was not confirmed, and may only be the luckiest.",
                      Style::caution, colour);
    }
    if (tuning.confirmed->broken > 0) {
        return styled("Games break off even with the best values: run playproof check.", Style::bad,
                      colour);
    }
    constexpr std::array sentences{
        "The best values meet every target.",
        "The best values are on target, but more games would be needed to be sure.",
        "The best values are within noise of the targets.",
        "No values tried meet every target; these come nearest. Try wider ranges, or vary more."};
    return styled(sentences[static_cast<std::size_t>(tuning.standing)],
                  tuning.standing <= lab::Standing::likely ? Style::good : Style::caution, colour);
}

Value candidate_json(const TunePlan& plan, const TriedValues& candidate) {
    Value::List figures;
    for (std::size_t at = 0; at < plan.targets.size(); ++at) {
        for (std::size_t count = 0; count < plan.player_counts.size(); ++count) {
            const auto& figure = candidate.figures[at][count];
            Value& json =
                figures.emplace_back(figure ? estimate_json(*figure) : Value::Map{{"value", {}}});
            json.set("target", plan.targets[at].typed).set("players", plan.player_counts[count]);
            json.set("standing", standing_name(standing_of(plan.targets[at], figure)));
        }
    }
    return Value::Map{{"settings", candidate.settings},
                      {"games", candidate.games},
                      {"broken", candidate.broken},
                      {"miss", candidate.miss},
                      {"figures", std::move(figures)}};
}

} // namespace

std::string tune_text(const TunePlan& plan, const lab::Tuning& tuning, bool colour) {
    std::string text = fmt::format("{}: {} tried with {}, played by {} on the same seeds\n\n",
                                   styled(printable(plan.game->name), Style::strong, colour),
                                   counted(std::ssize(tuning.sweep), "setting"),
                                   counts_text(plan.player_counts), runs::name_of(plan.bots));
    if (tuning.sweep.empty()) return text + "No game was played.\n";
    const char* order = plan.player_counts.size() > 1
                            ? "Best first, each with its range over the player counts"
                            : "Best first";
    text += styled(order, Style::strong, colour) + '\n' + sweep_table(plan, tuning, colour);
    if (tuning.confirmed) {
        text +=
            styled("The best again, on fresh seeds, with 95% intervals", Style::strong, colour) +
            '\n' + confirmation_table(plan, tuning, colour);
    }
    for (const std::string& caveat : caveats(tuning.end, lab::provisional_values(*plan.game))) {
        text += wrapped(caveat);
    }
    return text + standing_text(tuning, colour) +
           "\nNo file was changed. To keep them, add this to the game file:\n\n" +
           printable(lab::to_variant_toml(*plan.game, tuning.sweep.front().settings));
}

Value tune_json(const TunePlan& plan, const lab::Tuning& tuning) {
    Value::List sweep;
    for (const TriedValues& candidate : tuning.sweep)
        sweep.push_back(candidate_json(plan, candidate));
    const Value::Map* best = tuning.sweep.empty() ? nullptr : &tuning.sweep.front().settings;
    return Value::Map{
        {"game", plan.game->name},
        {"bot", runs::name_of(plan.bots)},
        {"seed", store_seed(plan.seed)},
        {"end", end_name(tuning.end)},
        {"provisional", texts_json(lab::provisional_values(*plan.game))},
        {"best", best ? *best : Value()},
        {"toml", best ? lab::to_variant_toml(*plan.game, *best) : Value()},
        {"standing", tuning.confirmed ? standing_name(tuning.standing) : "unconfirmed"},
        {"confirmed", tuning.confirmed ? candidate_json(plan, *tuning.confirmed) : Value()},
        {"current", tuning.current ? candidate_json(plan, *tuning.current) : Value()},
        {"sweep", std::move(sweep)}};
}

} // namespace playproof::report

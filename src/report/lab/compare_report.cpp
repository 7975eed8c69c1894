#include "report/lab/compare_report.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"
#include "report/common.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::report {
namespace {

using lab::Change;
using lab::Metric;

constexpr std::size_t most_changes_listed = 24;

std::string changes_table(const lab::Comparison& comparison, std::vector<const Change*> changes,
                          bool details, bool colour) {
    const std::size_t all = changes.size();
    if (!details) changes.resize(std::min(all, most_changes_listed));
    Rows rows{{"Figure", "Players", "Games", "A", "B", "Change", "95% interval"}};
    for (const Change* change : changes) {
        const runs::FigureUnit unit = info(change->metric).unit;
        const runs::FigureUnit of_change = lab::unit_of_difference(unit);
        rows.push_back({change->title,
                        change->players == lab::all_counts
                            ? fmt::format("{}-{}", comparison.player_counts.front(),
                                          comparison.player_counts.back())
                            : std::to_string(change->players),
                        thousands(change->difference.games), to_text(change->before.value, unit),
                        to_text(change->after.value, unit),
                        to_text(change->difference.value, of_change),
                        interval_text(change->difference, of_change)});
    }
    std::string table = headed_table(rows, "lrrrrrr", colour);
    if (changes.size() < all) {
        table.insert(table.size() - 1,
                     fmt::format("  and {} more; --details lists them\n", all - changes.size()));
    }
    return table;
}

/// What a designer would ask about even if it has not moved.
bool is_headline(const lab::Comparison& comparison, const Change& change) {
    if (change.metric == Metric::seat_win) return change.subject == "1";
    constexpr std::array headlines{Metric::win_rate, Metric::rounds,       Metric::score,
                                   Metric::margin,   Metric::lead_changes, Metric::tag_win,
                                   Metric::team_win};
    return change.players == comparison.overall && std::ranges::count(headlines, change.metric) > 0;
}

/// A change over all player counts speaks for each of them.
bool repeats_overall(const lab::Comparison& comparison, const Change& change) {
    return change.players != comparison.overall &&
           std::ranges::any_of(comparison.changes, [&](const Change& other) {
               return other.players == comparison.overall && other.metric == change.metric &&
                      other.subject == change.subject && other.test.holds;
           });
}

} // namespace

std::string compare_text(const lab::Comparison& comparison, bool details, bool colour) {
    std::vector<const Change*> changed;
    std::vector<const Change*> steady;
    for (const Change& change : comparison.changes) {
        if (!change.test.holds) {
            if (details || is_headline(comparison, change)) steady.push_back(&change);
        } else if (details || !repeats_overall(comparison, change)) {
            changed.push_back(&change);
        }
    }
    std::ranges::stable_sort(changed, {},
                             [](const Change* one) { return one->metric >= Metric::card_seen; });
    std::string text = printable(
        fmt::format("A: {}\nB: {}\n{} of each with {}, played by {} on the same seeds.\n\n",
                    comparison.sides[0].name, comparison.sides[1].name,
                    counted(std::ranges::min(comparison.games), "game"),
                    counts_text(comparison.player_counts), comparison.bot));
    if (comparison.changes.empty()) return text + "There is nothing to compare.\n";
    text += changed.empty()
                ? styled("Nothing changed beyond noise.", Style::strong, colour) + "\n\n"
                : styled("Changed beyond noise", Style::strong, colour) + '\n' +
                      changes_table(comparison, changed, details, colour);
    if (!steady.empty()) {
        text += styled("Not shown to have changed", Style::strong, colour) + '\n' +
                changes_table(comparison, steady, details, colour);
    }
    for (const std::string& caveat : caveats(comparison.end, comparison.provisional))
        text += wrapped(caveat);
    return text + fmt::format("A change counts only if it survives the {} made.\n",
                              counted(comparison.comparisons, "comparison"));
}

Value compare_json(const lab::Comparison& comparison) {
    Value::List figures;
    int changed = 0;
    for (const Change& change : comparison.changes) {
        changed += change.test.holds ? 1 : 0;
        figures.emplace_back(Value::Map{{"figure", info(change.metric).name},
                                        {"of", change.subject.empty() ? Value() : change.subject},
                                        {"players", players_json(change.players)},
                                        {"a", estimate_json(change.before)},
                                        {"b", estimate_json(change.after)},
                                        {"change", estimate_json(change.difference)},
                                        {"p", change.test.p},
                                        {"significant", change.test.holds}});
    }
    const auto side = [&](std::size_t at) {
        return Value::Map{{"name", comparison.sides[at].name}, {"games", comparison.games[at]}};
    };
    return Value::Map{{"a", side(0)},
                      {"b", side(1)},
                      {"bot", comparison.bot},
                      {"seed", store_seed(comparison.seed)},
                      {"end", end_name(comparison.end)},
                      {"provisional", texts_json(comparison.provisional)},
                      {"comparisons", comparison.comparisons},
                      {"changed", changed},
                      {"figures", std::move(figures)}};
}

} // namespace playproof::report

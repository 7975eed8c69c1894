#include "report/matchup_tables.hpp"

#include "base/terminal.hpp"
#include "base/text.hpp"
#include "playtest/matchups.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace playproof::report {
namespace {

constexpr std::size_t most_tags_in_a_text_grid = 6;
constexpr std::size_t most_matchups_listed = 10;

/// `measure` gives the matchup of that name, without its tags.
std::vector<MatchupTable>
tables_of(const playtest::TagGroups& groups,
          const std::function<std::optional<Matchup>(const std::string&)>& measure) {
    std::vector<MatchupTable> tables;
    for (const auto& [group, members] : groups) {
        MatchupTable table{group};
        for (const auto& [tag, games] : members) {
            if (table.tags.size() < playtest::most_tags_in_matchups) table.tags.push_back(tag);
        }
        for (const std::string& tag : table.tags) {
            for (const std::string& against : table.tags) {
                const auto found = measure(playtest::matchup_name(tag, against));
                if (!found) continue;
                const lab::Estimate& first = found->wins;
                table.matchups.push_back(
                    {tag, against, tag < against ? first : first.complement(), found->is_claimed});
            }
        }
        if (!table.matchups.empty()) tables.push_back(std::move(table));
    }
    return tables;
}

std::string matchup_cell(const lab::Estimate& wins) {
    if (wins.low == wins.high) return runs::percent(wins.value);
    return fmt::format("{:.0f}% ({:.0f}-{:.0f})", wins.value * 100, wins.low * 100,
                       wins.high * 100);
}

std::string matchup_grid(const MatchupTable& table, bool colour) {
    Rows rows{{fmt::format("Wins of each {} against", printable(table.group))}};
    for (const std::string& tag : table.tags) {
        rows[0].push_back(printable(tag));
        auto& row = rows.emplace_back(1, printable(tag));
        for (const std::string& against : table.tags) {
            const Matchup* matchup = table.find(tag, against);
            row.push_back(matchup ? matchup_cell(matchup->wins) : "-");
        }
    }
    return headed_table(rows, 'l' + std::string(table.tags.size(), 'r'), colour);
}

std::string matchup_list(const MatchupTable& table, bool all, bool colour) {
    Rows rows{{"Matchups by " + printable(table.group), "Against", "Games", "Wins"}};
    const std::vector<const Matchup*> pairs = table.by_edge();
    for (const Matchup* pair : pairs) {
        if (!all && rows.size() > most_matchups_listed) {
            rows.push_back({fmt::format("and {} more even", pairs.size() - most_matchups_listed)});
            break;
        }
        rows.push_back({printable(pair->tag), printable(pair->against), thousands(pair->wins.games),
                        matchup_cell(pair->wins)});
    }
    return headed_table(rows, "llrr", colour);
}

} // namespace

const Matchup* MatchupTable::find(const std::string& tag, const std::string& against) const {
    const auto found = std::ranges::find_if(
        matchups, [&](const Matchup& each) { return each.tag == tag && each.against == against; });
    return found == matchups.end() ? nullptr : &*found;
}

std::vector<const Matchup*> MatchupTable::by_edge() const {
    std::vector<const Matchup*> pairs;
    for (const Matchup& each : matchups) {
        const double value = each.wins.value;
        if (value > 0.5 || (value == 0.5 && each.tag < each.against)) pairs.push_back(&each);
    }
    std::ranges::stable_sort(pairs, std::greater(),
                             [](const Matchup* pair) { return pair->wins.value; });
    return pairs;
}

std::vector<MatchupTable> matchup_tables(std::span<const playtest::Tally> runs) {
    const bool is_exact = std::ranges::all_of(runs, &playtest::Tally::exhaustive);
    playtest::TagGroups groups;
    runs::NamedSums<runs::Moments> matchups;
    for (const playtest::Tally& run : runs) {
        // A history weighs far less than a sampled game, and its count would narrow the interval.
        if (run.exhaustive && !is_exact) continue;
        groups.merge(run.tag_groups);
        matchups.merge(run.matchups);
    }
    return tables_of(groups, [&](const std::string& name) -> std::optional<Matchup> {
        const runs::Moments* wins = matchups.find(name);
        if (!wins) return std::nullopt;
        const double share = wins->mean();
        // A game that counts in part is worth at least that part of one.
        lab::Estimate estimate = is_exact
                                     ? lab::Estimate{share, share, share}
                                     : lab::estimate_share(share, std::llround(wins->weight()), 0);
        estimate.games = wins->count();
        return Matchup{.wins = estimate};
    });
}

std::vector<MatchupTable> matchup_tables(const lab::Balance& balance) {
    return tables_of(balance.tag_groups, [&](const std::string& name) -> std::optional<Matchup> {
        const lab::BalanceFigure* wins = balance.overall_figure(lab::Metric::matchup, name);
        if (!wins) return std::nullopt;
        return Matchup{.wins = wins->estimate, .is_claimed = wins->holds()};
    });
}

std::vector<MatchupTable> strategy_tables(const lab::Balance& balance) {
    MatchupTable table{"strategy", balance.contest.entrants};
    for (const lab::BalanceFigure* bout : balance.figures.select(lab::Metric::bot_win)) {
        const auto is_entrant = [&](const std::string& name) {
            return std::ranges::count(table.tags, name) > 0;
        };
        if (balance.cooperative || !is_entrant(bout->bot) || !is_entrant(bout->subject)) continue;
        table.matchups.push_back(
            {bout->bot, bout->subject, bout->estimate, bout->holds(), 1.0 / bout->players});
    }
    return table.matchups.empty() ? std::vector<MatchupTable>() : std::vector{table};
}

bool is_on_ladder(const lab::Balance& balance, const lab::BalanceFigure& wins) {
    if (balance.cooperative) return wins.subject == "the game";
    const std::vector<std::string>& entrants = balance.contest.entrants;
    return std::ranges::count(entrants, wins.bot) == 0 ||
           std::ranges::count(entrants, wins.subject) == 0;
}

std::string matchups_text(const std::vector<MatchupTable>& tables, bool all, bool colour) {
    std::string text;
    for (const MatchupTable& table : tables) {
        text += table.tags.size() <= most_tags_in_a_text_grid ? matchup_grid(table, colour)
                                                              : matchup_list(table, all, colour);
    }
    return text;
}

Value matchups_json(const std::vector<MatchupTable>& tables) {
    Value::Map groups;
    for (const MatchupTable& table : tables) {
        Value& list = groups.emplace_back(Value::Entry{table.group, Value::List{}}).value;
        for (const Matchup& each : table.matchups) {
            list.push(estimate_json(each.wins).set("tag", each.tag).set("against", each.against));
        }
    }
    return groups;
}

} // namespace playproof::report

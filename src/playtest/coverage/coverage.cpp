#include "playtest/coverage/coverage.hpp"

#include "playtest/coverage/other_settings.hpp"
#include "rules/script_facts.hpp"

#include <algorithm>

namespace playproof::playtest {
namespace {

using By = Reach::By;

/// `find` gives a run's measure of the games that reached something, or null.
template <typename Find>
Reach reach_in_play(const std::vector<Tally>& runs, const Find& find) {
    Reach reach;
    for (const Tally& run : runs) {
        const Moments* games = find(run);
        if (!games) continue;
        const auto width = static_cast<double>(runs.size());
        reach.by = By::play;
        reach.share = reach.share.value_or(0) + run.share(games->weight()) / width;
        reach.per_game += run.share(games->sum()) / width;
    }
    return reach;
}

std::vector<LineCoverage> cover_lines(const Game& game, const LineTrace& trace,
                                      const std::vector<Tally>& runs,
                                      const ScenarioRun& scenarios) {
    std::vector<LineCoverage> lines;
    for (const int line : rules::code_lines(game)) {
        if (const double runs_per_game = trace.runs_per_game.at(line); runs_per_game > 0) {
            lines.push_back({line, {.by = By::play, .per_game = runs_per_game}});
        } else if (std::ranges::binary_search(trace.probed_lines, line)) {
            Reach reach = reach_in_play(runs, [&](const Tally& run) {
                const auto found = run.probes.find(line);
                return found == run.probes.end() ? nullptr : &found->second;
            });
            if (reach.by == By::nothing && scenarios.lines.contains(line)) reach.by = By::scenario;
            lines.push_back({line, std::move(reach)});
        }
    }
    return lines;
}

class RuleList {
public:
    explicit RuleList(const Game& game) {
        if (game.rulebook) {
            for (const Heading& heading : game.rulebook->headings) {
                if (!find(heading.id)) rules_.push_back({heading.id, heading});
            }
        }
        for (const rules::Citation& citation : rules::cited_rules(game)) {
            RuleCoverage& rule = cite(citation.rule);
            if (!rule.citation.source) rule.citation = citation.place;
        }
    }

    RuleCoverage& cite(const std::string& id) {
        RuleCoverage* known = find(id);
        RuleCoverage& rule = known ? *known : rules_.emplace_back(RuleCoverage{id});
        rule.is_cited = true;
        return rule;
    }

    std::vector<RuleCoverage> finish() const {
        std::vector<RuleCoverage> kept;
        for (std::size_t at = 0; at < rules_.size(); ++at) {
            if (rules_[at].is_cited || needs_citing(at)) kept.push_back(rules_[at]);
        }
        return kept;
    }

private:
    RuleCoverage* find(const std::string& id) {
        const auto found = std::ranges::find(rules_, id, &RuleCoverage::id);
        return found == rules_.end() ? nullptr : &*found;
    }

    bool needs_citing(std::size_t at) const {
        const Heading& heading = *rules_[at].heading;
        const auto is_top = [](const RuleCoverage& rule) {
            return rule.heading && rule.heading->level == 1;
        };
        const bool is_title =
            at == 0 && heading.level == 1 && std::ranges::count_if(rules_, is_top) == 1;
        if (is_title || !heading.is_rule) return false;
        for (++at; at < rules_.size() && rules_[at].heading; ++at) {
            if (rules_[at].heading->level <= heading.level) break;
            if (rules_[at].heading->is_rule) return false;
        }
        return true;
    }

    std::vector<RuleCoverage> rules_;
};

RuleList cover_rules(const Game& game, const LineTrace& trace, const std::vector<Tally>& runs,
                     const ScenarioRun& scenarios) {
    RuleList list(game);
    for (const std::string& id : scenarios.rules) list.cite(id).reach.by = By::scenario;
    // With other bots than `random`, the traced games are not among those of the runs.
    for (const Tally& run : trace.tallies) {
        for (const auto& [id, games] : run.rules) list.cite(id).reach.by = By::play;
    }
    for (const Tally& run : runs) {
        for (const auto& cited : run.rules) {
            RuleCoverage& rule = list.cite(cited.first);
            rule.games += cited.second.count();
            rule.reach =
                reach_in_play(runs, [&](const Tally& each) { return each.rules.find(rule.id); });
        }
    }
    return list;
}

} // namespace

Coverage measure_coverage(const Game& game, const Plan& plan, const LineTrace& trace,
                          const std::vector<Tally>& runs, const ScenarioRun& scenarios) {
    if (!trace.loads) return {};
    RuleList list = cover_rules(game, trace, runs, scenarios);
    Coverage coverage{list.finish(), cover_lines(game, trace, runs, scenarios)};
    if (plan.played_in == PlayedIn::shards_with_other_games) {
        // Their traced games were not ours, so a line with no probe reached may have run in those.
        std::erase_if(coverage.lines,
                      [](const LineCoverage& each) { return each.reach.by == By::nothing; });
    }
    const auto went_well = [](const Tally& run) {
        return run.finished() > 0 && run.end == RunEnd::complete;
    };
    if (!std::ranges::all_of(runs, went_well)) return coverage;

    Missing missing;
    for (const auto& [line, reach] : coverage.lines) {
        if (reach.by == By::nothing) missing.lines.insert(line);
    }
    for (const RuleCoverage& rule : coverage.rules) {
        if (rule.is_cited && rule.reach.by == By::nothing) missing.rules.insert(rule.id);
    }
    const ReachedBySettings found = try_other_settings(trace, plan, runs, std::move(missing));
    for (auto& [line, reach] : coverage.lines) {
        if (!found.lines.contains(line)) continue;
        reach = {.by = By::other_setting, .setting = found.lines.at(line)};
    }
    for (const auto& [id, setting] : found.rules) {
        list.cite(id).reach = {.by = By::other_setting, .setting = setting};
    }
    coverage.doubt = found.cut_short;
    coverage.rules = list.finish();
    return coverage;
}

} // namespace playproof::playtest

#include "playtest/coverage/findings.hpp"

#include "base/text.hpp"
#include "rules/script_facts.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::playtest {
namespace {

/// Unreached code in one file, with nothing between its lines that ran. Its lines are numbered as
/// in the `RuleFiles`.
struct Gap {
    int first = 0, last = 0;

    bool holds(int line) const { return line >= first && line <= last; }
};

std::vector<Gap> find_gaps(const Coverage& coverage, const rules::RuleFiles& files) {
    std::vector<Gap> gaps;
    bool in_gap = false;
    for (const auto& [line, reach] : coverage.lines) {
        const bool unreached = reach.by == Reach::By::nothing;
        in_gap = in_gap && &files.file_of(gaps.back().last) == &files.file_of(line);
        if (unreached && !in_gap) gaps.push_back({line, line});
        if (unreached) gaps.back().last = line;
        in_gap = unreached;
    }
    return gaps;
}

/// Those outside the first gap's file, where the finding is placed, say which file they are in.
std::string lines_text(const std::vector<Gap>& gaps, const rules::RuleFiles& files) {
    std::vector<std::string> parts;
    for (const Gap& gap : gaps) {
        const rules::RuleFiles::File& file = files.file_of(gap.first);
        const int first = gap.first - file.lines_before, last = gap.last - file.lines_before;
        parts.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
        if (&file != &files.file_of(gaps.front().first)) parts.back() += " of " + file.module;
    }
    const bool one = gaps.size() == 1 && gaps[0].first == gaps[0].last;
    return (one ? "line " : "lines ") + listed(parts, "and");
}

std::string quoted_title(const RuleCoverage& rule) { return '"' + rule.title() + '"'; }

class UnreachedReport {
public:
    UnreachedReport(const Game& game, const Playtest& playtest, Diagnostics& diagnostics)
        : game_(game), playtest_(playtest), diagnostics_(diagnostics), files_(game),
          gaps_(find_gaps(playtest.coverage, files_)) {
        for (const RuleCoverage& rule : playtest.coverage.rules) {
            if (rule.is_cited && rule.reach.by == Reach::By::nothing) rules_.push_back(&rule);
        }
    }

    /// Where no game finished, all that lies past the fault is unreached, and one finding says so.
    void report_together() {
        if (gaps_.empty() && rules_.empty()) return;
        std::vector<std::string> titles;
        Value ids = Value::List{};
        for (const RuleCoverage* rule : rules_) {
            titles.push_back(quoted_title(*rule));
            ids.push(rule->id);
        }
        std::vector<std::string> parts;
        if (!titles.empty()) {
            parts.push_back((titles.size() == 1 ? "the rule " : "the rules ") +
                            listed(titles, "and"));
        }
        if (!gaps_.empty()) parts.push_back(lines_text(gaps_, files_));
        Diagnostic& finding =
            warn(join(parts, ", nor "),
                 gaps_.empty() ? rules_.front()->citation : files_.place(gaps_.front().first));
        finding.hint = "mend what stops the games, and check again";
        finding.details.set("rules", std::move(ids));
        if (rules_.size() == 1) finding.details.set("rule", rules_.front()->id);
    }

    void report_apart() {
        for (const RuleCoverage* rule : rules_) {
            const Place& place =
                rule->citation.source || !rule->heading ? rule->citation : rule->heading->place;
            warn("the rule " + quoted_title(*rule), place).details.set("rule", rule->id);
        }
        const std::vector<rules::Citation> citations = rules::cited_rules(game_);
        for (const Gap& gap : gaps_) {
            const auto is_inside = [&](const RuleCoverage* rule) {
                return gap.holds(files_.number(rule->citation));
            };
            if (std::ranges::any_of(rules_, is_inside)) continue;
            Diagnostic& finding = warn(lines_text({gap}, files_), files_.place(gap.first));
            finding.details.set("last_line", files_.place(gap.last).line);
            for (const rules::Citation& citation : citations) {
                if (citation.place.source != finding.place.source) continue;
                if (citation.place.line > finding.place.line) break;
                finding.context = fmt::format("rule \"{}\"", citation.rule);
                finding.details.set("rule", citation.rule);
            }
        }
    }

private:
    Diagnostic& warn(const std::string& what, const Place& place) {
        const std::string doubt = playtest_.doubt();
        Diagnostic& finding = diagnostics_.warn(
            Code::unreached_rule, "no game reached " + what, place,
            "if it can happen, show how in a scenario, or try more --games; if not, take it out");
        finding.details.set("inconclusive", !doubt.empty());
        if (!doubt.empty()) {
            finding.message += fmt::format(" (inconclusive: {})", doubt);
        } else if (!playtest_.coverage.doubt.empty()) {
            finding.severity = Severity::note;
            finding.details.set("inconclusive", true);
            finding.message += fmt::format(" (inconclusive: {})", playtest_.coverage.doubt);
            finding.hint = "it may only be switched off: try more --games, or check that setting";
        } else if (playtest_.is_exhaustive()) {
            finding.notes.emplace_back("every history was played, so it cannot happen");
            finding.hint = "correct the condition that leads here, or take it out";
        } else {
            finding.notes.push_back(fmt::format("none in {}: rarer than {}, at 95% confidence",
                                                counted(playtest_.games(), "game"),
                                                percent(rarest_excluded(playtest_.games()))));
        }
        return finding;
    }

    const Game& game_;
    const Playtest& playtest_;
    Diagnostics& diagnostics_;
    rules::RuleFiles files_;
    std::vector<Gap> gaps_;
    std::vector<const RuleCoverage*> rules_;
};

void report_citation(const Game& game, const RuleCoverage& rule, Diagnostics& diagnostics) {
    if (!rule.is_cited) {
        diagnostics
            .warn(Code::uncited_rule,
                  fmt::format("the script never cites the rulebook's {}", quoted_title(rule)),
                  rule.heading->place,
                  fmt::format("add game:rule(\"{}\") where the script carries it out, or end the "
                              "heading with <!-- not a rule -->",
                              rule.id))
            .details.set("rule", rule.id);
    } else if (!rule.heading && game.rulebook) {
        std::vector<std::string> ids;
        for (const Heading& heading : game.rulebook->headings) ids.push_back(heading.id);
        diagnostics
            .warn(Code::unknown_rule, fmt::format("the rulebook has no heading \"{}\"", rule.id),
                  rule.citation.source ? rule.citation : Place{game.rules},
                  ids.empty() ? "add that heading to the rulebook" : suggest(rule.id, ids))
            .details.set("rule", rule.id);
    }
}

} // namespace

void report_unreached(const Game& game, const Playtest& playtest, Diagnostics& diagnostics) {
    UnreachedReport unreached(game, playtest, diagnostics);
    if (playtest.stopped() == playtest.games()) {
        unreached.report_together();
    } else {
        unreached.report_apart();
    }
}

void report_citations(const Game& game, const Playtest& playtest, Diagnostics& diagnostics) {
    const bool has_selection = !game.selection.variants.empty() || !game.selection.settings.empty();
    for (const RuleCoverage& rule : playtest.coverage.rules) {
        report_citation(game, rule, diagnostics);
        // In a game as written, a rule that an option switches off is nothing to remark on.
        if (rule.reach.by != Reach::By::other_setting || !has_selection) continue;
        diagnostics
            .note(Code::unreached_rule,
                  fmt::format("no game reached the rule {}; it takes {}", quoted_title(rule),
                              rule.reach.setting),
                  rule.citation)
            .details.set("rule", rule.id);
    }
    report_events(game, diagnostics);
}

} // namespace playproof::playtest

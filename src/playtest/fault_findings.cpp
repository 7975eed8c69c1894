#include "playtest/fault_findings.hpp"

#include "base/text.hpp"
#include "playtest/causes/causes.hpp"
#include "playtest/counter_findings.hpp"
#include "playtest/need.hpp"
#include "rules/script_facts.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::playtest {
namespace {

std::string rate_line(const Occurrence& occurrence, const Tally& run) {
    const std::string total = run.exhaustive ? counted(run.games(), "history", "histories")
                                             : counted(run.games(), "game");
    std::string line = fmt::format("in {} of {} with {}", thousands(occurrence.games), total,
                                   counted(run.players, "player"));
    // A run that ends at its first hit or two says little about the rate.
    if (run.end == RunEnd::too_many_endless && occurrence.games < 3) {
        if (occurrence.games < run.games()) line += " (too few to give a rate)";
    } else if (occurrence.games < run.games()) {
        line +=
            fmt::format(" ({}{})", percent(occurrence.share), run.exhaustive ? " of games" : "");
    }
    if (run.is_random_instead) line += " playing at random, so the bots did not play";
    if (occurrence.first_round > 0) line += ", first in round " + thousands(occurrence.first_round);
    return line;
}

/// Quoted if a shell would otherwise split or expand it.
Value occurrence_keys(const Occurrence& occurrence, const Tally& run, const fs::path& folder) {
    Value keys = Value::Map{
        {"message", occurrence.fault.message},
        {"players", occurrence.players},
        {"games", occurrence.games},
        {"of_games", run.games()},
        {"rate", occurrence.share},
        {"round", occurrence.first_round},
        {"replay", occurrence.replay ? (folder / occurrence.replay->saved_as).string() : Value()}};
    if (!occurrence.fault.rule.empty()) keys.set("rule", occurrence.fault.rule);
    return keys;
}

/// A shortage is told by what the box needs, rather than by the moment when it ran short.
void add_need(const Game& game, const Playtest& playtest, const Finding& finding,
              Diagnostic& diagnostic) {
    const Deck* token = game.deck(finding.key.token);
    if (!token) return;
    const auto component = static_cast<std::size_t>(token - game.decks.data());
    const Need need = need_of(playtest.runs, component);
    diagnostic.message = advise(*token, need);
    diagnostic.hint = fmt::format("give \"{}\" a count of {} (the most ever in use was {}), or say "
                                  "what happens when the {} run out",
                                  token->id, need.advised(), need.most,
                                  token->kind == ComponentKind::die ? "dice" : "tokens");
    // Where the box already covers nearly every game, only the most would end the finding.
    if (need.advised() <= token->pieces()) {
        diagnostic.hint =
            fmt::format("give \"{}\" a count of {}, or say what happens when they run out",
                        token->id, need.most);
    }
    diagnostic.details.set("box", token->pieces());
    for (std::size_t at = 0; at < finding.occurrences.size(); ++at) {
        const Tally& run = playtest.run(finding.occurrences[at].players);
        diagnostic.occurrences[at].set("message", diagnostic.message);
        need_of(run, component).describe(diagnostic.occurrences[at]);
    }
}

} // namespace

Severity severity_of(const table::Fault& fault) {
    if (fault.is_doubtful) return Severity::note;
    const bool warns = fault.code == Code::off_the_track || fault.code == Code::unknown_value;
    return warns ? Severity::warning : Severity::error;
}

Diagnostic describe_fault(const table::Fault& fault) {
    Diagnostic finding{severity_of(fault), fault.code, fault.message, fault.place, fault.hint};
    if (!fault.rule.empty()) {
        finding.context = fmt::format("rule \"{}\"", fault.rule);
        finding.details.set("rule", fault.rule);
    }
    const char* subject = fault.code == Code::off_the_track   ? "counter"
                          : fault.code == Code::unknown_value ? "value"
                                                              : "deck";
    if (!fault.deck.empty()) finding.details.set(subject, fault.deck);
    if (!fault.card.empty()) finding.details.set("card", fault.card);
    if (!fault.field.empty()) finding.details.set("field", fault.field);
    if (fault.of_copies) finding.details.set("copies", *fault.of_copies);
    return finding;
}

Diagnostic describe_imagined(const Game& game, const table::Fault& fault) {
    Diagnostic finding = describe_fault(fault);
    finding.place = rules::place_in(game, fault);
    finding.notes.emplace_back(
        "in a game that a bot imagined, so there is no replay; random play may give one");
    return finding;
}

std::string shell_word(const std::string& word) {
    const auto is_plain = [](char c) {
        return is_name_char(c) || static_cast<unsigned char>(c) > 0x7F ||
               std::string_view("./-+,:=@").find(c) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
    return '\'' + replace_all(word, "'", "'\\''") + '\'';
}

void note_fallbacks(const Game& game, const bots::BotEffort& effort, Diagnostics& diagnostics) {
    if (effort.fallbacks == 0) return;
    diagnostics
        .note(Code::no_imagined_game,
              fmt::format("in {} of {} with hidden things, no imagined game fitted what a bot had "
                          "seen, so it did not think ahead",
                          thousands(effort.fallbacks), counted(effort.decisions, "decision")),
              {game.rules}, "it played more weakly there; the learned bot imagines nothing")
        .details.set("decisions", effort.decisions)
        .set("fallbacks", effort.fallbacks);
}

std::vector<table::Fault> report_faults(const Game& game, const Playtest& playtest,
                                        const ReplayPaths& paths, Diagnostics& diagnostics) {
    std::vector<table::Fault> reported;
    for (const Finding& finding : playtest.findings) {
        const Occurrence& shortest =
            *std::ranges::min_element(finding.occurrences, {}, [](const Occurrence& each) {
                return std::pair(!each.replay, each.fault.decisions);
            });
        Diagnostic diagnostic = describe_fault(reported.emplace_back(shortest.fault));
        if (!finding.met_by.empty()) diagnostic.notes.push_back(finding.met_by);
        for (const Occurrence& occurrence : finding.occurrences) {
            const Tally& run = playtest.run(occurrence.players);
            diagnostic.notes.push_back(rate_line(occurrence, run));
            diagnostic.occurrences.push_back(occurrence_keys(occurrence, run, paths.folder));
        }
        if (shortest.replay) {
            diagnostic.replay_command =
                fmt::format("playproof replay {} {}", shell_word(paths.game.string()),
                            shell_word((paths.folder / shortest.replay->saved_as).string()));
        } else {
            diagnostic.notes.emplace_back(
                "no replay: the game that a shard saved goes another way in this version");
        }
        if (finding.key.code == Code::token_shortage) add_need(game, playtest, finding, diagnostic);
        if (finding.key.code == Code::off_the_track) add_range(playtest, finding, diagnostic);
        if (shortest.replay) add_cause(game, *shortest.replay, shortest.fault, diagnostic);
        if (!playtest.loads) {
            // It is met before any game begins.
            diagnostic.notes.clear();
            diagnostic.replay_command.clear();
        }
        if (!finding.met_by.empty()) diagnostic.details.set("bots", finding.games_by_lineup);
        diagnostics.add(std::move(diagnostic));
    }
    bots::BotEffort effort;
    for (const Tally& run : playtest.runs) effort += run.effort;
    if (effort.runaway && std::ranges::none_of(reported, &table::Fault::costly)) {
        diagnostics.add(describe_imagined(game, reported.emplace_back(*effort.runaway)));
    }
    note_fallbacks(game, effort, diagnostics);
    return reported;
}

} // namespace playproof::playtest

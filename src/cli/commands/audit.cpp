#include "app/audit.hpp"

#include "base/text.hpp"
#include "cli/command.hpp"
#include "game/must_keys.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::cli {
namespace {

constexpr std::size_t most_crosses = 20;

/// A flag's values, whether it was repeated or given a list.
std::vector<std::string> items_given(const Arguments& arguments, const std::string& flag) {
    std::vector<std::string> items;
    for (const std::string& typed : arguments.all(flag)) {
        for (const std::string& item : split(typed, ',')) items.emplace_back(trim(item));
    }
    return items;
}

void refuse_flags(const Arguments& arguments, std::initializer_list<const char*> flags,
                  std::string_view why, const std::string& hint) {
    for (const char* flag : flags) {
        if (arguments.has(flag))
            throw Failure(Code::usage, fmt::format("--{} {}", flag, why), {}, hint);
    }
}

audit::AuditRequest audit_request_of(const Arguments& arguments) {
    refuse_flags(arguments, {"draw", "at-least", "at-most", "exactly", "turns", "per-turn"},
                 "needs --odds", "say which cards to count, such as --odds \"type == 'Land'\"");
    audit::AuditRequest request{items_given(arguments, "deck")};
    for (const std::string& typed : arguments.all("cross")) {
        const std::vector<std::string> fields = split(typed, ',');
        if (fields.size() != 2) {
            throw Failure(Code::usage, fmt::format("--cross cannot be \"{}\"", typed), {},
                          "name two fields, such as --cross type,faction");
        }
        request.crosses.emplace_back(trim(fields[0]), trim(fields[1]));
    }
    if (request.crosses.size() > most_crosses) {
        throw Failure(Code::too_large,
                      fmt::format("--cross is given more than {} times", most_crosses), {},
                      "ask for fewer pairs at once");
    }
    const std::vector<std::string> ways = split(better_names, ' ');
    for (const std::string& typed : items_given(arguments, "better")) {
        const std::vector<std::string> parts = split(typed, '=');
        const auto way = std::ranges::find(ways, trim(parts.back()));
        if (parts.size() != 2 || way == ways.end()) {
            throw Failure(
                Code::usage, fmt::format("--better cannot be \"{}\"", typed), {},
                fmt::format("write a field, = and one of {}, such as --better speed=lower",
                            listed(ways)));
        }
        request.directions[std::string(trim(parts[0]))] =
            static_cast<audit::Better>(way - ways.begin());
    }
    return request;
}

/// The flag's count for each condition. Which condition a lone count is meant for cannot be told.
std::vector<std::optional<std::int64_t>>
counts_given(const Arguments& arguments, const std::string& flag, std::size_t conditions) {
    const std::vector<std::string> items = items_given(arguments, flag);
    if (!items.empty() && items.size() != conditions) {
        throw Failure(
            Code::usage,
            fmt::format("--{} has {} for {}", flag, counted(std::ssize(items), "count"),
                        counted(static_cast<std::int64_t>(conditions), "condition")),
            {},
            conditions == 1
                ? "give one number"
                : fmt::format(
                      "give one for each, as in --{0} 2,1; any leaves one out, as in --{0} any,1",
                      flag));
    }
    std::vector<std::optional<std::int64_t>> counts(conditions);
    for (std::size_t at = 0; at < items.size(); ++at) {
        if (items[at] != "any") counts[at] = whole_flag(flag, items[at], 0, most_cards_drawn);
    }
    return counts;
}

app::OddsQuestion odds_question_of(const Arguments& arguments) {
    refuse_flags(arguments, {"cross", "better"}, "does not go with --odds",
                 "run the audit once for each");
    const std::vector<std::string> conditions = arguments.all("odds");
    if (conditions.size() > 2) {
        throw Failure(Code::usage, "--odds is given more than twice", {},
                      "ask about at most two conditions at once");
    }
    app::OddsQuestion question{items_given(arguments, "deck")};
    const auto at_least = counts_given(arguments, "at-least", conditions.size());
    const auto at_most = counts_given(arguments, "at-most", conditions.size());
    const auto exactly = counts_given(arguments, "exactly", conditions.size());
    for (std::size_t at = 0; at < conditions.size(); ++at) {
        question.wishes.push_back({conditions[at], at_least[at], at_most[at], exactly[at]});
    }
    question.draw =
        static_cast<int>(arguments.whole("draw", 1, most_cards_drawn).value_or(question.draw));
    question.turns = static_cast<int>(arguments.whole("turns", 1, most_turns_of_odds).value_or(1));
    question.per_turn =
        static_cast<int>(arguments.whole("per-turn", 1, most_cards_drawn).value_or(1));
    if (!arguments.has("turns"))
        refuse_flags(arguments, {"per-turn"}, "needs --turns", "add --turns 5, say");
    return question;
}

app::Outcome audit_or_answer(const Arguments& arguments, Diagnostics& diagnostics) {
    if (arguments.has("odds")) {
        const app::OddsQuestion question = odds_question_of(arguments);
        return with_project(arguments, diagnostics, [&](const app::Project& project) {
            return app::answer_odds(project, question, project.request.colour, diagnostics);
        });
    }
    const audit::AuditRequest request = audit_request_of(arguments);
    return with_project(arguments, diagnostics, [&](const app::Project& project) {
        return app::run_audit(project, request, diagnostics);
    });
}

} // namespace

Command audit_command() {
    return {.name = "audit",
            .rank = 45,
            .summary =
                "Chart the cards, find likely slips and weak cards, or give the odds of a draw",
            .operands = {game_operand()},
            .flags = {{"deck",
                       "ID",
                       "only this deck; with --odds, those shuffled together; repeatable",
                       {},
                       true},
                      {"cross", "FIELD,FIELD", "count one field by another; repeatable", {}, true},
                      {"better",
                       "FIELD=WAY",
                       "higher, lower, cheaper (a cost), same or neither; repeatable",
                       {},
                       true},
                      {"odds",
                       "CONDITION",
                       "the chance of drawing cards that meet it; twice for two at once",
                       {},
                       true},
                      {"draw", "N", "the cards seen by the first turn (default: 7)"},
                      {"at-least",
                       "K",
                       "the fewest such cards (default: 1); K,K for two conditions",
                       {},
                       true},
                      {"at-most", "K", "the most such cards", {}, true},
                      {"exactly", "K", "the number of such cards", {}, true},
                      {"turns", "N", "give the chance by each turn up to this one"},
                      {"per-turn", "N", "the cards drawn in each later turn (default: 1)"}},
            .examples =
                {"playproof audit my-cards.csv",
                 "playproof audit my-cards.csv --odds \"type == 'Land'\" --draw 7 --at-least 2"},
            .run = audit_or_answer};
}

} // namespace playproof::cli

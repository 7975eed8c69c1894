#include "audit/audit.hpp"

#include "audit/slips/slips.hpp"
#include "audit/wording.hpp"
#include "base/name_index.hpp"
#include "base/text.hpp"
#include "game/accept.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::audit {
namespace {

/// As the designer may type it: by its name, or by its heading.
const Column* column_called(const Survey& survey, const std::string& typed) {
    const Column* exact = survey.column(typed);
    return exact ? exact : survey.column(field_name(typed));
}

void require_field(const Audit& audit, const std::string& typed) {
    std::set<std::string> names;
    for (const DeckAudit& deck : audit.decks) {
        if (column_called(deck.survey, typed)) return;
        for (const Column& column : deck.survey.columns) names.insert(column.name);
    }
    throw Failure(Code::unknown_field, "no card has a field " + in_quotes(typed), {},
                  suggest(typed, {names.begin(), names.end()}));
}

/// The cost curve by kind, then the kinds by each of the first two other categories.
void add_usual_crosses(DeckAudit& audit) {
    constexpr int most_values = 12;
    constexpr std::size_t most_costs = 6;
    constexpr std::size_t most_kinds_across = 8;
    std::vector<const Column*> categories;
    for (const Spread& spread : audit.spreads) {
        const bool is_on_most = spread.filled * 2 > audit.deck().total();
        if (spread.column->role == Role::category && spread.distinct > 1 &&
            spread.distinct <= most_values && is_on_most &&
            static_cast<std::size_t>(spread.distinct) < audit.deck().cards.size()) {
            categories.push_back(spread.column);
        }
    }
    if (categories.empty()) return;
    std::ranges::stable_sort(categories, {}, [&](const Column* column) {
        return column == audit.survey.kind() ? 0 : column->is_aside ? 2 : 1;
    });
    const std::vector<std::string> costs = audit.comparison.fields(Better::cheaper);
    for (const std::string& cost : costs) {
        if (costs.size() > most_costs || cost == categories[0]->name) continue;
        audit.crosses.push_back(cross_of(audit.survey, *categories[0], *audit.survey.column(cost)));
    }
    for (std::size_t at = 1; at < std::min<std::size_t>(categories.size(), 3); ++at) {
        Cross cross = cross_of(audit.survey, *categories[at], *categories[0]);
        // A table can be long more easily than wide.
        if (cross.column_buckets.size() > std::max(most_kinds_across, cross.row_buckets.size()))
            cross = cross_of(audit.survey, *categories[0], *categories[at]);
        audit.crosses.push_back(std::move(cross));
    }
}

void audit_deck(DeckAudit& audit, const AuditRequest& request, Conditions& conditions,
                Diagnostics& diagnostics) {
    const Survey& survey = audit.survey;
    CheckedMusts checked = check_musts(audit.deck(), audit.musts, conditions, diagnostics);
    audit.odds = std::move(checked.odds);
    Doubts doubts{std::move(checked.failed)};
    CellFindings findings(audit.deck(), Severity::warning, diagnostics);
    for (const auto find : {find_odd_values, find_odd_words, find_odd_numbers, find_missing_values,
                            find_shared_names}) {
        find({survey, audit.musts, doubts, findings});
    }
    Directions given;
    for (const auto& [typed, better] : request.directions) {
        if (const Column* column = column_called(survey, typed)) given[column->name] = better;
    }
    audit.comparison =
        compare_cards(survey, directions_of(survey, audit.musts, given), doubts, findings);
    findings.finish();

    for (const Column& column : survey.columns) audit.spreads.push_back(spread_of(survey, column));
    if (request.crosses.empty()) add_usual_crosses(audit);
    for (const auto& [across, down] : request.crosses) {
        const Column* rows = column_called(survey, down);
        const Column* columns = column_called(survey, across);
        if (rows && columns) audit.crosses.push_back(cross_of(survey, *rows, *columns));
    }
}

void check_request(const Audit& audit, const AuditRequest& request) {
    for (const auto& [field, better] : request.directions) require_field(audit, field);
    for (const auto& pair : request.crosses) {
        require_field(audit, pair.first);
        require_field(audit, pair.second);
        if (std::ranges::any_of(audit.decks, [&](const DeckAudit& deck) {
                return column_called(deck.survey, pair.first) &&
                       column_called(deck.survey, pair.second);
            })) {
            continue;
        }
        throw Failure(Code::unknown_field,
                      fmt::format("no deck has both {} and {}", in_quotes(pair.first),
                                  in_quotes(pair.second)),
                      {}, "name two fields of one deck");
    }
}

} // namespace

std::vector<const Deck*> decks_named(const Game& game, const std::vector<std::string>& ids) {
    for (const std::string& id : ids) {
        if (game.deck(id)) continue;
        throw Failure(Code::usage, "the game has no deck " + in_quotes(id), {},
                      suggest(id, names_of(game.decks, &Deck::id)));
    }
    std::vector<const Deck*> decks;
    for (const Deck& deck : game.decks) {
        if (ids.empty() ? deck.kind == ComponentKind::deck : std::ranges::count(ids, deck.id) > 0)
            decks.push_back(&deck);
    }
    return decks;
}

Audit audit_game(const Game& game, const AuditRequest& request) {
    Audit audit{&game};
    std::vector<const Deck*> decks = decks_named(game, request.decks);
    for (const Deck& other : game.decks) {
        if (request.decks.empty() && other.kind != ComponentKind::deck && declares_musts(other))
            decks.push_back(&other);
    }
    Conditions conditions(game);
    for (const Deck* deck : decks) {
        if (deck->cards.empty()) continue;
        audit.decks.push_back(
            {survey_of(*deck), read_musts(game, *deck, conditions, audit.findings)});
    }
    check_request(audit, request);
    for (DeckAudit& deck : audit.decks) audit_deck(deck, request, conditions, audit.findings);
    audit.findings.drop_repeats();
    apply_acceptances(game, audit.findings);
    return audit;
}

} // namespace playproof::audit

// Finds the column of copies by its heading, never by its position, and asks where it cannot tell.

#include "base/text.hpp"
#include "spreadsheet/cell_value.hpp"
#include "spreadsheet/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

namespace playproof::spreadsheet {
namespace {

/// How surely a heading means copies, from least to most.
enum class Confidence : std::uint8_t { no, vague, qualified, amount, qualified_copies, sure };

Confidence confidence_in(const std::string& label) {
    using enum Words;
    const std::vector<std::string> words = words_of(label);
    const bool alone = std::ranges::all_of(words, [](const std::string& word) {
        return word == "how" || is_among(word, {filler, copies, count, amount, maybe_count});
    });
    if (alone && has_word(label, {copies, count})) return Confidence::sure;
    if (alone && has_word(label, {amount})) return Confidence::amount;
    if (alone && has_word(label, {maybe_count})) {
        // "Number of cards" says it; "Card number" does not.
        const bool of_cards = words.size() > 1 && std::ranges::count(words, "cards") > 0;
        return of_cards ? Confidence::amount : Confidence::vague;
    }
    const bool says_copies = has_word(label, {copies});
    if (has_word(label, {statistic})) return says_copies ? Confidence::vague : Confidence::no;
    if (says_copies) return Confidence::qualified_copies;
    return has_word(label, {count, amount}) ? Confidence::qualified : Confidence::no;
}

/// What a column's heading and values say of its holding the copies.
struct Claim {
    const GridColumn* column;
    Confidence heading;
    Confidence rank = Confidence::no; ///< its heading's, as far as its values bear that out
    bool mostly_counts = false;
    bool could_be_copies = false;  ///< small whole numbers in nearly every row, not a numbering
    bool looks_like_money = false; ///< large, or all different and far apart
};

Claim claim_of(const TablePlan& table, const GridColumn& column) {
    Claim claim{&column, confidence_in(column.label)};
    const std::vector<const Cell*> cells = table.cells_of(column);
    std::vector<std::int64_t> counts;
    for (const Cell* cell : cells) {
        if (const auto count = read_count(*cell)) counts.push_back(*count);
    }
    claim.mostly_counts = !counts.empty() && counts.size() * 2 >= cells.size();
    if (column.headed &&
        (column.key.empty() || has_word(column.map_label, {Words::copies, Words::count}))) {
        // Under a sure heading, what is not a count is a mistake to report.
        if (claim.heading == Confidence::sure) claim.rank = Confidence::qualified;
        if (claim.mostly_counts) claim.rank = claim.heading;
    }
    if (!claim.mostly_counts) return claim;
    const auto [least, most] = std::ranges::minmax(counts);
    const bool rising = std::ranges::adjacent_find(counts, std::greater_equal()) == counts.end();
    const bool distinct = std::set(counts.begin(), counts.end()).size() == counts.size();
    const auto size = std::ssize(counts);
    const bool numbering = size > 8 ? distinct || most * 2 > size + 60
                                    : rising && most - least < size && (least <= 1 || size > 3);
    const bool full =
        size * 10 >= std::max(std::ssize(first_rows(table.body, 2'000)) * 6, std::ssize(cells) * 9);
    claim.could_be_copies = full && !numbering && column.key.empty() && most > 1 &&
                            most <= (claim.heading == Confidence::vague ? 200 : 20);
    claim.looks_like_money =
        most > 60 || (distinct && size > 2 && most >= 10 * std::max<std::int64_t>(least, 1));
    return claim;
}

std::string choices(const TablePlan& table, const std::vector<Claim>& claims) {
    std::vector<std::string> typed;
    for (const Claim& claim : claims) {
        const GridColumn& column = *claim.column;
        const auto is_alike = [&](const Claim& c) { return c.column->label == column.label; };
        const bool by_letter = !column.headed || std::ranges::count_if(claims, is_alike) > 1;
        typed.push_back(table.context.setting(
            "count_column", by_letter ? column_letters(column.number) : column.label));
    }
    return listed(typed);
}

std::string hint_to_choose(const TablePlan& table, const std::vector<Claim>& claims,
                           const char* then) {
    return fmt::format("add {}{} or {} for one of each", choices(table, claims), then,
                       table.context.setting("count_column", "none"));
}

void ask(const TablePlan& table, const std::vector<Claim>& claims, const std::string& question,
         const char* then, bool needs_answer) {
    const Place& place = claims[0].column->place;
    const std::string hint = hint_to_choose(table, claims, then);
    if (needs_answer) {
        table.diagnostics.refuse(Code::count_column, question, place, hint);
    } else {
        table.diagnostics.warn(Code::count_column, question + " One of each was taken", place,
                               hint);
    }
}

/// For a table in which no heading speaks of copies.
void ask_about_numbers(const TablePlan& table, std::vector<Claim> claims) {
    std::erase_if(claims, [](const Claim& c) {
        return !c.mostly_counts || c.column->is_skipped ||
               std::ranges::count(words_of(c.column->label), "id") > 0;
    });
    const bool is_only = claims.size() == 1;
    const auto is_vague = [](const Claim& c) {
        return c.could_be_copies && c.heading == Confidence::vague;
    };
    const bool has_vague = std::ranges::any_of(claims, is_vague);
    std::erase_if(claims, [&](const Claim& c) {
        return has_vague ? !is_vague(c)
                         : !c.could_be_copies || has_word(c.column->label, {Words::statistic});
    });
    const GridColumn* first = claims.empty() ? nullptr : claims[0].column;
    // Other card tools take a first column without a heading for the counts.
    const bool leads = first == &table.columns.begin()->second && !first->headed;
    if (has_vague || (first && table.header && (leads || is_only))) {
        return ask(
            table, claims,
            fmt::format("does the column {} hold the count of each card?", quote(first->label)),
            " if so,", has_vague);
    }
    table.diagnostics
        .note(Code::count_column,
              "no column is headed count, qty or copies, so each row is one card",
              {table.grid.source},
              first ? "if one holds the counts, add " + choices(table, claims) : "")
        .is_retold = true;
}

} // namespace

void find_count_column(TablePlan& table) {
    if (const auto& told = table.context.settings.count_column) {
        if (lower(*told) == "none") return;
        table.counts = table.column_named(*told);
        if (table.counts) return;
    }
    std::vector<Claim> claims;
    for (const auto& [number, column] : table.columns) claims.push_back(claim_of(table, column));
    const Confidence best = std::ranges::max(claims, {}, &Claim::rank).rank;
    if (best < Confidence::qualified) return ask_about_numbers(table, claims);
    std::erase_if(claims, [&](const Claim& c) { return c.rank != best; });
    // Beside "Count", a "Total count" is a sum.
    const auto is_one_word = [](const Claim& c) { return words_of(c.column->label).size() == 1; };
    if (std::ranges::count_if(claims, is_one_word) == 1)
        std::erase_if(claims, std::not_fn(is_one_word));
    // "Jewel count" and "Bottle count" more likely count things on the card than copies of it.
    const bool is_qualified = claims[0].heading == Confidence::qualified;
    if (claims.size() > 1) {
        std::vector<std::string> labels;
        for (const Claim& claim : claims) labels.push_back(quote(claim.column->label));
        return ask(table, claims,
                   fmt::format("which column holds the count of each card: {}?", listed(labels)),
                   ";", !is_qualified);
    }
    table.counts = claims[0].column;
    table.doubts_counts =
        is_qualified || (best == Confidence::amount && claims[0].looks_like_money);
    Diagnostic& finding =
        tell(table.diagnostics, !table.doubts_counts, Code::count_column,
             "the count of each card comes from the column " + quote(table.counts->label),
             table.counts->place,
             table.doubts_counts ? hint_to_choose(table, claims, " to confirm it,") : "");
    finding.is_retold = !table.doubts_counts;
    if (!table.doubts_counts) finding.details.set("column", table.counts->label);
}

} // namespace playproof::spreadsheet

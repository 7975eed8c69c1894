// Finds the column of copies by its heading, never by its position, and asks where it cannot tell.

#include "base/text.hpp"
#include "spreadsheet/plan.hpp"
#include "spreadsheet/vocabulary.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace playproof::spreadsheet {
namespace {

/// How surely a column holds the copies, from least to most.
enum class Confidence : std::uint8_t {
    no,
    small_numbers, ///< only its values suggest it
    vague,         ///< "#"
    qualified,     ///< "Jewel count", which may as well count things on the card
    miscounted,    ///< "Qty", above cells that are no counts: a mistake to report
    amount,
    qualified_copies,
    sure,
};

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

bool all_differ(const std::vector<std::int64_t>& counts) {
    return std::set(counts.begin(), counts.end()).size() == counts.size();
}

/// Whole numbers up to `limit` in nearly every row, which do not merely number the rows.
bool could_be_copies(const TablePlan& table, const Survey& found, int limit) {
    const auto size = std::ssize(found.counts);
    if (size * 10 < std::ssize(table.body) * 6 || size * 10 < found.filled * 9) return false;
    const auto [least, most] = std::ranges::minmax(found.counts);
    const bool is_run =
        std::ranges::is_sorted(found.counts) && most - least < size && (least <= 1 || size > 3);
    const bool numbering = size > 8 ? all_differ(found.counts) || most * 2 > size + 60
                                    : all_differ(found.counts) && is_run;
    return !numbering && most > 1 && most <= limit;
}

/// Large, or all different and far apart.
bool looks_like_money(const Survey& found) {
    const auto [least, most] = std::ranges::minmax(found.counts);
    const bool is_spread =
        all_differ(found.counts) && most >= 10 * std::max<std::int64_t>(least, 1);
    return most > 60 || (is_spread && found.counts.size() > 2);
}

bool mostly_counts(const Survey& found) {
    return found.filled > 0 && std::ssize(found.counts) * 2 >= found.filled;
}

/// Whole numbers that are read, and are not ids.
bool holds_quantities(const GridColumn& column) {
    return mostly_counts(column.survey) && !column.is_skipped &&
           std::ranges::count(words_of(column.label), "id") == 0;
}

/// That of its heading, as far as its values bear it out.
Confidence confidence_in(const TablePlan& table, const GridColumn& column) {
    using enum Confidence;
    if (!column.key.empty() && !has_word(column.map_label, {Words::copies, Words::count}))
        return no;
    const Confidence heading = column.headed ? confidence_in(column.label) : no;
    if (heading >= qualified && mostly_counts(column.survey)) return heading;
    if (heading == sure) return miscounted;
    if (!holds_quantities(column) || !column.key.empty()) return no;
    if (heading == vague && could_be_copies(table, column.survey, 200)) return vague;
    const bool is_statistic = has_word(column.label, {Words::statistic});
    return !is_statistic && could_be_copies(table, column.survey, 20) ? small_numbers : no;
}

using Columns = std::vector<const GridColumn*>;

std::string hint_to_choose(const TablePlan& table, const Columns& columns) {
    TablePlan::Answers answers;
    for (const GridColumn* column : columns | std::views::take(24)) {
        const bool by_label = column->headed && table.column_named(column->label) == column;
        answers.emplace_back(by_label ? column->label : column_letters(column->number), "");
    }
    answers.back().second = "if it holds the counts";
    answers.emplace_back("none", "for one of each");
    return table.ask_for("count_column", answers);
}

/// Small numbers are worth a question if they are the table's only ones, or come first without a
/// heading, where other card tools keep the counts.
bool stands_out(const TablePlan& table, const GridColumn& column) {
    const bool leads = !column.headed && column.number == table.columns.begin()->first;
    const auto all = std::views::values(table.columns);
    return table.header && (leads || std::ranges::count_if(all, holds_quantities) == 1);
}

void ask(const TablePlan& table, const Columns& columns, bool needs_answer) {
    std::vector<std::string> labels;
    for (const GridColumn* column : columns) labels.push_back(quote(column->label));
    const std::string question =
        labels.size() == 1 ? "does the column " + labels[0] + " hold the count of each card?"
                           : "which column holds the count of each card: " + listed(labels) + "?";
    const std::string hint = hint_to_choose(table, columns);
    const Place& place = columns[0]->place;
    if (needs_answer) {
        table.diagnostics.refuse(Code::count_column, question, place, hint);
    } else {
        table.diagnostics.warn(Code::count_column, question + " One of each was taken", place,
                               hint);
    }
}

} // namespace

void find_count_column(TablePlan& table) {
    using enum Confidence;
    if (const auto& told = table.context.settings.count_column) {
        if (lower(*told) == "none") return;
        table.counts = table.column_named(*told);
        if (table.counts) return;
    }
    std::map<Confidence, Columns> ranks;
    for (const auto& [number, column] : table.columns)
        ranks[confidence_in(table, column)].push_back(&column);
    auto& [best, columns] = *ranks.rbegin();
    if (best == no || (best == small_numbers && !stands_out(table, *columns[0]))) {
        const char* message = "no column is headed count, qty or copies, so each row is one card";
        const std::string hint = best == no ? "" : hint_to_choose(table, columns);
        table.diagnostics.note(Code::count_column, message, {table.grid.source}, hint).is_retold =
            true;
        return;
    }
    if (best <= vague) return ask(table, columns, best == vague);
    // Beside "Count", a "Total count" is a sum.
    const auto is_long = [](const GridColumn* c) { return words_of(c->label).size() > 1; };
    if (std::ranges::count_if(columns, is_long) + 1 == std::ssize(columns))
        std::erase_if(columns, is_long);
    if (columns.size() > 1) return ask(table, columns, best != qualified);
    table.counts = columns[0];
    const GridColumn& counts = *table.counts;
    table.doubts_counts = best == qualified || (best == amount && looks_like_money(counts.survey));
    Diagnostic& finding =
        tell(table.diagnostics, !table.doubts_counts, Code::count_column,
             "the count of each card comes from the column " + quote(counts.label), counts.place,
             table.doubts_counts ? hint_to_choose(table, columns) : "");
    finding.is_retold = !table.doubts_counts;
    if (!table.doubts_counts) finding.details.set("column", counts.label);
}

} // namespace playproof::spreadsheet

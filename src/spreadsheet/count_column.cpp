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
    const std::vector<std::string> words = words_of(label);
    const auto has = [&](Words kind) {
        return std::ranges::any_of(words, [&](const auto& word) { return is_among(word, kind); });
    };
    const bool alone = std::ranges::all_of(words, [](const std::string& word) {
        return is_among(word, Words::filler) || is_among(word, Words::copies) ||
               is_among(word, Words::count) || is_among(word, Words::amount) ||
               is_among(word, Words::maybe_count) || word == "how";
    });
    if (alone && (has(Words::copies) || has(Words::count))) return Confidence::sure;
    if (alone && has(Words::amount)) return Confidence::amount;
    if (alone && has(Words::maybe_count)) {
        // "Number of cards" says it; "Card number" does not.
        const bool of_cards = words.size() > 1 && std::ranges::count(words, "cards") > 0;
        return of_cards ? Confidence::amount : Confidence::vague;
    }
    if (has(Words::copies))
        return has(Words::statistic) ? Confidence::vague : Confidence::qualified_copies;
    if (has(Words::statistic)) return Confidence::no;
    return has(Words::count) || has(Words::amount) ? Confidence::qualified : Confidence::no;
}

/// What a column's values could be.
struct Profile {
    bool mostly_counts = false;
    bool could_be_copies = false; ///< small whole numbers in nearly every row, not a numbering
    std::int64_t largest = 0;
    bool looks_like_money = false; ///< large, or all different and far apart
};

Profile profile_of(const TablePlan& table, const GridColumn& column) {
    const std::vector<const Cell*> cells = table.cells_of(column);
    std::vector<std::int64_t> counts;
    for (const Cell* cell : cells) {
        if (const auto count = read_count(*cell)) counts.push_back(*count);
    }
    if (counts.empty()) return {};
    const std::int64_t largest = std::ranges::max(counts);
    const bool rising = std::ranges::adjacent_find(counts, std::greater_equal()) == counts.end();
    const bool distinct = std::set(counts.begin(), counts.end()).size() == counts.size();
    const bool numbering = counts.size() > 8 ? distinct || largest * 2 > std::ssize(counts) + 60
                                             : rising && largest - counts[0] < std::ssize(counts) &&
                                                   (counts[0] <= 1 || counts.size() > 3);
    const bool full = counts.size() * 10 >= std::min<std::size_t>(table.body.size(), 2000) * 6;
    return {counts.size() * 2 >= cells.size(),
            counts.size() * 10 >= cells.size() * 9 && full && !numbering && largest > 1 &&
                largest <= 200,
            largest,
            largest > 60 || (distinct && counts.size() > 2 &&
                             largest >= 10 * std::max<std::int64_t>(std::ranges::min(counts), 1))};
}

std::string choices(const std::vector<const GridColumn*>& columns, const ReadContext& context) {
    std::vector<std::string> typed;
    for (const GridColumn* column : columns) {
        const bool repeated = std::ranges::count(columns, column->label, &GridColumn::label) > 1;
        const bool by_letter = repeated || !column->headed;
        typed.push_back(context.setting("count_column", by_letter ? column_letters(column->number)
                                                                  : column->label));
    }
    return listed(typed);
}

std::string one_of_each(const ReadContext& context) {
    return context.setting("count_column", "none") + " for one of each";
}

void ask_about_counts(const TablePlan& table, const ReadContext& context,
                      Diagnostics& diagnostics) {
    std::vector<const GridColumn*> vague;
    std::vector<const GridColumn*> possible;
    int numeric = 0;
    for (const auto& [number, column] : table.columns) {
        const Profile profile = profile_of(table, column);
        const std::vector<std::string> words = words_of(column.label);
        if (std::ranges::count(words, "id") > 0 || column.is_skipped || !profile.mostly_counts)
            continue;
        ++numeric;
        if (!profile.could_be_copies || !column.key.empty()) continue;
        if (confidence_in(column.label) == Confidence::vague) {
            vague.push_back(&column);
        } else if (!has_word(column.label, Words::statistic) && profile.largest <= 20) {
            possible.push_back(&column);
        }
    }
    // Other card tools take a first column without a heading for the counts.
    const bool leads = !possible.empty() && !possible[0]->headed &&
                       possible[0]->number == table.columns.begin()->first;
    const bool likely =
        !vague.empty() || (table.header && (leads || (possible.size() == 1 && numeric == 1)));
    const auto& asked = vague.empty() ? possible : vague;
    if (likely) {
        const auto message = fmt::format("does the column {} hold the count of each card?",
                                         quote(asked.front()->label));
        const auto hint =
            fmt::format("add {} if so, or {}", choices(asked, context), one_of_each(context));
        if (vague.empty()) {
            diagnostics.warn(Code::count_column, message + " One of each was taken",
                             asked[0]->place, hint);
        } else {
            diagnostics.refuse(Code::count_column, message, asked[0]->place, hint);
        }
        return;
    }
    diagnostics.note(
        Code::count_column, "no column is headed count, qty or copies, so each row is one card",
        {table.grid.source},
        asked.empty() ? "" : "if one holds the counts, add " + choices(asked, context));
}

std::vector<const GridColumn*> likeliest_columns(const TablePlan& table, Confidence& best) {
    std::vector<const GridColumn*> found;
    best = Confidence::qualified;
    for (const auto& [number, column] : table.columns) {
        if (!column.headed || (!column.key.empty() && !has_word(column.map_label, Words::copies) &&
                               !has_word(column.map_label, Words::count))) {
            continue;
        }
        Confidence confidence = confidence_in(column.label);
        if (confidence < Confidence::qualified) continue;
        if (!profile_of(table, column).mostly_counts) {
            // Under a sure heading, what is not a count is a mistake to report.
            if (confidence != Confidence::sure) continue;
            confidence = Confidence::qualified;
        }
        if (confidence > best) found.clear();
        if (confidence >= best) found.push_back(&column);
        best = std::max(best, confidence);
    }
    // Beside "Count", a "Total count" is a sum.
    const auto is_one_word = [](const GridColumn* column) {
        return words_of(column->label).size() == 1;
    };
    if (std::ranges::count_if(found, is_one_word) == 1)
        std::erase_if(found, std::not_fn(is_one_word));
    return found;
}

} // namespace

void find_count_column(TablePlan& table, const ReadContext& context, Diagnostics& diagnostics) {
    if (const auto& told = context.settings.count_column) {
        if (lower(*told) == "none") return;
        table.counts = table.column_named(*told);
        if (table.counts) return;
    }
    Confidence confidence = Confidence::no;
    const std::vector<const GridColumn*> found = likeliest_columns(table, confidence);
    if (found.empty()) return ask_about_counts(table, context, diagnostics);
    const GridColumn& column = *found.front();
    if (found.size() > 1) {
        std::vector<std::string> labels;
        for (const GridColumn* one : found) labels.push_back(quote(one->label));
        const auto message =
            fmt::format("which column holds the count of each card: {}?", listed(labels));
        const auto hint =
            fmt::format("add {}; or {}", choices(found, context), one_of_each(context));
        // "Jewel count" and "Bottle count" more likely count things on the card than copies of it.
        if (confidence_in(column.label) == Confidence::qualified) {
            diagnostics.warn(Code::count_column, message + " One of each was taken", column.place,
                             hint);
        } else {
            diagnostics.refuse(Code::count_column, message, column.place, hint);
        }
        return;
    }
    const auto message =
        fmt::format("the count of each card comes from the column {}", quote(column.label));
    table.counts = &column;
    table.doubts_counts =
        (confidence == Confidence::qualified && confidence_in(column.label) != Confidence::sure) ||
        (confidence == Confidence::amount && profile_of(table, column).looks_like_money);
    if (table.doubts_counts) {
        diagnostics.warn(Code::count_column, message, column.place,
                         fmt::format("add {} to confirm it, or {}", choices(found, context),
                                     one_of_each(context)));
    } else {
        diagnostics.note(Code::count_column, message, column.place)
            .details.set("column", column.label);
    }
}

} // namespace playproof::spreadsheet

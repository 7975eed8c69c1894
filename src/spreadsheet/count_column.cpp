#include "spreadsheet/count_column.hpp"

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
enum class Sureness : std::uint8_t { no, vague, qualified, amount, qualified_copies, sure };

Sureness sureness_of(const std::string& label) {
    const std::vector<std::string> words = words_of(label);
    const auto has = [&](Words kind) {
        return std::ranges::any_of(words, [&](const auto& word) { return is_among(word, kind); });
    };
    const bool alone = std::ranges::all_of(words, [](const std::string& word) {
        return is_among(word, Words::filler) || is_among(word, Words::copies) ||
               is_among(word, Words::count) || is_among(word, Words::amount) ||
               is_among(word, Words::maybe_count) || word == "how";
    });
    if (alone && (has(Words::copies) || has(Words::count))) return Sureness::sure;
    if (alone && has(Words::amount)) return Sureness::amount;
    if (alone && has(Words::maybe_count)) {
        // "Number of cards" says it; "Card number" does not.
        const bool of_cards = words.size() > 1 && std::ranges::count(words, "cards") > 0;
        return of_cards ? Sureness::amount : Sureness::vague;
    }
    if (has(Words::copies))
        return has(Words::statistic) ? Sureness::vague : Sureness::qualified_copies;
    if (has(Words::statistic)) return Sureness::no;
    return has(Words::count) || has(Words::amount) ? Sureness::qualified : Sureness::no;
}

/// What a column's values could be.
struct Profile {
    bool mostly_counts = false;
    bool could_be_copies = false; ///< small whole numbers in nearly every row, not a numbering
    std::int64_t largest = 0;
};

Profile profile_of(const Table& table, const Column& column) {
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
            largest};
}

std::string choices(const std::vector<const Column*>& columns, const Reading& reading) {
    std::vector<std::string> typed;
    for (const Column* column : columns) {
        const bool repeated = std::ranges::count(columns, column->label, &Column::label) > 1;
        const bool by_letter = repeated || !column->headed;
        typed.push_back(reading.setting("count_column", by_letter ? column_letters(column->number)
                                                                  : column->label));
    }
    return listed(typed);
}

std::string one_of_each(const Reading& reading) {
    return reading.setting("count_column", "none") + " for one of each";
}

void ask_about_counts(const Table& table, const Reading& reading, Diagnostics& diagnostics) {
    std::vector<const Column*> vague;
    std::vector<const Column*> possible;
    int numeric = 0;
    for (const auto& [number, column] : table.columns) {
        const Profile profile = profile_of(table, column);
        const std::vector<std::string> words = words_of(column.label);
        if (std::ranges::count(words, "id") > 0 || !profile.mostly_counts) continue;
        ++numeric;
        if (!profile.could_be_copies || !column.key.empty()) continue;
        if (sureness_of(column.label) == Sureness::vague) {
            vague.push_back(&column);
        } else if (!has_word(column.label, Words::statistic) && profile.largest <= 20) {
            possible.push_back(&column);
        }
    }
    const bool likely = !vague.empty() || (possible.size() == 1 && numeric == 1 && table.header);
    const auto& asked = vague.empty() ? possible : vague;
    if (likely) {
        const auto message = fmt::format("does the column {} hold the count of each card?",
                                         quote(asked.front()->label));
        const auto hint =
            fmt::format("add {} if so, or {}", choices(asked, reading), one_of_each(reading));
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
        asked.empty() ? "" : "if one holds the counts, add " + choices(asked, reading));
}

std::vector<const Column*> likeliest_columns(const Table& table, Sureness& best) {
    std::vector<const Column*> found;
    best = Sureness::qualified;
    for (const auto& [number, column] : table.columns) {
        if (!column.headed || (!column.key.empty() && !has_word(column.map_label, Words::copies) &&
                               !has_word(column.map_label, Words::count))) {
            continue;
        }
        Sureness sureness = sureness_of(column.label);
        if (sureness < Sureness::qualified) continue;
        if (!profile_of(table, column).mostly_counts) {
            // Under a sure heading, what is not a count is a mistake to report.
            if (sureness != Sureness::sure) continue;
            sureness = Sureness::qualified;
        }
        if (sureness > best) found.clear();
        if (sureness >= best) found.push_back(&column);
        best = std::max(best, sureness);
    }
    // Beside "Count", a "Total count" is a sum.
    const auto is_one_word = [](const Column* column) {
        return words_of(column->label).size() == 1;
    };
    if (std::ranges::count_if(found, is_one_word) == 1)
        std::erase_if(found, std::not_fn(is_one_word));
    return found;
}

} // namespace

const Column* named_count_column(const Table& table, const std::string& name) {
    const std::string wanted = field_name(tidy(name));
    const auto first = [&](auto matches) -> const Column* {
        for (const auto& [number, column] : table.columns) {
            if (matches(column)) return &column;
        }
        return nullptr;
    };
    const Column* found = first([&](const Column& c) { return c.label == name; });
    if (!found) found = first([&](const Column& c) { return field_name(c.label) == wanted; });
    if (!found) found = first([&](const Column& c) { return c.key.empty() && c.name == wanted; });
    if (!found) found = first([&](const Column& c) { return column_letters(c.number) == name; });
    return found;
}

const Column* find_count_column(const Table& table, const Reading& reading,
                                Diagnostics& diagnostics) {
    if (const auto& told = reading.settings.count_column) {
        if (lower(*told) == "none") return nullptr;
        if (const Column* named = named_count_column(table, *told)) return named;
    }
    Sureness sureness = Sureness::no;
    const std::vector<const Column*> found = likeliest_columns(table, sureness);
    if (found.empty()) {
        ask_about_counts(table, reading, diagnostics);
        return nullptr;
    }
    const Column& column = *found.front();
    if (found.size() > 1) {
        std::vector<std::string> labels;
        for (const Column* one : found) labels.push_back(quote(one->label));
        diagnostics.refuse(
            Code::count_column,
            fmt::format("which column holds the count of each card: {}?", listed(labels)),
            column.place,
            fmt::format("add {}; or {}", choices(found, reading), one_of_each(reading)));
        return nullptr;
    }
    const auto message =
        fmt::format("the count of each card comes from the column {}", quote(column.label));
    // Large amounts are more often money than copies.
    const bool is_doubtful =
        (sureness == Sureness::qualified && sureness_of(column.label) != Sureness::sure) ||
        (sureness == Sureness::amount && profile_of(table, column).largest > 60);
    if (is_doubtful) {
        diagnostics.warn(Code::count_column, message, column.place,
                         fmt::format("add {} to confirm it, or {}", choices(found, reading),
                                     one_of_each(reading)));
    } else {
        diagnostics.note(Code::count_column, message, column.place)
            .details.set("column", column.label);
    }
    return &column;
}

} // namespace playproof::spreadsheet

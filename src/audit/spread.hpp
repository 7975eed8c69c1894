#pragma once

// How a deck's cards are spread over one field, and over two. Every copy counts, and values are
// taken as they are written, slips and all.

#include "audit/survey.hpp"

namespace playproof::audit {

/// A value, a range of numbers, or all that has no row of its own.
struct Bucket {
    enum class Kind : std::uint8_t { value, range, others, blank };

    Kind kind = Kind::value;
    std::string label;
    Value value; ///< for a range, its ends: from the first, and below the second
    int cards = 0;
    int designs = 0;
};

struct NumberSummary {
    double min = 0, median = 0, mean = 0, max = 0;
};

struct Spread {
    const Column* column = nullptr;
    int filled = 0; ///< cards
    int distinct = 0;
    std::optional<NumberSummary> numbers;
    std::vector<Bucket> buckets; ///< none, unless it is a number or a category
};

struct Cross {
    const Column* rows = nullptr;
    const Column* columns = nullptr;
    std::vector<Bucket> row_buckets, column_buckets;
    std::vector<std::vector<int>> cards; ///< by row, then column
    /// Where the columns are numbers, their mean in each row that has any.
    std::vector<std::optional<double>> means;
};

/// The least of 1, 2, 5, 10, 20... and their tenths that is no less than `rough`.
double round_step(double rough);
Spread spread_of(const Survey& survey, const Column& column);
Cross cross_of(const Survey& survey, const Column& rows, const Column& columns);

} // namespace playproof::audit

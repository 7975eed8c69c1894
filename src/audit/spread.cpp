#include "audit/spread.hpp"

#include "audit/wording.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::audit {
namespace {

constexpr std::size_t most_buckets = 24;
constexpr double ranges_wanted = 12;

std::vector<const Value*> items_of(const Value& value) {
    if (!value.is_list()) return {&value};
    std::vector<const Value*> items;
    for (const Value& item : value.list()) items.push_back(&item);
    return items;
}

Value number_value(double number) {
    const bool is_whole = number == std::floor(number) && std::abs(number) < 1e15;
    return is_whole ? Value(static_cast<std::int64_t>(number)) : Value(number);
}

/// Sorts the values of one column into buckets.
class Axis {
public:
    Axis(const Survey& survey, const Column& column) : column_(column) {
        for (const FilledCell& cell : column.all_cells) {
            for (const Value* item : items_of(cell.field->value)) tally(*item, cell);
        }
        if (numbers_.size() > most_buckets) {
            add_ranges();
        } else {
            add_numbers();
        }
        add_texts();
        buckets_.push_back({Bucket::Kind::others, "(others)"});
        buckets_.push_back({Bucket::Kind::blank, "(blank)"});
        for (const Card& card : survey.deck->cards) {
            for (const std::size_t at : buckets_of(card)) {
                buckets_[at].cards += card.count;
                ++buckets_[at].designs;
            }
        }
    }

    /// With "others" and "blank" last, even if they are empty.
    const std::vector<Bucket>& buckets() const { return buckets_; }
    bool is_shown(std::size_t at) const {
        return at + 2 < buckets_.size() || buckets_[at].cards > 0;
    }
    int distinct() const { return static_cast<int>(numbers_.size() + texts_.size()); }

    /// A card with a list is in the bucket of each item, but in none twice.
    std::set<std::size_t> buckets_of(const Card& card) const {
        std::set<std::size_t> found;
        if (const Field* field = column_.of(card)) {
            for (const Value* item : items_of(field->value)) found.insert(bucket_of(*item));
        }
        if (found.empty()) found.insert(buckets_.size() - 1);
        return found;
    }

    std::optional<NumberSummary> summary() const {
        if (numbers_.empty()) return std::nullopt;
        NumberSummary summary{.min = numbers_.begin()->first, .max = numbers_.rbegin()->first};
        std::int64_t total = 0;
        for (const auto& [number, tally] : numbers_) total += tally.cards;
        std::int64_t before = 0;
        for (const auto& [number, tally] : numbers_) {
            summary.mean +=
                number * (static_cast<double>(tally.cards) / static_cast<double>(total));
            for (const std::int64_t middle : {(total - 1) / 2, total / 2}) {
                if (middle >= before && middle < before + tally.cards) summary.median += number / 2;
            }
            before += tally.cards;
        }
        return summary;
    }

private:
    struct Tally {
        std::int64_t cards = 0;
        std::string label;
        Value value;
        std::optional<std::size_t> bucket;
    };

    bool is_measured(const Value& value) const {
        return column_.role == Role::number && value.is_number() && std::abs(value.number()) < 1e15;
    }

    void tally(const Value& item, const FilledCell& cell) {
        Tally& tally = is_measured(item) ? numbers_[item.number()] : texts_[item.to_text()];
        if (tally.cards == 0) {
            tally.label =
                brief(&item == &cell.field->value ? cell.field->text() : item.to_text(), 32);
            tally.value = item;
        }
        tally.cards += cell.card->count;
    }

    bool are_whole() const {
        return std::ranges::all_of(
            numbers_, [](const auto& each) { return each.first == std::floor(each.first); });
    }

    void add_numbers() {
        // A cost that no card has is part of the curve, if the gaps are not most of it.
        const auto fills_gap = [&](double from, double to) {
            return to - from <= 3 && numbers_.size() > 2 && are_whole() && has_neighbours();
        };
        std::optional<double> last;
        for (auto& [number, tally] : numbers_) {
            if (last && fills_gap(*last, number)) {
                for (auto gap = std::llround(*last) + 1; gap < std::llround(number); ++gap) {
                    buckets_.push_back({Bucket::Kind::value, std::to_string(gap), gap});
                }
            }
            tally.bucket = buckets_.size();
            buckets_.push_back({Bucket::Kind::value, tally.label, tally.value});
            last = number;
        }
    }

    bool has_neighbours() const {
        return std::ranges::any_of(
            numbers_, [&](const auto& each) { return numbers_.contains(each.first + 1); });
    }

    void add_ranges() {
        const double min = numbers_.begin()->first;
        const double max = numbers_.rbegin()->first;
        const bool whole = are_whole();
        // A finer step than this would be lost in the numbers' own rounding.
        const double finest = std::max({std::abs(min), std::abs(max), 1e-200}) * 1e-9;
        const double step = round_step(std::max((max - min) / ranges_wanted, finest));
        const auto steps_to = [&](double number) {
            return std::llround(std::floor(number / step + 1e-6 * !whole));
        };
        for (auto at = steps_to(min); at <= steps_to(max); ++at) {
            const double from = static_cast<double>(at) * step;
            const std::string end = whole ? " to " + number_text(from + step - 1)
                                          : " to under " + number_text(from + step);
            buckets_.push_back({Bucket::Kind::range, number_text(from) + end,
                                Value::List{number_value(from), number_value(from + step)}});
        }
        for (auto& [number, tally] : numbers_) {
            tally.bucket = static_cast<std::size_t>(steps_to(number) - steps_to(min));
        }
    }

    void add_texts() {
        std::vector<Tally*> commonest;
        for (auto& [text, tally] : texts_) commonest.push_back(&tally);
        std::ranges::stable_sort(commonest, std::greater(), &Tally::cards);
        commonest.resize(
            std::min(commonest.size(), numbers_.empty() ? most_buckets : most_buckets / 4));
        for (Tally* tally : commonest) {
            tally->bucket = buckets_.size();
            buckets_.push_back({Bucket::Kind::value, tally->label, tally->value});
        }
    }

    std::size_t bucket_of(const Value& item) const {
        const Tally& tally =
            is_measured(item) ? numbers_.at(item.number()) : texts_.at(item.to_text());
        return tally.bucket.value_or(buckets_.size() - 2);
    }

    const Column& column_;
    std::map<double, Tally> numbers_;
    std::map<std::string, Tally> texts_;
    std::vector<Bucket> buckets_;
};

/// Those of `all` that stand for the axis's buckets that are shown.
template <typename Item>
std::vector<Item> shown_of(const Axis& axis, const std::vector<Item>& all) {
    std::vector<Item> shown;
    for (std::size_t at = 0; at < all.size(); ++at) {
        if (axis.is_shown(at)) shown.push_back(all[at]);
    }
    return shown;
}

} // namespace

double round_step(double rough) {
    const double power = std::pow(10.0, std::floor(std::log10(rough)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= rough) return factor * power;
    }
    return 10 * power;
}

Spread spread_of(const Survey& survey, const Column& column) {
    Spread spread{&column};
    for (const FilledCell& cell : column.all_cells) spread.filled += cell.card->count;
    if (column.role != Role::number && column.role != Role::category) {
        std::unordered_set<std::string> values;
        for (const FilledCell& cell : column.all_cells) values.insert(cell.field->value.to_text());
        spread.distinct = static_cast<int>(values.size());
        return spread;
    }
    const Axis axis(survey, column);
    spread.distinct = axis.distinct();
    spread.numbers = axis.summary();
    spread.buckets = shown_of(axis, axis.buckets());
    return spread;
}

Cross cross_of(const Survey& survey, const Column& rows, const Column& columns) {
    const Axis down(survey, rows);
    const Axis across(survey, columns);
    const std::size_t height = down.buckets().size();
    std::vector cards(height, std::vector<int>(across.buckets().size()));
    std::vector<std::optional<double>> means(height);
    std::vector<double> weights(height);
    for (const Card& card : survey.deck->cards) {
        const Field* field = columns.of(card);
        for (const std::size_t row : down.buckets_of(card)) {
            for (const std::size_t column : across.buckets_of(card))
                cards[row][column] += card.count;
            if (!field || !field->value.is_number()) continue;
            means[row] = means[row].value_or(0) + field->value.number() * card.count;
            weights[row] += card.count;
        }
    }
    for (std::size_t row = 0; row < height; ++row) {
        cards[row] = shown_of(across, cards[row]);
        if (means[row]) *means[row] /= weights[row];
    }
    Cross cross{&rows, &columns, shown_of(down, down.buckets()), shown_of(across, across.buckets()),
                shown_of(down, cards)};
    if (columns.role == Role::number) cross.means = shown_of(down, means);
    return cross;
}

} // namespace playproof::audit

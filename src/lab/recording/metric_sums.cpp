#include "lab/recording/metric_sums.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::lab {
namespace {

std::int64_t to_three_digits(double value) {
    const double bounded = std::isnan(value) ? 0 : std::clamp(value, -1e15, 1e15);
    std::int64_t step = 1;
    while (std::abs(bounded) >= 1000.0 * static_cast<double>(step)) step *= 10;
    return std::llround(bounded / static_cast<double>(step)) * step;
}

/// The widest gap is biased upwards by noise, so the interval covers every pair of seats at once.
std::optional<Estimate> estimate_seat_gap(const MetricSums& sums) {
    std::vector<MetricTotal> seats;
    for (const std::string& seat : sums.subjects(Metric::seat_win)) {
        seats.push_back(sums.read(Metric::seat_win, seat));
    }
    if (seats.size() < 2) return std::nullopt;
    const auto count = static_cast<double>(seats.size());
    const double pairs = count * (count - 1) / 2;
    // Close above the normal quantile that shares 5% among the pairs, over that of one pair.
    const double widening = std::sqrt(1 + 0.5 * std::log(pairs));
    Estimate gap{.games = seats[0].games};
    for (const MetricTotal& one : seats) {
        for (const MetricTotal& other : seats) {
            if (&one == &other) continue;
            const Estimate pair =
                estimate_mean(one.ratio() - other.ratio(), gap.games,
                              paired_variance(other.ratio(), one.ratio(), gap.games, true));
            const double reach = (pair.high - pair.value) * widening;
            gap.value = std::max(gap.value, pair.value);
            gap.low = std::max(gap.low, pair.value - reach);
            gap.high = std::max(gap.high, std::min(pair.value + reach, 1.0));
        }
    }
    return gap;
}

} // namespace

MetricTotal& MetricTotal::operator+=(const MetricTotal& other) {
    sum = sum + other.sum;
    weight = weight + other.weight;
    games += other.games;
    return *this;
}

Estimate MetricTotal::estimate(Metric metric) const {
    const Sample mean = ratio();
    if (info(metric).unit == FigureUnit::share) return estimate_share(mean, games, weight.value());
    // Rules often fix a game's length, which is then told as that of every game. A score or a
    // record that never varied may only be waiting for a rare game.
    const bool may_be_fixed =
        metric == Metric::rounds || metric == Metric::decisions || metric == Metric::options;
    const bool lacks_spread =
        !may_be_fixed && mean.variance() < 1e-24 * (1 + mean.value() * mean.value());
    const double step =
        lacks_spread ? std::max(std::abs(mean.value()), 1.0) / static_cast<double>(games) : 0;
    return estimate_mean(mean, games, variance_of_mean(mean, step));
}

double MetricTotal::p_against(const Sample& expected) const {
    return p_value(ratio() - expected, games, share_variance(expected.value(), weight.value()));
}

Estimate Effect::estimate() const {
    Estimate found = estimate_mean(size, games, least_variance);
    found.low = std::max(found.low, std::min(found.value, -1.0));
    found.high = std::min(found.high, std::max(found.value, 1.0));
    return found;
}

Effect paired_difference(const MetricTotal& with, const MetricTotal& without) {
    const std::int64_t games = std::min(with.games, without.games);
    return {with.ratio() - without.ratio(), games,
            paired_variance(without.ratio(), with.ratio(), games, true)};
}

void MetricSums::add(Metric metric, std::string_view subject, std::int64_t game, double sum,
                     double weight) {
    Ratio& ratio = ratios_[metric][subject];
    ratio.sum.add(game, sum);
    ratio.weight.add(game, weight);
    ++ratio.games;
}

void MetricSums::count(HistogramOf which, double value) {
    histograms_[static_cast<std::size_t>(which)][to_three_digits(value)].add(1);
}

void MetricSums::merge(const MetricSums& other) {
    merge_sums(ratios_, other.ratios_);
    merge_sums(histograms_, other.histograms_);
}

void MetricSums::keep_only(std::span<const Metric> kept) {
    const auto is_kept = [&](Metric metric) { return std::ranges::count(kept, metric) > 0; };
    std::erase_if(ratios_, [&](const auto& entry) {
        const Metric metric = entry.first;
        return !is_kept(metric) && metric != Metric::finished &&
               !(metric == Metric::seat_win && is_kept(Metric::seat_gap));
    });
    histograms_ = {};
}

MetricTotal MetricSums::read(Metric metric, std::string_view subject) const {
    const auto ratios = ratios_.find(metric);
    const Ratio* ratio = ratios == ratios_.end() ? nullptr : ratios->second.find(subject);
    MetricTotal total;
    if (ratio) total = {Sample(ratio->sum), Sample(ratio->weight), ratio->games};
    if (info(metric).of_finished) {
        total.weight = read(Metric::finished).sum;
        total.games = std::llround(total.weight.value());
    }
    return total;
}

std::vector<std::string> MetricSums::subjects(Metric metric) const {
    std::vector<std::string> names;
    if (const auto ratios = ratios_.find(metric); ratios != ratios_.end()) {
        for (const auto& [name, ratio] : ratios->second) names.push_back(name);
    }
    std::ranges::stable_sort(names, {}, [](const std::string& name) {
        return parse_whole(name).value_or(Stored::largest);
    });
    return names;
}

const Histogram& MetricSums::histogram(HistogramOf which) const {
    return histograms_[static_cast<std::size_t>(which)];
}

Value MetricSums::save() const {
    Value saved = Value::Map{};
    for (const auto& [metric, ratios] : ratios_) saved.set(info(metric).name, ratios.save());
    Value::List histograms;
    for (const Histogram& histogram : histograms_) {
        Value::List bars;
        for (const auto& [value, times] : histogram)
            bars.emplace_back(Value::List{value, times.save()});
        histograms.emplace_back(std::move(bars));
    }
    saved.set("histograms", std::move(histograms));
    return saved;
}

MetricSums MetricSums::load(const Stored& stored) {
    MetricSums sums;
    for (const MetricInfo& metric : metrics()) {
        if (!stored[metric.name].present()) continue;
        sums.ratios_[metric.metric] = NamedSums<Ratio>::load(stored[metric.name]);
    }
    const std::vector<Stored> histograms = stored["histograms"].items();
    if (histograms.size() != sums.histograms_.size()) stored["histograms"].reject("three lists");
    constexpr std::int64_t bound = std::int64_t{1} << 50U;
    for (std::size_t at = 0; at < histograms.size(); ++at) {
        for (const Stored& bar : histograms[at].items()) {
            const std::vector<Stored> pair = bar.items();
            if (pair.size() != 2) bar.reject("a value and a count");
            sums.histograms_[at][pair[0].whole(-bound, bound)].add(
                static_cast<double>(pair[1].whole(1, bound)));
        }
    }
    return sums;
}

std::optional<Estimate> estimate_of(const MetricSums& sums, Metric metric,
                                    std::string_view subject) {
    if (metric == Metric::seat_gap) return estimate_seat_gap(sums);
    const MetricTotal total = sums.read(metric, subject);
    if (total.games == 0) return std::nullopt;
    return total.estimate(metric);
}

} // namespace playproof::lab

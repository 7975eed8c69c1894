#include "lab/estimate.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numbers>

namespace playproof::lab {
namespace {

constexpr double normal_95 = 1.959963984540054;

int degrees_of(std::int64_t games) {
    return static_cast<int>(std::min<std::int64_t>(games, group_count)) - 1;
}

double student_95(int degrees) {
    static const auto table = [] {
        std::array<double, group_count> limits{};
        for (int at = 1; at < std::ssize(limits); ++at) {
            double low = 0;
            double high = 16;
            while (high - low > 1e-9) {
                const double middle = (low + high) / 2;
                (student_tail(middle, at) > 0.05 ? low : high) = middle;
            }
            limits[at] = high;
        }
        return limits;
    }();
    return table[degrees];
}

} // namespace

Sample::Sample(double constant) : whole_(constant) { without_.fill(constant); }

double Sample::variance() const {
    const int groups = std::popcount(groups_);
    if (groups < 2) return 0;
    double squares = 0;
    for (const double part : without_) squares += (part - whole_) * (part - whole_);
    return squares * (groups - 1) / groups;
}

double Sample::jump() const {
    double squares = 0;
    double cubes = 0;
    for (const double part : without_) {
        const double moved = part - whole_;
        squares += moved * moved;
        cubes += moved * moved * moved;
    }
    return squares > 0 ? std::abs(cubes) / squares : 0;
}

template <typename Operation>
Sample Sample::combined(const Sample& other, Operation operation) const {
    Sample result(operation(whole_, other.whole_));
    for (std::size_t group = 0; group < group_count; ++group) {
        result.without_[group] = operation(without_[group], other.without_[group]);
    }
    result.groups_ = groups_ | other.groups_;
    return result;
}

Sample Sample::operator+(const Sample& other) const { return combined(other, std::plus()); }
Sample Sample::operator-(const Sample& other) const { return combined(other, std::minus()); }
Sample Sample::operator*(const Sample& other) const { return combined(other, std::multiplies()); }

Sample Sample::operator/(const Sample& other) const {
    return combined(other,
                    [](double top, double bottom) { return bottom == 0 ? 0 : top / bottom; });
}

// For whole degrees of freedom the distribution is a finite series in cos(angle).
double student_tail(double t, int degrees) {
    const double angle = std::atan(std::abs(t) / std::sqrt(degrees));
    const double cosine = std::cos(angle);
    const bool odd = degrees % 2 == 1;
    double sum = 0;
    double term = odd ? cosine : 1;
    for (int power = odd ? 1 : 0; power < degrees - 1; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    const double within =
        odd ? (angle + std::sin(angle) * sum) * 2 / std::numbers::pi : std::sin(angle) * sum;
    return std::max(1 - within, 0.0);
}

double share_variance(double share, double trials) {
    return trials > 0 ? std::max(share * (1 - share), 0.0) / trials : 0;
}

double allowing_for_rare_games(double variance, double step) {
    return std::max(variance, std::min(variance + 4 * step * step, 20 * step * step));
}

double variance_of_mean(const Sample& sample, double least_step) {
    return allowing_for_rare_games(sample.variance(), std::max(sample.jump(), least_step));
}

double paired_variance(const Sample& before, const Sample& after, std::int64_t games,
                       bool are_shares) {
    const Sample difference = after - before;
    const auto count = static_cast<double>(games);
    if (are_shares) return variance_of_mean(difference, 1 / count);
    // A pair that differs may do so by as much as two games of one side do.
    double step = 0;
    for (const Sample* side : {&before, &after}) {
        step = std::max({step, 2 * std::sqrt(side->variance() / count), side->jump()});
    }
    // Where no game differs from another, the figures themselves are the only scale there is.
    if (step * count < 1e-9) {
        const double seen = std::abs(difference.value());
        step = (seen > 1e-9 ? seen : std::max(std::abs(before.value()), 1.0)) / count;
    }
    return variance_of_mean(difference, step);
}

Estimate estimate_mean(const Sample& sample, std::int64_t games, double least_variance) {
    const double reach = games < 2 ? std::numeric_limits<double>::infinity()
                                   : student_95(degrees_of(games)) *
                                         std::sqrt(std::max(sample.variance(), least_variance));
    return {sample.value(), sample.value() - reach, sample.value() + reach, games};
}

Estimate estimate_share(const Sample& sample, std::int64_t games, double trials) {
    const double share = std::clamp(sample.value(), 0.0, 1.0);
    auto worth = static_cast<double>(std::max<std::int64_t>(games, 1));
    if (trials > worth && games >= fewest_games_to_test && sample.variance() > 1e-18) {
        const double widening = student_95(degrees_of(games)) / normal_95;
        worth = std::min(trials, share * (1 - share) / (sample.variance() * widening * widening));
    }
    const double pull = normal_95 * normal_95 / worth;
    const double centre = (share + pull / 2) / (1 + pull);
    const double reach = std::sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
    return {share, std::clamp(centre - reach, 0.0, share), std::clamp(centre + reach, share, 1.0),
            games};
}

double p_value(const Sample& difference, std::int64_t games, double least_variance) {
    if (games < fewest_games_to_test || std::abs(difference.value()) < 1e-9) return 1;
    const double variance = std::max({difference.variance(), least_variance, 1e-30});
    const int degrees = degrees_of(games);
    // No sample says more than that all its groups agree in sign.
    return std::max(student_tail(difference.value() / std::sqrt(variance), degrees),
                    std::ldexp(1.0, -degrees));
}

void Claims::add(const std::string& topic, Significance& test) { topics_[topic].push_back(&test); }

int Claims::settle() {
    int count = 0;
    for (auto& [topic, tests] : topics_) {
        const double allowed = false_alarm_rate / static_cast<double>(topics_.size());
        std::ranges::stable_sort(tests, {}, &Significance::p);
        auto left = static_cast<double>(tests.size());
        bool holding = true;
        for (Significance* test : tests) {
            holding = holding && test->p <= allowed / left--;
            test->holds = holding;
            ++count;
        }
    }
    return count;
}

} // namespace playproof::lab

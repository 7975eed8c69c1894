#include "audit/compare/line_fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace playproof::audit {
namespace {

/// A few points far off can pull the first line so that none looks far from it. So the first fits
/// each keep only the nearest three quarters, and the later ones take back all that lie along it.
constexpr int trimmed_fits = 2;
constexpr int refits = 6;
constexpr double least_explained = 0.5;
/// In standard deviations: where a point stops counting for the line, and where it is off it.
constexpr double left_out_from = 2.5;
constexpr double off_from = 3.5;

using Matrix = std::vector<std::vector<double>>;

/// Of a matrix that is symmetric and positive definite, so no pivot is zero.
Matrix inverse_of(Matrix matrix) {
    const std::size_t size = matrix.size();
    for (std::size_t pivot = 0; pivot < size; ++pivot) {
        const double scale = 1 / matrix[pivot][pivot];
        matrix[pivot][pivot] = 1;
        for (double& entry : matrix[pivot]) entry *= scale;
        for (std::size_t row = 0; row < size; ++row) {
            if (row == pivot) continue;
            const double factor = matrix[row][pivot];
            matrix[row][pivot] = 0;
            for (std::size_t at = 0; at < size; ++at) matrix[row][at] -= factor * matrix[pivot][at];
        }
    }
    return matrix;
}

double dot(const std::vector<double>& one, const std::vector<double>& other) {
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
}

std::vector<double> product(const Matrix& matrix, const std::vector<double>& vector) {
    std::vector<double> result;
    for (const std::vector<double>& row : matrix) result.push_back(dot(row, vector));
    return result;
}

/// One fit to the points that are kept.
class LeastSquares {
public:
    LeastSquares(const std::vector<Point>& numbers, const std::vector<double>& costs,
                 const std::vector<bool>& kept)
        : size_(numbers.front().size()),
          count_(static_cast<double>(std::ranges::count(kept, true))), centre_(size_),
          moments_(size_, std::vector<double>(size_)), with_cost_(size_) {
        for (std::size_t at = 0; at < costs.size(); ++at) {
            if (!kept[at]) continue;
            mean_cost_ += costs[at] / count_;
            for (std::size_t i = 0; i < size_; ++i) centre_[i] += numbers[at][i] / count_;
        }
        for (std::size_t at = 0; at < costs.size(); ++at) {
            if (kept[at]) add(centred(numbers[at]), costs[at] - mean_cost_);
        }
        solve();
    }

    LineFit line() const {
        return {mean_cost_ - dot(weights_, centre_), weights_,
                variation_ > 0 ? dot(weights_, with_cost_) / variation_ : 0};
    }

    /// From the line as it would be without this point.
    double residual(const Point& numbers, double cost, bool is_kept) const {
        const Point point = centred(numbers);
        const double leverage = is_kept ? 1 / count_ + dot(point, product(inverse_, point)) : 0;
        return (cost - mean_cost_ - dot(weights_, point)) / std::max(1 - leverage, 0.05);
    }

private:
    Point centred(Point point) const {
        for (std::size_t i = 0; i < size_; ++i) point[i] -= centre_[i];
        return point;
    }

    void add(const Point& point, double cost) {
        variation_ += cost * cost;
        for (std::size_t i = 0; i < size_; ++i) {
            with_cost_[i] += point[i] * cost;
            for (std::size_t j = 0; j < size_; ++j) moments_[i][j] += point[i] * point[j];
        }
    }

    /// A number that would lower the cost as it gets better is left out, the worst first.
    void solve() {
        std::vector<std::size_t> used;
        for (std::size_t i = 0; i < size_; ++i) {
            if (moments_[i][i] > 1e-12 * (1 + centre_[i] * centre_[i])) used.push_back(i);
        }
        for (;;) {
            invert(used);
            weights_ = product(inverse_, with_cost_);
            const auto worst = std::ranges::min_element(
                used, {}, [&](std::size_t i) { return weights_[i] * std::sqrt(moments_[i][i]); });
            if (worst == used.end() || weights_[*worst] >= 0) return;
            used.erase(worst);
        }
    }

    void invert(const std::vector<std::size_t>& used) {
        Matrix part(used.size());
        for (std::size_t row = 0; row < used.size(); ++row) {
            for (const std::size_t j : used) part[row].push_back(moments_[used[row]][j]);
            // Numbers that always go together then share their weight.
            part[row][row] *= 1 + 1e-6;
        }
        part = inverse_of(std::move(part));
        inverse_.assign(size_, std::vector<double>(size_));
        for (std::size_t row = 0; row < used.size(); ++row) {
            for (std::size_t at = 0; at < used.size(); ++at)
                inverse_[used[row]][used[at]] = part[row][at];
        }
    }

    std::size_t size_;
    double count_;
    Point centre_;
    double mean_cost_ = 0, variation_ = 0;
    Matrix moments_, inverse_;
    std::vector<double> with_cost_, weights_;
};

double quartile_of(std::vector<double> numbers, int quarters) {
    const auto at = numbers.begin() + std::ssize(numbers) * quarters / 4;
    std::ranges::nth_element(numbers, at);
    return *at;
}

double median_of(std::vector<double> numbers) { return quartile_of(std::move(numbers), 2); }

/// The usual gap between one cost and the next; zero if all are the same.
double step_of(std::vector<double> costs) {
    std::ranges::sort(costs);
    std::vector<double> gaps;
    for (std::size_t at = 1; at < costs.size(); ++at) {
        if (costs[at] > costs[at - 1]) gaps.push_back(costs[at] - costs[at - 1]);
    }
    return gaps.empty() ? 0 : median_of(std::move(gaps));
}

} // namespace

std::optional<LineFit> fit_line(const std::vector<Point>& numbers,
                                const std::vector<double>& costs) {
    const double step = step_of(costs);
    if (step == 0 || costs.size() < std::max<std::size_t>(8, 3 * numbers.front().size() + 2))
        return std::nullopt;
    std::vector<bool> kept(costs.size(), true);
    LineFit line;
    for (int fit = 0; fit <= refits; ++fit) {
        const LeastSquares squares(numbers, costs, kept);
        line = squares.line();
        std::vector<double> distances;
        for (std::size_t at = 0; at < costs.size(); ++at) {
            const double residual = squares.residual(numbers[at], costs[at], kept[at]);
            if (!std::isfinite(residual)) return std::nullopt;
            line.expected.push_back(costs[at] - residual);
            distances.push_back(std::abs(residual));
        }
        // Costs come in steps, so even a perfect deck strays from its line by half of one.
        const double deviation = std::max(1.4826 * median_of(distances), step / 2);
        line.tolerance = off_from * deviation;
        const double farthest =
            fit < trimmed_fits ? quartile_of(distances, 3) : left_out_from * deviation;
        for (std::size_t at = 0; at < costs.size(); ++at) kept[at] = distances[at] <= farthest;
    }
    return line.explained >= least_explained ? std::optional(std::move(line)) : std::nullopt;
}

} // namespace playproof::audit

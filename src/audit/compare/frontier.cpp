#include "audit/compare/frontier.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace playproof::audit {
namespace {

constexpr int most_boxes_opened = 1'000;

bool beats(const Point& one, const Point& other) {
    bool is_better = false;
    for (std::size_t at = 0; at < one.size(); ++at) {
        if (one[at] < other[at]) return false;
        is_better = is_better || one[at] > other[at];
    }
    return is_better;
}

/// A k-d tree. Each span of `order_` is a box, with its own point in the middle and two smaller
/// boxes beside that.
class BoxTree {
public:
    explicit BoxTree(const std::vector<Point>& points)
        : points_(points), order_(points.size()), best_(points.size()) {
        std::iota(order_.begin(), order_.end(), std::size_t{0});
        build(order_, 0);
    }

    /// `budget` ends below zero if the search was given up.
    std::optional<std::size_t> better_than(const Point& point, int& budget) const {
        return search(order_, point, budget);
    }

private:
    void build(std::span<std::size_t> box, std::size_t depth) {
        if (box.empty()) return;
        const std::size_t axis = depth % points_.front().size();
        const std::size_t middle = box.size() / 2;
        std::ranges::nth_element(box, box.begin() + static_cast<std::ptrdiff_t>(middle), {},
                                 [&](std::size_t at) { return std::pair(points_[at][axis], at); });
        Point best = points_[box[middle]];
        for (const std::span<std::size_t> half : {box.first(middle), box.subspan(middle + 1)}) {
            build(half, depth + 1);
            if (half.empty()) continue;
            const Point& of_half = best_[half[half.size() / 2]];
            for (std::size_t at = 0; at < best.size(); ++at)
                best[at] = std::max(best[at], of_half[at]);
        }
        best_[box[middle]] = std::move(best);
    }

    std::optional<std::size_t> search(std::span<const std::size_t> box, const Point& point,
                                      int& budget) const {
        if (box.empty() || budget < 0) return std::nullopt;
        const std::size_t middle = box.size() / 2;
        if (!beats(best_[box[middle]], point) || --budget < 0) return std::nullopt;
        if (beats(points_[box[middle]], point)) return box[middle];
        const auto found = search(box.subspan(middle + 1), point, budget);
        return found ? found : search(box.first(middle), point, budget);
    }

    const std::vector<Point>& points_;
    std::vector<std::size_t> order_;
    std::vector<Point> best_; ///< of each number in a box, by the box's own point
};

} // namespace

Beaten find_beaten(const std::vector<Point>& points) {
    Beaten beaten;
    const BoxTree tree(points);
    for (const Point& point : points) {
        int budget = most_boxes_opened;
        beaten.by.push_back(tree.better_than(point, budget));
        beaten.unsettled += budget < 0;
    }
    return beaten;
}

} // namespace playproof::audit

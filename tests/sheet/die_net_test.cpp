#include "sheet/die_net.hpp"
#include "support/support.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

// Folds each net up in three dimensions, knowing only the angle between a solid's sides.

namespace playproof::test {
namespace {

using InSpace = std::array<double, 3>;

double apart_in_space(const InSpace& a, const InSpace& b) {
    return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

double apart_on_paper(Point a, Point b) { return std::hypot((a.x - b.x).mm(), (a.y - b.y).mm()); }

/// About a line of the paper, so that what lies on its right goes below the paper.
InSpace folded_about(const InSpace& at, Point from, Point to, double angle) {
    const double length = apart_on_paper(from, to);
    const double ux = (to.x - from.x).mm() / length, uy = (to.y - from.y).mm() / length;
    const double x = at[0] - from.x.mm(), y = at[1] - from.y.mm();
    const double along = x * ux + y * uy, out = x * uy - y * ux;
    const double turned = out * std::cos(angle) + at[2] * std::sin(angle);
    return {from.x.mm() + along * ux + turned * uy, from.y.mm() + along * uy - turned * ux,
            at[2] * std::cos(angle) - out * std::sin(angle)};
}

struct FoldedNet {
    struct Hinge {
        Point from, to;
        double angle = 0;
    };

    /// `turn` gives the angle through which a fold of that length is bent.
    FoldedNet(const sheet::DieNet& flat, const std::function<double(double)>& turn)
        : net(flat), hinges(flat.sides.size()) {
        std::vector<std::size_t> reached{0};
        for (std::size_t next = 0; next < reached.size(); ++next) {
            const std::vector<Point>& corners = net.sides[reached[next]].corners;
            for (std::size_t at = 0; at < corners.size(); ++at) {
                const Point from = corners[at], to = corners[(at + 1) % corners.size()];
                for (std::size_t side = 0; side < net.sides.size(); ++side) {
                    if (std::ranges::count(reached, side) > 0 || !has(side, from) || !has(side, to))
                        continue;
                    hinges[side] = {{from, to, turn(apart_on_paper(from, to))}};
                    for (const Hinge& earlier : hinges[reached[next]])
                        hinges[side].push_back(earlier);
                    reached.push_back(side);
                }
            }
        }
        REQUIRE(reached.size() == net.sides.size());
    }

    bool has(std::size_t side, Point point) const {
        return std::ranges::any_of(net.sides[side].corners,
                                   [&](Point each) { return apart_on_paper(each, point) < 1e-3; });
    }

    InSpace place(std::size_t side, Point point) const {
        InSpace at{point.x.mm(), point.y.mm(), 0};
        for (const Hinge& hinge : hinges[side])
            at = folded_about(at, hinge.from, hinge.to, hinge.angle);
        return at;
    }

    std::size_t corner_count() const {
        std::vector<InSpace> corners;
        for (std::size_t side = 0; side < net.sides.size(); ++side) {
            for (const Point corner : net.sides[side].corners) {
                const InSpace at = place(side, corner);
                const auto is_it = [&](const InSpace& known) {
                    return apart_in_space(known, at) < 0.05;
                };
                if (std::ranges::none_of(corners, is_it)) corners.push_back(at);
            }
        }
        return corners.size();
    }

    const sheet::DieNet& net;
    std::vector<std::vector<Hinge>> hinges;
};

/// The normals of a ten-sided die's kites are its dual's corners: two rings of five.
double turn_of_d10(double fold) {
    const double pi = std::acos(-1.0);
    const double zigzag = (1 - std::cos(pi / 5)) / (1 + std::cos(pi / 5));
    const double rise = std::atan(1 / (1 + zigzag));
    const double up = std::sin(rise) * std::sin(rise), out = 1 - up;
    return std::acos(fold > 19 ? out * std::cos(2 * pi / 5) + up : out * std::cos(pi / 5) - up);
}

TEST_CASE("every net closes into its solid, with a tab for each seam and opposite faces paired") {
    const double root = std::sqrt(5.0);
    for (const auto& [sides, corners, cosine] :
         std::vector<std::tuple<int, std::size_t, double>>{{4, 4, -1.0 / 3},
                                                           {6, 8, 0},
                                                           {8, 6, 1.0 / 3},
                                                           {10, 12, 0},
                                                           {12, 20, 1 / root},
                                                           {20, 12, root / 3}}) {
        CAPTURE(sides);
        const sheet::DieNet net = sheet::die_net(sides, 20_mm);
        REQUIRE(std::ssize(net.sides) == sides);
        const double angle = std::acos(cosine);
        const bool is_d10 = sides == 10;
        const FoldedNet solid(net, [&](double fold) { return is_d10 ? turn_of_d10(fold) : angle; });
        CHECK(solid.corner_count() == corners);
        // The seams of a net join all the solid's corners, without a loop.
        CHECK(net.tabs.size() == corners - 1);

        const auto between = [&](std::size_t a, std::size_t b) {
            return apart_in_space(solid.place(a, net.sides[a].centre),
                                  solid.place(b, net.sides[b].centre));
        };
        for (std::size_t side = 0; side < net.sides.size(); ++side) {
            const double opposite = between(side, net.sides.size() - 1 - side);
            for (std::size_t other = 0; other < net.sides.size(); ++other)
                CHECK(between(side, other) <= opposite + 0.05);
        }
    }
}

} // namespace
} // namespace playproof::test

// Every net comes from one method: find the solid's sides from its corners, roll it out breadth
// first, and give each edge that was cut a tab at whichever of its two places has room.

#include "sheet/die_net.hpp"

#include "base/invariant.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <limits>
#include <map>
#include <numbers>

namespace playproof::sheet {
namespace {

constexpr double hair = 1e-6;

using Corner = std::array<double, 3>;
/// A point of the paper, in edges.
using Spot = std::complex<double>;
using Polygon = std::vector<Spot>;

Corner operator-(const Corner& a, const Corner& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
double dot(const Corner& a, const Corner& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
Corner cross(const Corner& a, const Corner& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
Corner unit(const Corner& a) {
    const double length = std::sqrt(dot(a, a));
    return {a[0] / length, a[1] / length, a[2] / length};
}

/// With each sign, and the three axes in each rotation.
void add_symmetric(std::vector<Corner>& corners, Corner seed) {
    for (int turn = 0; turn < 3; ++turn) {
        for (const double x : {seed[0], -seed[0]}) {
            for (const double y : {seed[1], -seed[1]}) {
                for (const double z : {seed[2], -seed[2]}) {
                    if (std::ranges::count(corners, Corner{x, y, z}) == 0)
                        corners.push_back({x, y, z});
                }
            }
        }
        std::ranges::rotate(seed, seed.begin() + 1);
    }
}

std::vector<Corner> corners_of(int sides) {
    using std::numbers::phi, std::numbers::pi;
    if (sides == 4) return {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    std::vector<Corner> corners;
    if (sides == 6 || sides == 12) add_symmetric(corners, {1, 1, 1});
    if (sides == 8) add_symmetric(corners, {1, 0, 0});
    if (sides == 12) add_symmetric(corners, {0, 1 / phi, phi});
    if (sides == 20) add_symmetric(corners, {0, 1, phi});
    if (sides != 10) return corners;
    // Only with a zigzag of this height are the ten kites flat.
    const double zigzag = (1 - std::cos(pi / 5)) / (1 + std::cos(pi / 5));
    corners = {{0, 0, 1}, {0, 0, -1}};
    for (int at = 0; at < 10; ++at)
        corners.push_back(
            {std::cos(at * pi / 5), std::sin(at * pi / 5), at % 2 == 0 ? zigzag : -zigzag});
    return corners;
}

struct SolidSide {
    Corner normal;
    std::vector<std::size_t> corners; ///< in order round it
    Polygon flat;                     ///< the same, on the paper
};

/// The side in the plane of those three corners, if all the others lie behind that.
std::optional<SolidSide> side_through(const std::vector<Corner>& all, const Corner& a,
                                      const Corner& b, const Corner& c) {
    SolidSide side{unit(cross(b - a, c - a))};
    if (dot(side.normal, a) < 0) side.normal = Corner{} - side.normal;
    const Corner across = unit(b - a), down = cross(across, side.normal);
    const auto flat = [&](std::size_t at) {
        return Spot(dot(all[at], across), dot(all[at], down));
    };
    Spot sum;
    for (std::size_t at = 0; at < all.size(); ++at) {
        const double height = dot(all[at] - a, side.normal);
        if (height > hair) return std::nullopt;
        if (height < -hair) continue;
        side.corners.push_back(at);
        sum += flat(at);
    }
    const Spot middle = sum / static_cast<double>(side.corners.size());
    std::ranges::sort(side.corners, {},
                      [&](std::size_t at) { return std::arg(flat(at) - middle); });
    // The lowest number comes first, which for a kite is its sharp corner.
    std::ranges::rotate(side.corners, std::ranges::min_element(side.corners));
    for (const std::size_t at : side.corners) side.flat.push_back(flat(at));
    return side;
}

/// Each is opposite the one that is as far from the other end, where it has an opposite.
std::vector<SolidSide> sides_of(const std::vector<Corner>& all) {
    std::vector<SolidSide> near, far;
    const auto faces = [](const Corner& way) {
        return [way](const SolidSide& side) { return dot(side.normal, way) > 1 - hair; };
    };
    for (std::size_t a = 0; a < all.size(); ++a) {
        for (std::size_t b = a + 1; b < all.size(); ++b) {
            for (std::size_t c = b + 1; c < all.size(); ++c) {
                auto side = side_through(all, all[a], all[b], all[c]);
                if (!side || std::ranges::any_of(near, faces(side->normal)) ||
                    std::ranges::any_of(far, faces(side->normal))) {
                    continue;
                }
                const bool is_far = std::ranges::any_of(near, faces(Corner{} - side->normal));
                (is_far ? far : near).push_back(std::move(*side));
            }
        }
    }
    for (std::size_t at = far.size(); at-- > 0;) {
        const auto opposite = std::ranges::find_if(far, faces(Corner{} - near[at].normal));
        near.push_back(*opposite);
    }
    return near;
}

double turn_of(Spot from, Spot to, Spot point) {
    return (std::conj(to - from) * (point - from)).imag();
}

/// Both are convex, and run the same way round. Touching is not overlapping.
bool polygons_overlap(const Polygon& a, const Polygon& b) {
    const auto has_a_side_between = [](const Polygon& own, const Polygon& other) {
        for (std::size_t at = 0; at < own.size(); ++at) {
            const auto is_outside = [&](Spot point) {
                return turn_of(own[at], own[(at + 1) % own.size()], point) < hair;
            };
            if (std::ranges::all_of(other, is_outside)) return true;
        }
        return false;
    };
    return !has_a_side_between(a, b) && !has_a_side_between(b, a);
}

class Unfolding {
public:
    explicit Unfolding(int sides) : sides_(sides_of(corners_of(sides))) {
        double longest = 0;
        for (std::size_t side = 0; side < sides_.size(); ++side) {
            for (std::size_t at = 0; at < sides_[side].corners.size(); ++at) {
                edges_[corners({side, at})] = {side, at};
                longest =
                    std::max(longest, std::abs(line({side, at}).second - line({side, at}).first));
            }
        }
        for (SolidSide& side : sides_) {
            for (Spot& spot : side.flat) spot /= longest;
        }
        roll_out();
        for (const auto& [ends, edge] : edges_) {
            if (ends.first < ends.second) finish_edge(edge);
        }
    }

    DieNet on_paper(Length edge) const;

private:
    struct Edge {
        std::size_t side = 0, first_corner = 0;
    };
    using Line = std::pair<Spot, Spot>;

    std::pair<std::size_t, std::size_t> corners(Edge edge) const {
        const std::vector<std::size_t>& all = sides_[edge.side].corners;
        return {all[edge.first_corner], all[(edge.first_corner + 1) % all.size()]};
    }
    Line line(Edge edge) const {
        const Polygon& flat = sides_[edge.side].flat;
        return {flat[edge.first_corner], flat[(edge.first_corner + 1) % flat.size()]};
    }
    /// The same edge of the solid, in the other side that has it.
    Edge twin(Edge edge) const { return edges_.at({corners(edge).second, corners(edge).first}); }

    void roll_out() {
        std::vector<std::size_t> laid{0};
        for (std::size_t next = 0; next < laid.size(); ++next) {
            for (std::size_t at = 0; at < sides_[laid[next]].corners.size(); ++at) {
                const Edge hinge{laid[next], at}, other = twin(hinge);
                if (std::ranges::count(laid, other.side) > 0) continue;
                const auto [from, to] = line(other);
                const auto [end, start] = line(hinge);
                for (Spot& spot : sides_[other.side].flat)
                    spot = start + (spot - from) * (end - start) / (to - from);
                laid.push_back(other.side);
            }
        }
    }

    bool has_room_for(const Polygon& tab) const {
        const auto is_hit = [&](const Polygon& other) { return polygons_overlap(tab, other); };
        return std::ranges::none_of(sides_, is_hit, &SolidSide::flat) &&
               std::ranges::none_of(tabs_, is_hit);
    }

    void finish_edge(Edge edge) {
        const Line one = line(edge), other = line(twin(edge));
        if (std::abs(one.first - other.second) + std::abs(one.second - other.first) < hair) {
            folds_.push_back(one);
            return;
        }
        for (const double depth : {0.22, 0.16, 0.1}) {
            for (const auto& [with_tab, bare] : {std::pair(one, other), std::pair(other, one)}) {
                const auto [from, to] = with_tab;
                const Spot along = to - from;
                const Polygon tab{from, from + along * Spot(0.27, -depth),
                                  from + along * Spot(0.73, -depth), to};
                if (!has_room_for(tab)) continue;
                tabs_.push_back(tab);
                folds_.push_back(with_tab);
                cuts_.insert(cuts_.end(),
                             {bare, {tab[0], tab[1]}, {tab[1], tab[2]}, {tab[2], tab[3]}});
                return;
            }
        }
        PLAYPROOF_ASSERT(false);
    }

    /// The corners of the box round the net, once it is multiplied by `turn`.
    Line bounds(Spot turn) const {
        constexpr double far = std::numeric_limits<double>::max();
        Line box{{far, far}, {-far, -far}};
        for (const Line& cut : cuts_) {
            for (const Spot at : {cut.first * turn, cut.second * turn}) {
                box = {
                    {std::min(box.first.real(), at.real()), std::min(box.first.imag(), at.imag())},
                    {std::max(box.second.real(), at.real()),
                     std::max(box.second.imag(), at.imag())}};
            }
        }
        return box;
    }

    /// Of the turns that make some fold level or upright, the one that takes the least paper.
    Spot best_turn() const {
        Spot best = 1;
        double least = std::numeric_limits<double>::max();
        for (const auto& [from, to] : folds_) {
            const Spot turn = std::abs(to - from) / (to - from);
            const Spot size = bounds(turn).second - bounds(turn).first;
            if (size.real() * size.imag() > least - hair) continue;
            least = size.real() * size.imag();
            best = size.real() > size.imag() ? turn * Spot(0, 1) : turn;
        }
        return best;
    }

    std::vector<SolidSide> sides_;
    std::map<std::pair<std::size_t, std::size_t>, Edge> edges_; ///< by their corners, in order
    std::vector<Polygon> tabs_;
    std::vector<Line> cuts_, folds_;
};

/// Every side of these solids has a circle that touches all its edges. Its centre is where the
/// halves of two neighbouring corners meet.
std::pair<Spot, double> inner_circle(const Polygon& side) {
    const auto way = [](Spot from, Spot to) { return (to - from) / std::abs(to - from); };
    const Spot first = way(side[0], side[1]) + way(side[0], side.back());
    const Spot second = way(side[1], side[0]) + way(side[1], side[2]);
    const Spot centre =
        side[0] + first * (turn_of(0, second, side[1] - side[0]) / turn_of(0, second, first));
    return {centre, std::abs(turn_of(side[0], side[1], centre) / (side[1] - side[0]))};
}

DieNet Unfolding::on_paper(Length edge) const {
    const Spot turn = best_turn();
    const Line box = bounds(turn);
    const auto point = [&](Spot spot) {
        const Spot at = spot * turn - box.first;
        return Point{edge * at.real(), edge * at.imag()};
    };
    const auto points = [&](const Polygon& polygon) {
        std::vector<Point> all;
        for (const Spot spot : polygon) all.push_back(point(spot));
        return all;
    };
    const Spot size = box.second - box.first;
    DieNet net{{edge * size.real(), edge * size.imag()}};
    for (const SolidSide& side : sides_) {
        const auto [centre, radius] = inner_circle(side.flat);
        const double to_the_top = std::arg((side.flat[0] - centre) * turn) * 180 / std::numbers::pi;
        net.sides.push_back({points(side.flat), point(centre), edge * radius,
                             sides_.size() == 6 ? 0 : to_the_top + 90});
    }
    for (const Polygon& tab : tabs_) net.tabs.push_back(points(tab));
    for (const auto& [from, to] : cuts_) net.cuts.push_back({point(from), point(to)});
    for (const auto& [from, to] : folds_) net.folds.push_back({point(from), point(to)});
    return net;
}

} // namespace

std::optional<int> solid_for(int sides) {
    if (sides == 2 || sides == 3) return 6;
    if (sides == 5) return 10;
    constexpr std::array solids{4, 6, 8, 10, 12, 20};
    return std::ranges::count(solids, sides) > 0 ? std::optional(sides) : std::nullopt;
}

DieNet die_net(int sides, Length edge) { return Unfolding(sides).on_paper(edge); }

} // namespace playproof::sheet

#include "exports/virtual/die_texture.hpp"

#include "exports/virtual/card_words.hpp"
#include "kit/components/dice.hpp"

#include <algorithm>
#include <array>

namespace playproof::exports {
namespace {

/// Measured on the game's templates, in thousandths of their width.
struct Solid {
    struct Spot {
        std::size_t side = 0; ///< from 1
        double x = 0, y = 0, degrees = 0;
    };

    double radius = 0;                          ///< of the largest circle in a spot
    std::vector<std::array<double, 2>> corners; ///< of an upright spot, from its centre, in radii
    /// A die of four sides is read along its bottom edges, so it has three for each.
    std::vector<Spot> spots;
    std::vector<std::array<int, 3>> rotations; ///< for each side, in degrees about x, y and z
};

/// In the order of the game's types.
const std::vector<Solid>& game_solids() {
    // clang-format off
    static const std::vector<Solid> all{
        {60, {{0, -1.04}, {3.6, 1.04}, {-3.6, 1.04}},
         {{1, 308, 345, 240}, {1, 693, 281, 60}, {1, 693, 816, 120}, {2, 247, 450, 0},
          {2, 247, 919, 0}, {2, 754, 921, 0}, {3, 186, 345, 120}, {3, 308, 814, 240},
          {3, 754, 176, 180}, {4, 186, 814, 120}, {4, 815, 281, 300}, {4, 815, 816, 240}},
         {{18, -241, -120}, {-90, -60, 0}, {18, -121, 0}, {18, 0, -240}}},
        {152, {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}},
         {{1, 163, 837, 180}, {2, 163, 500, 0}, {3, 500, 837, 0}, {4, 500, 500, 0},
          {5, 837, 500, 0}, {6, 837, 837, 180}},
         {{-90, 0, 0}, {0, 0, 0}, {0, 0, -90}, {0, 0, 90}, {0, 0, -180}, {90, 0, 0}}},
        {94, {{0, -2}, {1.73, 1}, {-1.73, 1}},
         {{1, 184, 888, 0}, {2, 569, 534, 0}, {3, 377, 387, 180}, {4, 814, 764, 180},
          {5, 757, 390, 180}, {6, 393, 766, 180}, {7, 184, 534, 0}, {8, 606, 880, 0}},
         {{-33, 0, 90}, {-33, 0, 180}, {33, 180, -180}, {33, 180, 90}, {33, 180, -90},
          {33, 180, 0}, {-33, 0, 0}, {-33, 0, -90}}},
        {89, {{0, -2.4}, {1.32, 0.48}, {0, 1.1}, {-1.32, 0.48}},
         {{1, 141, 430, 0}, {2, 577, 214, 180}, {3, 428, 436, 0}, {4, 860, 632, 180},
          {5, 430, 862, 0}, {6, 286, 214, 180}, {7, 144, 863, 0}, {8, 285, 641, 180},
          {9, 724, 859, 0}, {10, 572, 641, 180}},
         {{-38, 0, 234}, {38, 180, -233}, {-38, 0, 20}, {38, 180, -17}, {-38, 0, 90},
          {38, 180, -161}, {-38, 0, 307}, {38, 180, -304}, {-38, 0, 163}, {38, 180, -90}}},
        {101, {{0, -1.24}, {1.18, -0.38}, {0.73, 1}, {-0.73, 1}, {-1.18, -0.38}},
         {{1, 857, 876, 0}, {2, 279, 429, 0}, {3, 275, 876, 0}, {4, 566, 882, 0},
          {5, 424, 218, 180}, {6, 139, 219, 180}, {7, 708, 216, 180}, {8, 708, 670, 180},
          {9, 138, 669, 180}, {10, 424, 675, 180}, {11, 568, 428, 0}, {12, 859, 427, 0}},
         {{27, 0, 72}, {27, 0, 144}, {27, 0, -72}, {-27, 180, 180}, {90, 180, 0}, {27, 0, -144},
          {-27, 180, 36}, {-90, 180, 0}, {27, 0, 0}, {-27, 180, 108}, {-27, 108, -36},
          {-27, 36, -108}}},
        {58, {{0, -2}, {1.73, 1}, {-1.73, 1}},
         {{1, 512, 641, 180}, {2, 877, 73, 180}, {3, 513, 352, 180}, {4, 256, 641, 180},
          {5, 763, 352, 180}, {6, 260, 352, 180}, {7, 138, 73, 180}, {8, 632, 73, 180},
          {9, 387, 73, 180}, {10, 766, 641, 180}, {11, 879, 765, 0}, {12, 635, 765, 0},
          {13, 757, 193, 0}, {14, 509, 193, 0}, {15, 130, 765, 0}, {16, 129, 477, 0},
          {17, 385, 477, 0}, {18, 639, 477, 0}, {19, 264, 193, 0}, {20, 385, 765, 0}},
         {{-11, 60, 17}, {52, -60, -17}, {-11, -180, 90}, {-11, -180, 162}, {-11, -60, 234},
          {-11, -180, 306}, {52, -60, 55}, {52, -60, 198}, {52, -60, 127}, {52, -180, -90},
          {308, 0, 90}, {306, -240, -52}, {-52, -240, 18}, {307, 120, 233}, {11, 120, -234},
          {11, 0, 54}, {11, -120, -17}, {11, 0, -90}, {-52, -240, -198}, {11, 0, -162}}},
    };
    // clang-format on
    return all;
}

constexpr Length thousandth = 0.1_mm;
/// A side's colour runs on over the rounded edge.
constexpr double with_bevel = 1.1;

sheet::DieNet::Side side_at(const Solid& solid, const Solid::Spot& spot) {
    sheet::DieNet::Side side{
        {}, {thousandth * spot.x, thousandth * spot.y}, thousandth * solid.radius, spot.degrees};
    const auto place = face::Transform::turn(spot.degrees).then(face::Transform::move(side.centre));
    const Length unit = side.radius * with_bevel;
    for (const auto& corner : solid.corners)
        side.corners.push_back(place.apply(Point{unit * corner[0], unit * corner[1]}));
    return side;
}

} // namespace

std::optional<DieTexture> die_texture(const kit::Kit& kit, const kit::PrintList& entries) {
    const std::vector<const kit::PrintEntry*> sides = sides_of_die(entries);
    const std::optional<int> needed = sheet::solid_for(static_cast<int>(sides.size()));
    const auto solid = std::ranges::find_if(
        game_solids(), [&](const Solid& each) { return needed == std::ssize(each.rotations); });
    if (solid == game_solids().end()) return std::nullopt;

    const Rect whole{{}, {}, thousandth * 1000, thousandth * 1000};
    kit::Drawing drawing(kit);
    drawing.fill(face::Path::rectangle(whole.grown(1_mm)),
                 kit::background_of(*sides.front()->front));
    for (const Solid::Spot& spot : solid->spots) {
        kit::draw_die_side(drawing, side_at(*solid, spot),
                           sides[(spot.side - 1) % sides.size()]->front, needed == 6);
    }
    DieTexture texture{static_cast<int>(solid - game_solids().begin()), drawing.face(whole.size())};
    for (const auto& turn : solid->rotations) {
        const kit::PrintEntry& side = *sides[texture.rotation_values.size() % sides.size()];
        texture.rotation_values.emplace_back(
            Value::Map{{"Value", side_name(kit, side)},
                       {"Rotation", Value::Map{{"x", turn[0]}, {"y", turn[1]}, {"z", turn[2]}}}});
    }
    return texture;
}

} // namespace playproof::exports

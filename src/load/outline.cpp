// A component's `outline`: from a name, points, path data or an SVG file to a shape and a size.

#include "game/outline.hpp"

#include "base/files/read_file.hpp"
#include "base/text.hpp"
#include "face/svg/cut_line.hpp"
#include "load/readers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::load {
namespace {

constexpr std::size_t most_outline_steps = 2'000;
/// Joining shapes takes time for each place where their edges cross.
constexpr std::size_t most_outline_crossings = 5'000;
/// Shapes are joined at this size, whatever their units.
constexpr Length working_size = 1000_pt;

struct NamedOutline {
    std::string_view name, path;
};

constexpr std::array named_outlines{
    NamedOutline{"triangle", "M500 0L1000 866.025H0Z"},
    NamedOutline{"diamond", "M1 0L2 1L1 2L0 1Z"},
    NamedOutline{"pentagon",
                 "M0 -1000L951.057 -309.017L587.785 809.017H-587.785L-951.057 -309.017Z"},
    NamedOutline{"octagon",
                 "M292.893 0H707.107L1000 292.893V707.107L707.107 1000H292.893L0 707.107V292.893Z"},
    NamedOutline{
        "star",
        "M0 -1000L323 -445L951 -309L523 170L588 809L0 550L-588 809L-523 170L-951 -309L-323 -445Z"},
    NamedOutline{"heart", "M50 16C56 5 64 0 75 0C90 0 100 12 100 28C100 54 72 72 50 92C28 72 0 54 "
                          "0 28C0 12 10 0 25 0C36 0 44 5 50 16Z"},
    NamedOutline{
        "shield",
        "M42 0C54 7 68 10 84 10V46C84 72 66 90 42 100C18 90 0 72 0 46V10C16 10 30 7 42 0Z"},
    NamedOutline{
        "meeple",
        "M50 0C62 0 68 10 67 26C82 30 100 37 100 47C100 55 87 57 77 57C81 71 93 83 93 100H62L50 "
        "81L38 100H7C7 83 19 71 23 57C13 57 0 55 0 47C0 37 18 30 33 26C32 10 38 0 50 0Z"}};

[[noreturn]] void refuse_outline(std::string message, const Node& node, std::string hint) {
    throw Failure(Code::bad_outline, std::move(message), node.place, std::move(hint));
}

/// The `shape` that goes by that word.
std::optional<std::string> shape_meant_by(const std::string& typed) {
    const std::string word = lower(typed);
    if (word == "circle" || word == "oval" || word == "disc") return "round";
    if (word == "hexagon") return "hex";
    if (word == "rectangle" || word == "domino") return "oblong";
    const std::vector<std::string> shapes = split(shape_names, ' ');
    return std::ranges::count(shapes, word) > 0 ? std::optional(word) : std::nullopt;
}

Path polygon_of(const Node& list) {
    std::vector<Point> corners;
    for (const Node& corner : list.children) {
        const auto is_number = [](const Node& each) {
            return each.value.is_number() && std::abs(each.value.number()) < 1e6;
        };
        if (!corner.is_list() || corner.children.size() != 2 ||
            !std::ranges::all_of(corner.children, is_number)) {
            refuse_outline("each corner of an outline is two numbers: across, then down", corner,
                           "write outline = [[0, 0], [2, 0], [1, 2]], and give its size with size");
        }
        corners.push_back(
            {1_pt * corner.children[0].value.number(), 1_pt * corner.children[1].value.number()});
    }
    return Path::polygon(corners);
}

/// Empty unless the outline is a file.
fs::path outline_file(const Node& node) {
    const std::string typed = node.value.to_text();
    return lower(typed).ends_with(".svg") ? resolve_path(node.place, typed) : fs::path();
}

face::CutLine drawing_of(Game& game, const Node& node) {
    if (node.is_list()) return {{{polygon_of(node)}}};
    const std::string typed = node.value.to_text();
    if (const fs::path file = outline_file(node); !file.empty()) {
        game.files.push_back(file);
        return face::read_cut_line(file, read_bytes(file, node.place), node.place);
    }
    const auto named = std::ranges::find(named_outlines, lower(typed), &NamedOutline::name);
    if (auto path = parse_svg_path(named == named_outlines.end() ? typed : named->path))
        return {{{std::move(*path), true}}};
    if (names_a_picture(typed)) {
        refuse_outline("an outline cannot be taken from a picture's pixels", node,
                       "trace it in a drawing program, and save the path as SVG");
    }
    if (const auto shape = shape_meant_by(typed)) {
        refuse_outline(fmt::format("\"{}\" is a shape, not an outline", typed), node,
                       fmt::format("write shape = \"{}\"", *shape));
    }
    const std::vector<std::string> names = outline_names();
    refuse_outline(
        "this outline is no name, SVG file, path data or list of corners", node,
        nearest(typed, names)
            ? suggest(typed, names)
            : fmt::format(R"(write "piece.svg", "M0 0 H2 L1 2 Z", or one of {})", listed(names)));
}

/// Between the straight lines that join the points of its steps.
std::size_t crossings_in(const Path& path) {
    const auto side = [](Point a, Point b, Point c) {
        return (b.x - a.x).pt() * (c.y - a.y).pt() - (b.y - a.y).pt() * (c.x - a.x).pt();
    };
    const std::vector<Point>& at = path.points;
    std::size_t crossings = 0;
    for (std::size_t a = 1; a < at.size(); ++a) {
        for (std::size_t b = 1; b < a; ++b) {
            if (side(at[a - 1], at[a], at[b - 1]) * side(at[a - 1], at[a], at[b]) < 0 &&
                side(at[b - 1], at[b], at[a - 1]) * side(at[b - 1], at[b], at[a]) < 0)
                ++crossings;
        }
    }
    return crossings;
}

/// In the drawing's own units.
Path one_piece(std::vector<Area> areas, const Node& node) {
    Path all;
    for (const Area& area : areas) all.append(area.path);
    if (all.verbs.size() > most_outline_steps || crossings_in(all) > most_outline_crossings) {
        throw Failure(Code::too_large,
                      fmt::format("this outline is past the limit of {} lines and curves, which "
                                  "cross in {} places",
                                  thousands(most_outline_steps), thousands(most_outline_crossings)),
                      node.place,
                      "simplify the path; in a whole picture, give the shape to cut along the id "
                      "\"cut\"");
    }
    const Rect bounds = all.bounds();
    const double scale = working_size / std::max(bounds.width, bounds.height);
    const Transform enlarge =
        Transform::move({-bounds.x, -bounds.y}).then(Transform::scale(scale, scale));
    for (Area& area : areas) area.path = area.path.transformed(enlarge);
    const bool is_sound =
        scale > 1e-6 && scale < 1e9 && std::ranges::all_of(all.points, [](Point point) {
            return std::isfinite((point.x + point.y).pt());
        });
    const Silhouette joined = is_sound ? silhouette_of(areas) : Silhouette();
    if (joined.pieces == 0) {
        refuse_outline("this outline encloses nothing", node,
                       "it needs three corners or more that are not in one line");
    }
    if (joined.pieces > 1) {
        refuse_outline(fmt::format("this outline would fall into {} pieces", joined.pieces), node,
                       "make its shapes overlap; in an SVG, you can give the one to cut along the "
                       "id \"cut\"");
    }
    return joined.path.transformed(enlarge.inverse());
}

} // namespace

std::vector<std::string> outline_names() {
    std::vector<std::string> names;
    names.reserve(named_outlines.size());
    for (const NamedOutline& named : named_outlines) names.emplace_back(named.name);
    return names;
}

std::optional<std::string> hint_for_shape(const std::string& typed) {
    if (const auto shape = shape_meant_by(typed))
        return fmt::format("write shape = \"{}\"", *shape);
    if (std::ranges::count(named_outlines, lower(typed), &NamedOutline::name) == 0 &&
        !lower(typed).ends_with(".svg"))
        return std::nullopt;
    return fmt::format("write outline = {} in place of shape", Value(typed).to_toml());
}

void read_outline(Game& game, Deck& deck, KeyReader& keys, Diagnostics& diagnostics) {
    const Node* node = keys.node("outline");
    if (!node) return;
    try {
        if (keys.written("shape"))
            refuse_outline("a component has a shape or an outline, not both", *node,
                           "remove shape");
        face::CutLine drawing = drawing_of(game, *node);
        const Path path = one_piece(std::move(drawing.areas), *node);
        const Rect bounds = path.bounds();
        const Node* typed = keys.written("size");
        Size size = deck.size;
        if (!typed || parse_length(typed->value.to_text())) {
            const double scale = !typed && drawing.unit ? drawing.unit->pt()
                                                        : std::max(size.width, size.height) /
                                                              std::max(bounds.width, bounds.height);
            size = {bounds.width * scale, bounds.height * scale};
        }
        if (std::min(size.width, size.height) < 4_mm ||
            std::max(size.width, size.height) > 100'000_mm) {
            refuse_outline(
                fmt::format("this outline comes to {}, which cannot be cut out", to_text(size)),
                *node, R"(give its longer side, such as size = "40mm")");
        }
        deck.size = size;
        const Transform to_unit_box = unit_box_onto(bounds).inverse();
        deck.shape =
            Shape(CutPath{path.transformed(to_unit_box), outline_file(*node),
                          Path::rectangle(drawing.page).transformed(to_unit_box).bounds()});
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic());
    }
}

} // namespace playproof::load

#include "base/text.hpp"
#include "face/svg/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

namespace playproof::face {
namespace {

Transform svg_transform_step(std::string_view verb, std::vector<double> by) {
    const std::size_t given = by.size();
    by.resize(6);
    const auto point = [&](std::size_t at) {
        return Point{Length::from_pt(by[at]), Length::from_pt(by[at + 1])};
    };
    const double slope = std::tan(by[0] * std::numbers::pi / 180);
    if (verb == "matrix") return {by[0], by[1], by[2], by[3], point(4)};
    if (verb == "translate") return Transform::move(point(0));
    if (verb == "scale") return Transform::scale(by[0], by[given > 1 ? 1 : 0]);
    if (verb == "rotate") return Transform::turn(by[0], point(1));
    if (verb == "skewX") return {1, 0, slope, 1};
    return verb == "skewY" ? Transform{1, slope, 0, 1} : Transform();
}

} // namespace

std::vector<double> svg_lengths(std::string_view text, double whole, double em) {
    const std::pair<std::string_view, double> units[] = {
        {"", 1},    {"px", 1},          {"deg", 1},        {"pt", 96.0 / 72},
        {"pc", 16}, {"mm", 96 / 25.4},  {"cm", 96 / 2.54}, {"in", 96},
        {"em", em}, {"%", whole / 100}, {"ex", em / 2}};
    std::vector<double> lengths;
    while (true) {
        text.remove_prefix(std::min(text.size(), text.find_first_not_of(" ,+\t\r\n")));
        double number = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error != std::errc() || !(std::abs(number) < 1e12)) return lengths;
        text.remove_prefix(static_cast<std::size_t>(end - text.data()));
        const std::string_view unit = text.substr(0, text.find_first_of(" ,+-.0123456789\t\r\n)/"));
        const auto* known = std::ranges::find_if(
            units, [&, name = lower(unit)](const auto& each) { return each.first == name; });
        if (known == std::end(units)) return lengths;
        lengths.push_back(number * known->second);
        text.remove_prefix(unit.size());
    }
}

double svg_length(std::string_view text, double otherwise, double whole, double em) {
    const std::vector<double> lengths = svg_lengths(text, whole, em);
    return lengths.empty() ? otherwise : lengths.front();
}

double font_size_of(const SvgNode& node) {
    const double outer = node.parent ? font_size_of(*node.parent) : 12;
    const std::string_view size = node.own("font-size");
    if (size.empty()) return outer;
    if (size == "larger" || size == "smaller") return size == "larger" ? outer * 1.2 : outer / 1.2;
    double named = 16 / (1.2 * 1.2 * 1.2);
    for (const char* word :
         {"xx-small", "x-small", "small", "medium", "large", "x-large", "xx-large"}) {
        if (size == word) return named;
        named *= 1.2;
    }
    return svg_length(size, outer, outer, outer);
}

Transform transform_of(const SvgNode& node) {
    Transform map;
    const std::string_view text = node.own("transform");
    if (text.empty()) return map;
    for (const std::string& step : split(text, ')')) {
        const std::size_t open = step.find('(');
        if (open == std::string::npos) continue;
        const std::string verb = replace_all(step.substr(0, open), ",", "");
        map = svg_transform_step(trim(verb), svg_lengths(step.substr(open + 1))).then(map);
    }
    return map;
}

std::string matrix_text(const Transform& map) {
    return fmt::format("matrix({},{},{},{},{},{})", map.xx, map.yx, map.xy, map.yy,
                       map.shift.x.pt(), map.shift.y.pt());
}

Size view_of(const SvgNode& svg) {
    const std::vector<double> box = svg_lengths(svg.attribute("viewBox"));
    const auto side = [&](std::size_t index, const char* key) {
        const double length = box.size() == 4 ? box[index] : svg_length(svg.attribute(key), 0, 0);
        return Length::from_pt(length > 0 ? length : 100);
    };
    return {side(2, "width"), side(3, "height")};
}

std::optional<Path> outline_of(const SvgNode& shape, Size view) {
    const auto across = [&](const char* key) {
        return svg_length(shape.attribute(key), 0, view.width.pt());
    };
    const auto down = [&](const char* key) {
        return svg_length(shape.attribute(key), 0, view.height.pt());
    };
    const std::string& name = shape.name;
    if (name == "path") return parse_svg_path(shape.attribute("d"));
    if (name == "polygon" || name == "polyline") {
        return parse_svg_path(
            fmt::format("M{}{}", shape.attribute("points"), name == "polygon" ? "z" : ""));
    }
    if (name == "line") {
        return parse_svg_path(
            fmt::format("M{} {} {} {}", across("x1"), down("y1"), across("x2"), down("y2")));
    }
    if (name == "rect" || name == "image") {
        return parse_svg_path(fmt::format("M{0} {1}h{2}v{3}H{0}z", across("x"), down("y"),
                                          across("width"), down("height")));
    }
    if (name != "circle" && name != "ellipse") return std::nullopt;
    const double rx = across(name == "circle" ? "r" : "rx");
    return parse_svg_path(fmt::format("M{0} {1}A{2} {3} 0 0 1 {4} {1}A{2} {3} 0 0 1 {0} {1}",
                                      across("cx") + rx, down("cy"), rx,
                                      name == "circle" ? rx : down("ry"), across("cx") - rx));
}

} // namespace playproof::face

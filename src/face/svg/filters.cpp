#include "face/svg/filters.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace playproof::face {
namespace {

/// Past the first, resolution is given up as far as it stays sharp; past the second, further.
constexpr double easy_filter_work = 1e9, most_filter_work = 8e9;
/// The pixels along a card at 300 dpi.
constexpr double card_side = 1'100;
/// librsvg cuts a larger radius of `feMorphology` down to this many pixels.
constexpr double widest_kernel_radius = 10;
/// Each further one is too faint to change a pixel.
constexpr double most_octaves = 10;
constexpr double work_per_sample = 9;

using Primitive = std::list<SvgNode>::iterator;

std::pair<double, double> number_pair(std::string_view text, double otherwise) {
    const std::vector<double> numbers = svg_lengths(text);
    if (numbers.empty()) return {otherwise, otherwise};
    return {std::abs(numbers.front()), std::abs(numbers.back())};
}

/// A new primitive before `old`, with its region and colour space.
SvgNode& add_primitive(SvgNode& filter, Primitive old, const std::string& name) {
    SvgNode& added = filter.insert(old, name);
    for (const char* key : {"x", "y", "width", "height"})
        added.set(key, std::string(old->attribute(key)));
    added.set("color-interpolation-filters", std::string(old->own("color-interpolation-filters")));
    return added;
}

/// The name of a primitive's input, which is given one if it has none.
std::string named_input(SvgNode& filter, Primitive at, const std::string& spare_name) {
    if (!at->attribute("in").empty()) return std::string(at->attribute("in"));
    while (at != filter.children.begin()) {
        if (!(--at)->name.starts_with("fe")) continue;
        if (at->attribute("result").empty()) at->set("result", spare_name);
        return std::string(at->attribute("result"));
    }
    return "SourceGraphic";
}

void write_out_drop_shadow(SvgNode& filter, Primitive shadow) {
    const std::string name = fmt::format("drop-shadow-{}", filter.children.size());
    const std::string input = named_input(filter, shadow, name + "-input");
    const auto given = [&](const char* key) {
        return std::string(shadow->attribute(key).empty() ? "2" : shadow->attribute(key));
    };
    SvgNode& blur = add_primitive(filter, shadow, "feGaussianBlur");
    blur.set("in", input);
    blur.set("stdDeviation", given("stdDeviation"));
    SvgNode& offset = add_primitive(filter, shadow, "feOffset");
    for (const char* key : {"dx", "dy"}) offset.set(key, given(key));
    offset.set("result", name);
    SvgNode& flood = add_primitive(filter, shadow, "feFlood");
    for (const char* key : {"flood-color", "flood-opacity", "color"})
        flood.set(key, std::string(shadow->own(key)));
    SvgNode& coloured = add_primitive(filter, shadow, "feComposite");
    coloured.set("in2", name);
    coloured.set("operator", "in");
    coloured.set("result", name + "-coloured");
    shadow->rename("feComposite");
    shadow->set("in", input);
    shadow->set("in2", name + "-coloured");
}

/// A box is a row times a column, and a long row is several short ones: far fewer samples, and
/// each pass stays within the radius that librsvg allows.
void split_morphology(SvgNode& filter, Primitive whole, double unit) {
    const auto [across, down] = number_pair(whole->attribute("radius"), 0);
    const auto passes = [&](double radius) {
        return static_cast<int>(
            std::clamp(std::ceil(radius * unit * 1.5 * card_side / widest_kernel_radius), 0., 16.));
    };
    std::vector<std::string> radii;
    for (int pass = 0; pass < passes(across); ++pass)
        radii.push_back(fmt::format("{} 0", across / passes(across)));
    for (int pass = 0; pass < passes(down); ++pass)
        radii.push_back(fmt::format("0 {}", down / passes(down)));
    if (radii.empty()) return;
    whole->set("radius", radii.back());
    radii.pop_back();
    for (const std::string& radius : radii) {
        SvgNode& pass = add_primitive(filter, whole, "feMorphology");
        for (const char* key : {"in", "operator"})
            pass.set(key, std::string(whole->attribute(key)));
        pass.set("radius", radius);
        whole->set("in", "");
    }
}

/// For each pixel of the filter's region, leaving out kernels that widen.
double primitive_work(const SvgNode& primitive) {
    if (primitive.name == "feTurbulence")
        return 60 + 90 * std::max(0.0, svg_length(primitive.attribute("numOctaves"), 1));
    if (primitive.name == "feConvolveMatrix") {
        const auto [across, down] = number_pair(primitive.attribute("order"), 3);
        return 40 + across * down * work_per_sample;
    }
    if (primitive.name == "feDisplacementMap") return 500;
    if (primitive.name.ends_with("Lighting")) return 200;
    if (primitive.name == "feGaussianBlur") return 90;
    return 25 + 10 * static_cast<double>(primitive.children.size());
}

} // namespace

double FilterCost::work(double side) const {
    return side * side * proportion * (per_pixel + per_cubed_side * side);
}

double FilterCost::affordable_side(double wanted, double sharp) const {
    double side = wanted;
    if (widest_radius > 0)
        side = std::min(side, std::max(widest_kernel_radius / widest_radius, card_side / 8));
    while (side > sharp && work(side) > easy_filter_work) side = std::max(sharp, side * 0.9);
    // A board may take as long as the cards that would cover it, within reason.
    const double allowed = most_filter_work * std::clamp(std::pow(sharp / card_side, 2), 1.0, 4.0);
    while (work(side) > allowed) side *= 0.9;
    // librsvg rounds each pass's radius up, which adds up unless it is just under whole pixels.
    const double radius = widest_radius * side;
    if (radius < 1) return side;
    return 0.99 * (radius < 4 ? std::ceil(radius) : std::floor(radius + 1e-6)) / widest_radius;
}

bool FilterCost::is_too_high() const { return !(work(card_side / 2) <= most_filter_work); }

bool FilterCost::is_high() const { return work(card_side) > most_filter_work; }

void rewrite_filter(SvgDocument& document, SvgNode& filter, double unit) {
    for (auto each = filter.children.begin(); each != filter.children.end(); ++each) {
        if (filter.children.size() > 10'000) document.refuse_size("filters that are too costly");
        if (each->name == "feDropShadow") {
            write_out_drop_shadow(filter, each);
        } else if (each->name == "feMorphology" &&
                   number_pair(each->attribute("radius"), 0) != std::pair(0.0, 0.0)) {
            split_morphology(filter, each, unit);
        } else if (svg_length(each->attribute("numOctaves")) > most_octaves) {
            each->set("numOctaves", fmt::format("{:.0f}", most_octaves));
        } else if (each->name == "feComposite" && each->attribute("operator") == "lighter") {
            each->set("operator", "arithmetic");
            for (const char* key : {"k2", "k3"}) each->set(key, "1");
        } else {
            continue;
        }
        document.is_rewritten = true;
    }
}

void add_filter_cost(const SvgNode& filter, double unit, double share, FilterCost& cost) {
    for (const SvgNode& primitive : filter.children) {
        if (!primitive.name.starts_with("fe")) continue;
        cost.per_pixel += 3 + share * primitive_work(primitive);
        if (primitive.name != "feMorphology") continue;
        const auto [across, down] = number_pair(primitive.attribute("radius"), 0);
        const double radius = std::min(std::max(across, down) * unit, 0.1);
        cost.widest_radius = std::max(cost.widest_radius, radius);
        cost.per_cubed_side += share * 2 * radius * work_per_sample;
    }
}

} // namespace playproof::face

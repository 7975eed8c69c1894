#include "load/outline_svg.hpp"

#include "base/text.hpp"
#include "spreadsheet/xml.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

namespace playproof::load {
namespace {

using spreadsheet::XmlTag;

/// Whatever lies between them is passed over.
std::vector<double> numbers_in(std::string_view text) {
    std::vector<double> numbers;
    while (!text.empty()) {
        double number = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        const bool is_number = error == std::errc() && std::abs(number) < 1e6;
        if (is_number) numbers.push_back(number);
        text.remove_prefix(std::max<std::size_t>(static_cast<std::size_t>(end - text.data()), 1));
    }
    return numbers;
}

Transform svg_step(std::string_view name, std::vector<double> n) {
    const std::size_t given = n.size();
    n.resize(6);
    const double slant = std::tan(n[0] * std::numbers::pi / 180);
    if (name.ends_with("matrix")) return {n[0], n[1], n[2], n[3], {1_pt * n[4], 1_pt * n[5]}};
    if (name.ends_with("translate")) return Transform::move({1_pt * n[0], 1_pt * n[1]});
    if (name.ends_with("scale")) return Transform::scale(n[0], given > 1 ? n[1] : n[0]);
    if (name.ends_with("rotate")) return Transform::turn(n[0], {1_pt * n[1], 1_pt * n[2]});
    if (name.ends_with("skewX")) return {.xy = slant};
    if (name.ends_with("skewY")) return {.yx = slant};
    return {};
}

Transform svg_transform(std::string_view text) {
    Transform all;
    for (const std::string& step : split(text, ')')) {
        const std::size_t open = step.find('(');
        if (open == std::string::npos) continue;
        all = svg_step(trim(step.substr(0, open)), numbers_in(step.substr(open))).then(all);
    }
    return all;
}

/// From its `style`, or else its attribute.
std::string svg_property(const XmlTag& tag, std::string_view name) {
    for (const std::string& rule : split(tag["style"], ';')) {
        const std::size_t colon = rule.find(':');
        if (colon != std::string::npos && trim(rule.substr(0, colon)) == name)
            return std::string(trim(rule.substr(colon + 1)));
    }
    return std::string(trim(tag[name]));
}

/// Empty for an element that is no shape, and nothing for a broken one.
std::optional<Path> svg_shape(const XmlTag& tag) {
    const auto length = [&](std::string_view name) {
        const std::vector<double> numbers = numbers_in(tag[name]);
        return numbers.empty() ? Length() : 1_pt * numbers.front();
    };
    const std::string_view name = tag.name();
    if (name == "path") return trim(tag["d"]).empty() ? Path() : parse_svg_path(tag["d"]);
    if (name == "polygon" || name == "polyline")
        return parse_svg_path(fmt::format("M{}Z", tag["points"]));
    if (name == "rect") {
        return Path::rectangle({length("x"), length("y"), length("width"), length("height")},
                               std::max(length("rx"), length("ry")));
    }
    if (name != "circle" && name != "ellipse") return Path();
    const Length across = length(name == "circle" ? "r" : "rx");
    const Length down = length(name == "circle" ? "r" : "ry");
    return Path::ellipse({length("cx") - across, length("cy") - down, across * 2, down * 2});
}

class OutlineSvgReader {
public:
    OutlineSvgReader(const Source& source, const Place& place) : source_(source), place_(place) {}

    OutlineDrawing read() {
        parse();
        const Found& found = marked_.is_empty() ? all_ : marked_;
        if (!found.unreadable.empty()) {
            fail(fmt::format("it has {}, which cannot be cut along", found.unreadable),
                 "turn it into paths, or give the shape to cut along the id \"cut\"");
        }
        if (found.is_empty()) fail("it has no shapes", "draw the cut as one closed path");
        if (!found.filled.empty()) return {found.filled, unit_};
        // Of lines to cut along, one inside another is a hole.
        return {{{found.lines, true}}, unit_};
    }

private:
    /// What an element takes from those round it.
    struct Inherited {
        Transform transform;
        bool is_hidden = false, is_cut = false, is_filled = true, even_odd = false;
    };

    struct Found {
        std::vector<Area> filled;
        Path lines;
        std::string unreadable;

        bool is_empty() const { return filled.empty() && lines.empty() && unreadable.empty(); }
    };

    [[noreturn]] void fail(const std::string& why, const std::string& hint) const {
        throw Failure(Code::bad_outline,
                      fmt::format("\"{}\" gives no outline: {}", source_.path().string(), why),
                      place_, hint);
    }

    void parse() {
        Diagnostics unused;
        const spreadsheet::ReadOptions options;
        const spreadsheet::ReadContext context(source_.path(), options, unused);
        try {
            spreadsheet::read_xml(source_.text(),
                                  {.open = [&](const XmlTag& tag) { open(tag); },
                                   .close = [&](std::string_view) { open_.pop_back(); }},
                                  context);
        } catch (const Failure&) {
            fail("it cannot be read as SVG",
                 "open it in a drawing program, and save it as plain SVG");
        }
    }

    void read_unit(const XmlTag& root) {
        const std::vector<double> view = numbers_in(root["viewBox"]);
        const auto width = parse_length(root["width"]);
        if (!width || *width <= Length()) return;
        // Without a view box, a unit is a CSS pixel.
        unit_ = view.size() == 4 && view[2] > 0 ? *width / view[2] : 1_in / 96;
    }

    void open(const XmlTag& tag) {
        constexpr std::array<std::string_view, 7> undrawn{
            "defs", "clipPath", "mask", "symbol", "pattern", "marker", "metadata"};
        if (open_.size() == 1) read_unit(tag);
        Inherited own = open_.back();
        own.transform = svg_transform(tag["transform"]).then(own.transform);
        const bool is_named = lower(tag["id"]) == "cut" || lower(tag["label"]) == "cut";
        own.is_cut |= is_named;
        // A cut line is often hidden, so that it does not print.
        own.is_hidden |=
            std::ranges::count(undrawn, tag.name()) > 0 || svg_property(tag, "display") == "none";
        own.is_hidden &= !is_named;
        if (const std::string fill = svg_property(tag, "fill"); !fill.empty())
            own.is_filled = fill != "none";
        if (const std::string rule = svg_property(tag, "fill-rule"); !rule.empty())
            own.even_odd = rule == "evenodd";
        open_.push_back(own);
        if (!own.is_hidden) add(tag, own, own.is_cut ? marked_ : all_);
    }

    static void add(const XmlTag& tag, const Inherited& own, Found& found) {
        const std::optional<Path> shape = svg_shape(tag);
        if (!shape) {
            found.unreadable = "a broken path";
        } else if (tag.name() == "use" || tag.name() == "text" || tag.name() == "image") {
            found.unreadable = tag.name() == "use"    ? "a clone"
                               : tag.name() == "text" ? "text"
                                                      : "a photograph";
        } else if (!shape->empty() && own.is_filled) {
            found.filled.push_back({shape->transformed(own.transform), own.even_odd});
        } else {
            found.lines.append(shape->transformed(own.transform));
        }
    }

    const Source& source_;
    const Place& place_;
    std::vector<Inherited> open_ = {Inherited()};
    Found all_, marked_;
    std::optional<Length> unit_;
};

} // namespace

OutlineDrawing read_outline_svg(const Source& source, const Place& place) {
    return OutlineSvgReader(source, place).read();
}

} // namespace playproof::load

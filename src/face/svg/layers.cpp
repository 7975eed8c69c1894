// One layer of an SVG, and its colours replaced: the tree is rewritten, and read as another SVG.

#include "base/text.hpp"
#include "face/svg/cut_line.hpp"
#include "face/svg/links.hpp"
#include "face/svg/svg.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::face {
namespace {

template <typename Visit>
void for_each_svg_element(SvgNode& node, const Visit& visit) {
    if (node.name.empty()) return;
    visit(node);
    for (SvgNode& child : node.children) for_each_svg_element(child, visit);
}

/// By its id, or by the name that Inkscape or Illustrator shows for it.
SvgNode& find_layer(SvgDocument& document, const std::string& name) {
    SvgNode* found = document.find('#' + name);
    std::vector<std::string> known;
    for_each_svg_element(document.root, [&](SvgNode& node) {
        if (!node.parent || node.parent->name == "defs") return;
        for (const char* key : {"inkscape:label", "data-name", "id"}) {
            const std::string_view label = node.attribute(key);
            if (!found && label == name) found = &node;
            if (!label.empty()) known.emplace_back(label);
        }
    });
    if (!found) {
        refuse_picture(document.path, {}, fmt::format("has no layer \"{}\"", name),
                       known.empty() ? "give the layer or group an id in your drawing program"
                                     : suggest(name, known));
    }
    for (const SvgNode* node = found; node; node = node->parent) {
        if (!is_one_of(node->name, "defs symbol mask clipPath pattern marker filter linearGradient "
                                   "radialGradient style"))
            continue;
        refuse_picture(
            document.path, {},
            fmt::format("has \"{}\" only in its <{}>, which is not drawn", name, node->name),
            "name a layer, a group or a shape");
    }
    return *found;
}

/// All else becomes definitions, which are not drawn but which the layer may still refer to.
void keep_only(SvgNode& layer) {
    for (SvgNode* kept = &layer; kept->parent; kept = kept->parent) {
        if (kept->own("display") == "none") kept->set_style("display", "inline");
        if (kept->own("visibility") == "hidden") kept->set_style("visibility", "visible");
        std::list<SvgNode>& siblings = kept->parent->children;
        SvgNode& hidden = kept->parent->insert(siblings.begin(), "defs");
        for (auto next = std::next(siblings.begin()); next != siblings.end();) {
            const auto sibling = next++;
            if (&*sibling != kept) hidden.children.splice(hidden.children.end(), siblings, sibling);
        }
    }
}

/// Also as "rgb(255, 0, 0)", which some drawing programs write.
std::optional<Colour> svg_colour(std::string_view typed) {
    if (!typed.starts_with("rgb(")) return parse_colour(typed);
    const std::vector<double> parts = svg_lengths(typed.substr(4, typed.size() - 5), 255);
    if (parts.size() != 3) return std::nullopt;
    return Colour{parts[0] / 255, parts[1] / 255, parts[2] / 255};
}

void replace_colours(SvgDocument& document, const Recolouring& colours) {
    std::set<std::string> present;
    // What names no fill is black.
    if (document.root.own("fill").empty()) document.root.set_style("fill", "#000000");
    for_each_svg_element(document.root, [&](SvgNode& node) {
        for (const char* property : {"fill", "stroke", "stop-color", "flood-color", "color"}) {
            const auto colour = svg_colour(node.own(property));
            if (!colour || colour->alpha == 0) continue;
            present.insert(colour->to_text());
            for (const auto& [from, to] : colours) {
                if (from.to_text() == colour->to_text()) node.set_style(property, to.to_text());
            }
        }
    });
    for (const auto& [from, to] : colours) {
        if (present.contains(from.to_text())) continue;
        refuse_picture(document.path, {},
                       fmt::format("has no colour {} to replace", from.to_text()),
                       "it has " + listed({present.begin(), present.end()}, "and"));
    }
}

} // namespace

PicturePtr changed_svg(const Picture& picture, const std::string& layer,
                       const Recolouring& colours) {
    const SvgPicture* whole = as_svg(picture);
    if (!whole) {
        refuse_picture(picture.path, {}, "is no SVG, so it has no layers or colours to replace",
                       "use an SVG, or paint the whole picture with tint");
    }
    SvgDocument document(picture.path, picture.svg, {});
    SvgLinks links(document);
    work_out_styles(document, links.style_sheets());
    if (!colours.empty()) replace_colours(document, colours);
    if (layer == all_but_cut_line) hide_cut_line(document);
    const bool is_whole = layer.empty() || layer == all_but_cut_line;
    if (!is_whole) keep_only(find_layer(document, layer));
    auto changed =
        std::make_shared<SvgPicture>(*as_svg(*read_svg(picture.path, document.to_text(), {})));
    // What was rewritten the first time is no longer there to be found.
    if (is_whole) changed->faults = whole->faults;
    return changed;
}

} // namespace playproof::face

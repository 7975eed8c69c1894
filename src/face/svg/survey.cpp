#include "face/svg/survey.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace playproof::face {
namespace {

constexpr double most_drawn_elements = 500'000;
constexpr double most_drawn_path_bytes = 2.0 * largest_svg;

constexpr std::string_view svg_shapes = "path rect circle ellipse line polyline polygon";
/// With the shapes, all that librsvg 2.54 draws, and what is rewritten into that.
constexpr std::string_view svg_drawn =
    "g svg a switch use image text tspan tref stop textPath flowRoot flowPara flowSpan flowDiv "
    "flowLine feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix "
    "feDiffuseLighting feDisplacementMap feDistantLight feFlood feFuncA feFuncB feFuncG feFuncR "
    "feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset fePointLight "
    "feSpecularLighting feSpotLight feTile feTurbulence";
/// Drawn only where something refers to them.
constexpr std::string_view svg_definitions =
    "symbol clipPath mask marker pattern linearGradient radialGradient filter";
/// These put nothing on paper where they stand, in any program.
constexpr std::string_view svg_unseen =
    "defs title desc metadata style script view cursor color-profile font font-face animate "
    "animateColor animateMotion animateTransform set discard flowRegion flowRegionExclude mesh "
    "meshgradient meshGradient hatch solidcolor solidColor namedview altGlyphDef";

/// A property that librsvg ignores, and the values at which that makes no difference.
struct IgnoredProperty {
    const char* name;
    std::string_view harmless;
    Severity severity;
};
constexpr IgnoredProperty ignored_properties[] = {
    {"text-shadow", "none", Severity::warning},
    {"backdrop-filter", "none", Severity::warning},
    {"mask-image", "none", Severity::warning},
    {"offset-path", "none", Severity::warning},
    {"shape-subtract", "none", Severity::note},
    {"vector-effect", "none", Severity::note},
    {"font-variation-settings", "normal", Severity::note},
    {"font-feature-settings", "normal", Severity::note},
    {"image-rendering", "auto optimizeQuality optimizeSpeed smooth", Severity::note}};

constexpr const char* export_instead = "turn that part into paths or a bitmap in your drawing "
                                       "program, or export the whole picture as a PNG";

bool meets_conditions(const SvgNode& node) {
    const std::string_view features = node.attribute("requiredFeatures");
    return node.attribute("requiredExtensions").empty() &&
           (features.empty() || (features.find("/SVG11/") != std::string_view::npos &&
                                 features.find("#Extensibility") == std::string_view::npos));
}

class SvgSurveyor {
public:
    explicit SvgSurveyor(SvgDocument& document)
        : document_(document), view_(view_of(document.root)),
          longer_side_(std::max(view_.width, view_.height).pt()) {
        survey.filters.proportion = std::min(view_.width, view_.height).pt() / longer_side_;
    }

    /// `times` is how often it is drawn here. Returns its bounds in its parent's units.
    std::optional<Rect> visit(SvgNode& node, double scale, double times) {
        if (node.own("display") == "none" || !meets_conditions(node) ||
            (node.name != "clipPath" && svg_length(node.own("opacity"), 1) == 0)) {
            return std::nullopt;
        }
        Seen& seen = seen_[&node];
        if (seen.is_open) return std::nullopt;
        count(node, times);
        const bool is_new = !std::exchange(seen.before, true);
        const bool is_visible = !is_one_of(node.inherited("visibility"), "hidden collapse");
        if (is_new && !inspect(node, is_visible)) seen.is_skipped = true;
        if (seen.is_skipped) return std::nullopt;
        if (is_new) {
            seen.transform = transform_of(node);
            if (const auto outline = outline_of(node, view_)) {
                seen.bounds = outline->bounds();
                seen.corners = static_cast<double>(outline->verbs.size());
            }
        }
        seen.is_open = true;
        if (++depth_ > deepest_svg)
            document_.refuse_size(fmt::format("more than {} levels of nesting", deepest_svg));
        scale *= seen.transform.magnification();
        const auto bounds = seen.bounds ? seen.bounds : visit_contents(node, scale, times);
        if (is_visible) follow_paints(node, scale, times, seen.corners);
        follow_effects(node, bounds, scale, times);
        --depth_;
        seen.is_open = false;
        return bounds ? std::optional(seen.transform.apply(*bounds)) : std::nullopt;
    }

    SvgSurvey survey;

private:
    struct Seen {
        bool before = false, is_open = false, is_skipped = false;
        Transform transform;
        std::optional<Rect> bounds;
        double corners = 0;
    };

    void count(const SvgNode& node, double times) {
        elements_ += times;
        path_bytes_ += times * static_cast<double>(node.attribute("d").size() +
                                                   node.attribute("points").size());
        for (const SvgNode& child : node.children) {
            // A letter is about as much work as this much path data.
            const bool is_text = is_one_of(node.name, "text tspan textPath");
            path_bytes_ += times * (4 + (is_text ? 200.0 * child.text.size() : 0));
        }
        if (elements_ > most_drawn_elements)
            document_.refuse_size("more than 500,000 elements to draw, counting each copy");
        if (path_bytes_ > most_drawn_path_bytes)
            document_.refuse_size("more than 256 MiB of outlines to draw, counting each copy");
    }

    /// Once for each element. False if nothing of it is drawn.
    bool inspect(SvgNode& node, bool is_visible) {
        const bool is_text = node.name == "text" || node.name == "flowRoot";
        if (is_text && !node.has_text()) return false;
        if (!is_one_of(node.name, svg_shapes) && !is_one_of(node.name, svg_drawn) &&
            !is_one_of(node.name, svg_definitions)) {
            const bool is_empty =
                node.name == "foreignObject" &&
                std::ranges::all_of(node.children, &std::string::empty, &SvgNode::tag) &&
                !node.has_text();
            if (is_visible && !is_empty) document_.report(node, "cannot be drawn", export_instead);
            return false;
        }
        // draw.io's "Text is not SVG", which the artist never saw.
        if (node.name == "a" && node.attribute("href").ends_with("svg-export-text-problems")) {
            node.set_style("display", "none");
            document_.is_rewritten = true;
            return false;
        }
        if (!is_visible) return true;
        if (is_text) survey.texts.push_back(&node);
        if (node.name == "image" || node.name == "feImage") survey.pictures.push_back(&node);
        if (node.name == "switch") drop_unknown_choices(node);
        check_values(node);
        return true;
    }

    void check_values(SvgNode& node) {
        for (const auto& [name, harmless, severity] : ignored_properties) {
            if (node.own(name).empty() || is_one_of(node.own(name), harmless)) continue;
            document_.report(node, fmt::format("is drawn without its `{}`", name), export_instead,
                             severity);
        }
        // As attributes, these have other meanings, which librsvg knows.
        for (const char* name : {"d", "rotate", "scale", "translate"}) {
            const std::string_view value = node.own(name);
            if (value.empty() || value == "none" || value == trim(node.attribute(name))) continue;
            document_.report(node, fmt::format("is drawn without the `{}` of its style", name),
                             export_instead);
        }
        check_line_breaks(node);
        const auto unreadable = [&](std::string_view key, std::string_view value, const char* use) {
            document_.report(node,
                             fmt::format("has {}=\"{:.60}\", which cannot be read", key, value),
                             fmt::format("give it {}", use));
        };
        for (const char* key : {"x", "y", "width", "height", "cx", "cy", "r", "x1", "y1", "x2",
                                "y2", "dx", "dy", "font-size", "stroke-width"}) {
            const std::string_view value =
                node.own(key).empty() ? node.attribute(key) : node.own(key);
            if (node.parent && value.find_first_of("0123456789") != std::string_view::npos &&
                svg_lengths(value).empty()) {
                unreadable(key, value, "a plain number, or one in px, mm, pt, em or %");
            }
        }
        for (const char* key : {"fill", "stroke", "stop-color", "flood-color", "color"}) {
            const std::string_view value = node.own(key);
            if (value.find('(') != std::string_view::npos &&
                !is_one_of(lower(value.substr(0, value.find('('))), "url rgb rgba hsl hsla var")) {
                unreadable(key, value, "a colour such as #c03020");
            }
        }
        if (const auto clip = node.own("clip-path"); clip.ends_with(')') && url_in(clip).empty())
            unreadable("clip-path", clip, "a <clipPath> element");
        move_transform_origin(node);
        write_out_dashes(node);
    }

    void check_line_breaks(const SvgNode& node) {
        const bool flows =
            !node.inherited("inline-size").empty() || !node.inherited("shape-inside").empty();
        if (flows || !node.inherited("white-space").starts_with("pre")) return;
        for (const SvgNode& child : node.children) {
            if (trim(child.text).find('\n') == std::string_view::npos) continue;
            document_.report(node, "is drawn without its line breaks",
                             "give each line a <tspan> with its own x and y");
        }
    }

    /// librsvg ignores `pathLength`, which sets the unit of the dashes.
    void write_out_dashes(SvgNode& node) {
        const double stated = svg_length(node.attribute("pathLength"));
        const std::vector<double> dashes = svg_lengths(node.inherited("stroke-dasharray"));
        const auto outline = stated > 0 && !dashes.empty() ? outline_of(node, view_) : std::nullopt;
        if (!outline) return;
        double length = 0;
        for (std::vector<Point>& steps : outline->flattened()) {
            if (outline->verbs.back() == Path::Verb::close) steps.push_back(steps.front());
            for (std::size_t at = 1; at < steps.size(); ++at) {
                length += std::hypot((steps[at].x - steps[at - 1].x).pt(),
                                     (steps[at].y - steps[at - 1].y).pt());
            }
        }
        std::string scaled;
        for (const double dash : dashes) scaled += fmt::format("{} ", dash * length / stated);
        const double offset = svg_length(node.inherited("stroke-dashoffset")) * length / stated;
        node.set_style("stroke-dasharray", std::string(trim(scaled)));
        node.set_style("stroke-dashoffset", fmt::format("{}", offset));
        // Later versions of librsvg may read it.
        node.set("pathLength", fmt::format("{}", length));
        document_.is_rewritten = true;
    }

    /// librsvg 2.54 turns everything about 0 0, so the origin is written into the transform.
    void move_transform_origin(SvgNode& node) {
        std::vector<std::string> words = split(node.own("transform-origin"), ' ');
        if (node.own("transform-origin").empty() || node.own("transform").empty()) return;
        words.resize(2, "center");
        if (is_one_of(words[0], "top bottom") || is_one_of(words[1], "left right"))
            std::swap(words[0], words[1]);
        Rect box{{}, {}, view_.width, view_.height};
        if (is_one_of(node.own("transform-box"), "fill-box stroke-box")) {
            const auto outline = outline_of(node, view_);
            if (!outline)
                return document_.report(node, "is drawn without its `transform-box`",
                                        export_instead);
            box = outline->bounds();
        }
        const auto along = [](const std::string& word, Length whole) {
            if (word == "center") return whole / 2;
            return is_one_of(word, "right bottom")
                       ? whole
                       : Length::from_pt(svg_length(word, 0, whole.pt()));
        };
        const Point at{box.x + along(words[0], box.width), box.y + along(words[1], box.height)};
        if (at.x == Length() && at.y == Length()) return;
        const Transform map =
            Transform::move({-at.x, -at.y}).then(transform_of(node)).then(Transform::move(at));
        node.set("transform", matrix_text(map));
        node.set_style("transform", matrix_text(map));
        node.set_style("transform-origin", "0 0");
        document_.is_rewritten = true;
    }

    /// librsvg would choose an element that it cannot draw, and never reach the fallback.
    void drop_unknown_choices(SvgNode& choices) {
        const auto is_drawn = [](const SvgNode& each) {
            return meets_conditions(each) &&
                   (is_one_of(each.name, svg_drawn) || is_one_of(each.name, svg_shapes));
        };
        const auto fallback = std::ranges::find_if(choices.children, is_drawn);
        for (auto each = choices.children.begin(); each != fallback; ++each) {
            if (fallback == choices.children.end()) {
                if (each->name == "foreignObject" && each->has_text())
                    document_.report(*each, "cannot be drawn", export_instead);
            } else if (!each->tag.empty() && meets_conditions(*each)) {
                each->set("requiredExtensions", "urn:not-drawn");
                document_.is_rewritten = true;
            }
        }
    }

    std::optional<Rect> visit_contents(SvgNode& node, double scale, double times) {
        const Rect everywhere{-1e6_pt, -1e6_pt, 2e6_pt, 2e6_pt};
        const bool has_view = node.parent && !node.attribute("viewBox").empty();
        if (has_view) {
            const SvgNode& sized = node.attribute("width").empty() ? *node.parent : node;
            const double width = view_of(node).width.pt();
            scale *= svg_length(sized.attribute("width"), width, view_.width.pt()) / width;
        }
        std::optional<Rect> bounds;
        const std::string_view href = node.attribute("href");
        const bool is_copy = is_one_of(node.name, "use tref");
        if (is_copy || (href.starts_with('#') && !is_one_of(node.name, "a textPath"))) {
            if (SvgNode* target =
                    resolve(node, href, is_copy ? Severity::warning : Severity::note)) {
                if (is_copy) inherit_through(node, *target);
                bounds = visit(*target, scale, times);
            }
        }
        if (bounds) {
            bounds->x += Length::from_pt(svg_length(node.attribute("x")));
            bounds->y += Length::from_pt(svg_length(node.attribute("y")));
        }
        for (SvgNode& child : node.children) {
            if (child.name.empty() || is_one_of(child.name, svg_unseen) ||
                is_one_of(child.name, svg_definitions)) {
                continue;
            }
            if (const auto part = visit(child, scale, times))
                bounds = bounds ? united(*bounds, *part) : part;
            if (node.name == "switch" && meets_conditions(child) &&
                child.attribute("systemLanguage").empty()) {
                break;
            }
        }
        if (node.name == "text" && node.has_text()) {
            const Length size = Length::from_pt(font_size_of(node));
            return Rect{Length::from_pt(svg_length(node.attribute("x"))),
                        Length::from_pt(svg_length(node.attribute("y"))) - size, size * 20,
                        size * 3};
        }
        return has_view || node.name == "flowRoot" ? everywhere : bounds;
    }

    /// A definition takes its font and its paint from the first `use` of it.
    void inherit_through(SvgNode& use, SvgNode& target) {
        if (seen_[&target].is_open) return document_.report(use, "shows itself", "remove it");
        if (seen_[&target].before || !target.parent) return;
        for (const SvgNode* up = &use; up; up = up->parent) {
            if (up == &target) return;
        }
        if (target.name == "symbol" || target.parent->name == "defs") target.parent = &use;
    }

    SvgNode* resolve(const SvgNode& from, std::string_view url, Severity severity) {
        if (url.empty() || url.starts_with("data:")) return nullptr;
        if (!url.starts_with('#')) {
            if (outside_.emplace(url).second) survey.outside.emplace_back(&from, url);
            return nullptr;
        }
        SvgNode* target = document_.find(url);
        if (!target) {
            document_.report(from, fmt::format("refers to \"{}\", which is not in the file", url),
                             "put that part back, or remove what refers to it", severity);
        }
        return target;
    }

    void follow_paints(SvgNode& node, double scale, double times, double corners) {
        if (!is_one_of(node.name, svg_shapes) && !is_one_of(node.name, "text tspan flowRoot"))
            return;
        for (const char* key : {"fill", "stroke"}) {
            const std::string_view paint = node.inherited(key);
            const Severity severity = paint.ends_with(')') ? Severity::warning : Severity::note;
            if (SvgNode* server = resolve(node, url_in(paint), severity)) {
                // A gradient's stops are not drawn again for each shape.
                if (server->name == "pattern" || !seen_[server].before)
                    visit(*server, scale, times);
            }
        }
        if (!is_one_of(node.name, "path line polyline polygon")) return;
        for (const std::string key : {"marker-start", "marker-mid", "marker-end"}) {
            SvgNode* marker = resolve(node, url_in(node.inherited(key)), Severity::warning);
            if (!marker) continue;
            visit(*marker, scale, key == "marker-mid" ? times * std::max(1.0, corners) : times);
            if (marker->attribute("orient") == "auto-start-reverse") add_reversed_marker(*marker);
            if (key == "marker-start" && reversed_.contains(marker))
                node.set_style(key, fmt::format("url('#{}-reversed')", marker->attribute("id")));
        }
    }

    /// librsvg 2.54 drops a marker with this orientation, which Inkscape gives to every arrow.
    void add_reversed_marker(SvgNode& marker) {
        marker.set("orient", "auto");
        SvgNode& copy = *marker.parent->children.insert(marker.parent->children.end(), marker);
        copy.set("id", fmt::format("{}-reversed", marker.attribute("id")));
        document_.ids.emplace(copy.attribute("id"), &copy);
        std::list<SvgNode> parts = std::exchange(copy.children, {});
        const std::string turn =
            fmt::format("rotate(180 {} {})", svg_length(copy.attribute("refX")),
                        svg_length(copy.attribute("refY")));
        copy.insert(copy.children.end(), "g", {{"transform", turn}}).children = std::move(parts);
        copy.set_style("overflow", "visible");
        reversed_.insert(&marker);
        document_.is_rewritten = true;
    }

    void follow_effects(SvgNode& node, const std::optional<Rect>& bounds, double scale,
                        double times) {
        for (const char* key : {"clip-path", "mask"}) {
            SvgNode* target = resolve(node, url_in(node.own(key)), Severity::note);
            if (!target) continue;
            visit(*target, scale, times);
            if (target->name == "mask") add_layers(times, 0);
        }
        const std::string_view filters = node.own("filter");
        if (filters.find('(') == std::string_view::npos) return;
        const Size size = bounds ? bounds->size() : view_;
        const double area = view_.width.pt() * view_.height.pt();
        for (const std::string& each : split(filters, ')')) {
            if (trim(each).empty()) continue;
            SvgNode* filter = resolve(node, url_in(each), Severity::note);
            const auto extent = [&](const char* key, Length box, Length whole) {
                const std::string_view given = filter ? filter->attribute(key) : "";
                return scale * (filter && filter->attribute("filterUnits") == "userSpaceOnUse"
                                    ? svg_length(given, 1.2 * whole.pt(), whole.pt())
                                    : svg_length(given, 1.2) * box.pt());
            };
            const double share =
                std::min(1.0, std::abs(extent("width", size.width, view_.width) *
                                       extent("height", size.height, view_.height)) /
                                  area);
            add_layers(times, filter ? 0 : 200 * share);
            if (!filter || filter->name != "filter") continue;
            const bool by_box = filter->attribute("primitiveUnits") == "objectBoundingBox";
            const double unit =
                scale / longer_side_ * (by_box ? std::max(size.width, size.height).pt() : 1);
            if (rewritten_filters_.insert(filter).second) rewrite_filter(document_, *filter, unit);
            visit(*filter, scale, times);
            for (int copy = 0; copy < times; ++copy)
                add_filter_cost(*filter, unit, share, survey.filters);
        }
    }

    void add_layers(double count, double more_work) {
        survey.filters.layers += count;
        survey.filters.per_pixel += count * (8 + more_work);
    }

    SvgDocument& document_;
    Size view_;
    double longer_side_;
    std::unordered_map<const SvgNode*, Seen> seen_;
    std::set<const SvgNode*> reversed_, rewritten_filters_;
    std::set<std::string> outside_;
    double elements_ = 0, path_bytes_ = 0;
    int depth_ = 0;
};

} // namespace

SvgSurvey survey_svg(SvgDocument& document) {
    SvgSurveyor surveyor(document);
    surveyor.visit(document.root, 1, 1);
    if (surveyor.survey.filters.is_too_high())
        document.refuse_size("filters and masks that are too costly to draw");
    if (surveyor.survey.filters.is_high()) {
        document.report(document.root, "has filters so costly that they are drawn below 300 dpi",
                        "export the picture as a PNG", Severity::note);
    }
    return std::move(surveyor.survey);
}

} // namespace playproof::face

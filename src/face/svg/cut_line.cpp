#include "face/svg/cut_line.hpp"

#include "base/text.hpp"
#include "face/svg/links.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::face {
namespace {

/// Drawing programs keep a layer's name in different places, and Illustrator may write "cut_1_".
bool is_named_cut(const SvgNode& node) {
    return std::ranges::any_of(
        std::array{"id", "inkscape:label", "data-name", "serif:id"}, [&](const char* key) {
            std::string name = lower(node.attribute(key));
            const std::string_view padding = name.ends_with('_') ? " _-0123456789" : " _-";
            std::erase_if(name, [&](char c) { return padding.find(c) != std::string_view::npos; });
            return !name.empty() && is_one_of(name, "cut cutline cutcontour dieline");
        });
}

/// `paint` is "fill" or "stroke".
bool has_paint(const SvgNode& shape, const std::string& paint) {
    const std::string_view colour = shape.inherited(paint);
    if (colour.empty() && paint == "stroke") return false;
    return colour != "none" && colour != "transparent" &&
           svg_length(shape.inherited(paint + "-opacity"), 1) > 0;
}

void hide_cut_lines_in(SvgNode& node, bool is_cut) {
    is_cut |= is_named_cut(node);
    if (is_cut && is_one_of(node.name, "path polygon polyline line rect circle ellipse") &&
        !has_paint(node, "fill"))
        node.set_style("display", "none");
    for (SvgNode& child : node.children) {
        if (!child.name.empty()) hide_cut_lines_in(child, is_cut);
    }
}

/// A view box of other proportions than the picture lies in the middle of it.
Rect page_of_svg(const SvgNode& root) {
    const std::vector<double> box = svg_lengths(root.attribute("viewBox"));
    const Size view = view_of(root);
    if (box.size() != 4) return {{}, {}, view.width, view.height};
    Size page = view;
    const double width = svg_length(root.attribute("width"), 0, 0);
    const double height = svg_length(root.attribute("height"), 0, 0);
    if (width > 0 && height > 0 && root.attribute("preserveAspectRatio") != "none") {
        const Length pixel = std::max(view.width / width, view.height / height);
        page = {pixel * width, pixel * height};
    }
    return {1_pt * box[0] - (page.width - view.width) / 2,
            1_pt * box[1] - (page.height - view.height) / 2, page.width, page.height};
}

class CutLineReader {
public:
    CutLineReader(const fs::path& file, const Place& place) : file_(file), place_(place) {}

    CutLine read(std::string_view bytes) {
        CutLine line;
        try {
            SvgDocument document(file_, bytes, place_);
            work_out_styles(document,
                            document.style_sheets.empty() ? "" : SvgLinks(document).style_sheets());
            view_ = view_of(document.root);
            line.page = page_of_svg(document.root);
            if (const auto width = parse_length(document.root.attribute("width"));
                width && *width > Length())
                line.unit = *width / line.page.width.pt();
            visit(document.root, {});
        } catch (const Failure& failure) {
            if (failure.diagnostic().code != Code::bad_image) throw;
            fail("it cannot be read as SVG",
                 "open it in a drawing program, and save it as plain SVG");
        }
        line.areas = areas();
        return line;
    }

private:
    /// What an element takes from those round it.
    struct Inherited {
        Transform transform;
        bool is_hidden = false, is_cut = false;
    };

    struct Found {
        std::vector<Area> filled;
        Path lines;
        Path unpainted; ///< such as the frame that a drawing program puts round an icon
        std::string unreadable;

        bool is_empty() const {
            return filled.empty() && lines.empty() && unpainted.empty() && unreadable.empty();
        }
    };

    [[noreturn]] void fail(const std::string& why, const std::string& hint) const {
        throw Failure(Code::bad_outline,
                      fmt::format("\"{}\" gives no outline: {}", file_.string(), why), place_,
                      hint);
    }

    /// Of lines to cut along, one inside another is a hole.
    std::vector<Area> areas() {
        const bool is_marked = !marked_.is_empty();
        Found& found = is_marked ? marked_ : all_;
        if (!found.unreadable.empty()) {
            fail(fmt::format("it has {}, which cannot be cut along", found.unreadable),
                 "turn it into paths, or give the shape to cut along the id \"cut\"");
        }
        if (found.is_empty()) fail("it has no shapes", "draw the cut as one closed path");
        if (found.filled.empty())
            return {{found.lines.empty() ? found.unpainted : found.lines, true}};
        if (found.lines.empty()) return found.filled;
        Path filled;
        for (const Area& area : found.filled) filled.append(area.path);
        if (is_marked) {
            filled.append(found.lines);
            return {{filled, true}};
        }
        // In a line drawing, only details such as the eyes are filled.
        const Rect outer = found.lines.bounds(), inner = filled.bounds();
        if (outer.x < inner.x && outer.y < inner.y && outer.right() > inner.right() &&
            outer.bottom() > inner.bottom())
            found.filled.push_back({found.lines, true});
        return found.filled;
    }

    void visit(const SvgNode& node, Inherited own) {
        own.transform = transform_of(node).then(own.transform);
        own.is_hidden |=
            is_one_of(node.name, "defs clipPath mask symbol pattern marker metadata") ||
            node.own("display") == "none" || svg_length(node.own("opacity"), 1) <= 0;
        // A cut line is often hidden, so that it does not print.
        if (is_named_cut(node)) own = {.transform = own.transform, .is_cut = true};
        if (!own.is_hidden && (own.is_cut || node.inherited("visibility") != "hidden"))
            add(node, own, own.is_cut ? marked_ : all_);
        for (const SvgNode& child : node.children) {
            if (!child.name.empty()) visit(child, own);
        }
    }

    /// Nothing for a broken one.
    std::optional<Path> shape_of(const SvgNode& node) const {
        if (node.name != "rect") return outline_of(node, view_);
        const auto length = [&](const char* key, Length whole) {
            return 1_pt * svg_length(node.attribute(key), 0, whole.pt());
        };
        return Path::rectangle({length("x", view_.width), length("y", view_.height),
                                length("width", view_.width), length("height", view_.height)},
                               std::max(length("rx", view_.width), length("ry", view_.height)));
    }

    void add(const SvgNode& node, const Inherited& own, Found& found) const {
        if (node.name == "use") found.unreadable = "a clone";
        if (node.name == "image") found.unreadable = "a photograph";
        if (node.name == "text" && node.has_text()) found.unreadable = "text";
        if (!is_one_of(node.name, "path polygon polyline rect circle ellipse") ||
            (node.name == "path" && trim(node.attribute("d")).empty()))
            return;
        const std::optional<Path> shape = shape_of(node);
        if (!shape) {
            found.unreadable = "a broken path";
        } else if (has_paint(node, "fill")) {
            found.filled.push_back(
                {shape->transformed(own.transform), node.inherited("fill-rule") == "evenodd"});
        } else {
            (own.is_cut || has_paint(node, "stroke") ? found.lines : found.unpainted)
                .append(shape->transformed(own.transform));
        }
    }

    const fs::path& file_;
    const Place& place_;
    Size view_;
    Found all_, marked_;
};

} // namespace

CutLine read_cut_line(const fs::path& file, std::string_view bytes, const Place& place) {
    return CutLineReader(file, place).read(bytes);
}

void hide_cut_line(SvgDocument& document) { hide_cut_lines_in(document.root, false); }

} // namespace playproof::face

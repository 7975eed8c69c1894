#include "layout/elements/turned_text.hpp"

#include "typeset/bending.hpp"

#include <algorithm>

namespace playproof::layout {
namespace {

/// From the bottom round to the bottom, clockwise, in a square of one point.
Path whole_circle() {
    constexpr Length near = 0.5_pt - 0.276142_pt, far = 0.5_pt + 0.276142_pt;
    return Path()
        .move_to({0.5_pt, 1_pt})
        .curve_to({near, 1_pt}, {0_pt, far}, {0_pt, 0.5_pt})
        .curve_to({0_pt, near}, {near, 0_pt}, {0.5_pt, 0_pt})
        .curve_to({far, 0_pt}, {1_pt, near}, {1_pt, 0.5_pt})
        .curve_to({1_pt, far}, {far, 1_pt}, {0.5_pt, 1_pt});
}

class CurvedText : public Content {
public:
    CurvedText(const Attributes& attributes, TextSetter setter, Paragraph paragraph)
        : origin_(attributes.origin()), setter_(std::move(setter)),
          paragraph_(std::move(paragraph)) {
        const std::string along = attributes.word("along");
        const Value view = attributes.value("view");
        is_arc_ = along == "top" || along == "bottom";
        const Transform flip = Transform::scale(1, -1).then(Transform::move({{}, 1_pt}));
        path_ = is_arc_ ? whole_circle().transformed(along == "top" ? Transform() : flip)
                        : parse_svg_path(along).value_or(Path()).transformed(Transform::scale(
                              1 / read_number(view[0]).value(), 1 / read_number(view[1]).value()));
        paragraph_.style().wrap = false;
        if (!attributes.node("align")) paragraph_.style().align = Align::centre;
    }

    Sizing sizing() const override { return Sizing::filling; }
    const Origin* main_text() const override { return origin_.get(); }
    Size measure(Size /*room*/, double /*shrink*/) override { return {}; }

    bool fits(Size room, double shrink) override {
        const Length size = setter_.sizes().at(shrink);
        const Length length = curve_in({{}, {}, room.width, room.height}, size).length();
        return paragraph_.measure(size, length).width <= length + fit_tolerance;
    }

    void draw(const Rect& box, double shrink, Items& items) override {
        const Length size = setter_.sizes().at(shrink);
        const Curve curve = curve_in(box, size);
        const Size needed = paragraph_.measure(size, curve.length());
        if (!fits(box.size(), shrink))
            setter_.report_overflow(needed, {curve.length(), needed.height});
        Items straight;
        setter_.draw(paragraph_, size, {{}, needed.height / -2, curve.length(), needed.height},
                     straight);
        std::ranges::move(curve.bend(straight), std::back_inserter(items));
    }

private:
    /// It runs through the middle of the capitals, so that they are spaced alike on either bend.
    Curve curve_in(Rect box, Length size) const {
        if (is_arc_) box = box.grown(-std::min(size * 0.6, std::min(box.width, box.height) / 2));
        return Curve(path_.transformed(Transform::scale(box.width.pt(), box.height.pt())
                                           .then(Transform::move({box.x, box.y}))));
    }

    std::shared_ptr<const Origin> origin_;
    TextSetter setter_;
    Paragraph paragraph_;
    Path path_; ///< in a box of one point
    bool is_arc_ = false;
};

class VerticalText : public Content {
public:
    explicit VerticalText(std::unique_ptr<Content> lines) : lines_(std::move(lines)) {}

    Sizing sizing() const override { return lines_->sizing(); }
    const Origin* main_text() const override { return lines_->main_text(); }
    Size measure(Size room, double shrink) override {
        return lines_->measure(room.turned(), shrink).turned();
    }
    bool fits(Size room, double shrink) override { return lines_->fits(room.turned(), shrink); }

    void place(const Spot& spot) override {
        lines_->place({lying(spot.box), Transform::turn(90, spot.box.centre()).then(spot.to_face)});
    }

    void draw(const Rect& box, double shrink, Items& items) override {
        GroupItem turned{.transform = Transform::turn(90, box.centre())};
        lines_->draw(lying(box), shrink, turned.items);
        items.push_back({std::move(turned)});
    }

private:
    static Rect lying(const Rect& box) { return aligned(box.size().turned(), box, 0.5, 0.5); }

    std::unique_ptr<Content> lines_;
};

} // namespace

std::unique_ptr<Content> curved_text(const Attributes& attributes, TextSetter setter,
                                     Paragraph paragraph) {
    return std::make_unique<CurvedText>(attributes, std::move(setter), std::move(paragraph));
}

std::unique_ptr<Content> vertical_text(std::unique_ptr<Content> lines) {
    return std::make_unique<VerticalText>(std::move(lines));
}

} // namespace playproof::layout

#include "layout/compose/block.hpp"

#include <algorithm>
#include <cmath>

namespace playproof::layout {
namespace {

/// A stretch of one axis.
struct Stretch {
    Length start, end;

    Length length() const { return std::max(end - start, Length()); }
};

/// Places a box along one axis of a face.
struct Axis {
    const Extent& extent;
    Stretch parent;
    Stretch limits; ///< as far as it may reach where its box does not say
    Length card, safe;

    /// How far in from the face's edge an anchored edge lies.
    Length inset(RelativeLength::Anchor anchor) const {
        if (anchor == RelativeLength::Anchor::trim) return {};
        return anchor == RelativeLength::Anchor::bleed ? -full_bleed : safe;
    }

    Length start() const {
        if (!extent.start) return limits.start;
        if (extent.start->anchor != RelativeLength::Anchor::parent)
            return inset(extent.start->anchor);
        return parent.start + extent.start->of(parent.length());
    }

    Length end() const {
        if (!extent.end) return limits.end;
        if (extent.end->anchor != RelativeLength::Anchor::parent)
            return card - inset(extent.end->anchor);
        return parent.end - extent.end->of(parent.length());
    }

    Length centre() const {
        return parent.start +
               (extent.centre ? extent.centre->of(parent.length()) : parent.length() / 2);
    }

    Length room() const {
        if (extent.size) return std::max(extent.size->of(parent.length()), Length());
        if (!extent.centre) return Stretch{start(), end()}.length();
        return std::max(std::min(centre() - limits.start, limits.end - centre()) * 2, Length());
    }

    bool follows_content() const { return extent.is_placed() && !extent.is_sized(); }

    Length position(Length size) const {
        if (extent.start) return start();
        return extent.end ? end() - size : centre() - size / 2;
    }
};

void add_block(Scope& scope, const Element& element, const Attributes* column,
               std::vector<ElementBlock>& blocks) {
    if (!scope.budget().spend(FaceBudget::Use::elements, 1, element.keys.place)) return;
    Attributes attributes(scope, element, column);
    if (attributes.has_own("when") && !is_true(attributes.value("when"))) return;
    if (auto content = element.type->make(attributes))
        blocks.emplace_back(attributes, std::move(content));
}

} // namespace

bool Content::fits(Size room, double shrink) {
    const Size needed = measure(room, shrink);
    return needed.width <= room.width + fit_tolerance &&
           needed.height <= room.height + fit_tolerance;
}

ElementBlock::ElementBlock(const Attributes& attributes, std::unique_ptr<Content> content)
    : content_(std::move(content)), origin_(attributes.origin()),
      card_(attributes.scope().deck().size),
      is_background_(attributes.element().type->is_background),
      box_(read_box(attributes.value("box")).value_or(Box())), panel_(attributes),
      rotation_(attributes.number("rotate")), opacity_(attributes.number("opacity")),
      grow_(std::max(0.0, attributes.number("grow"))), drop_(attributes.number("drop")),
      effects_(ElementEffects::of(attributes)), placements_(&attributes.scope().placements()),
      element_(&attributes.element()),
      is_obstacle_(attributes.scope().layout().obstacles.contains(origin_->element)) {
    const Sides padding = read_sides(attributes.value("padding")).value_or(Sides());
    for (std::size_t side = 0; side < 4; ++side) {
        padding_[side] = padding[side].of(std::min(card_.width, card_.height));
    }
}

Size ElementBlock::turned(Size size) const {
    return std::abs(std::remainder(rotation_ - 90, 180)) < 1e-6 ? size.turned() : size;
}

Rect ElementBlock::inside_padding(const Rect& box) const {
    const auto& [top, right, bottom, left] = padding_;
    return {box.x + left, box.y + top, std::max(box.width - left - right, Length()),
            std::max(box.height - top - bottom, Length())};
}

Size ElementBlock::natural_size(Size room, double shrink) {
    const Size upright = turned(room);
    Size size =
        content_->measure(inside_padding({{}, {}, upright.width, upright.height}).size(), shrink);
    size.width += padding_[1] + padding_[3];
    size.height += padding_[0] + padding_[2];
    if (panel_.is_circle()) size.width = size.height = std::max(size.width, size.height);
    return turned(size);
}

Size ElementBlock::measure(Size room, Size parent, double shrink) {
    if (box_.across.size) room.width = box_.across.size->of(parent.width);
    if (box_.down.size) room.height = box_.down.size->of(parent.height);
    if (box_.across.size && box_.down.size) return room;
    const Size size = natural_size(room, shrink);
    return {box_.across.size ? room.width : size.width, box_.down.size ? room.height : size.height};
}

double ElementBlock::least_shrink(Size room, double from) {
    if (content_->fits(room, from)) return from;
    double enough = 1;
    if (!content_->fits(room, enough)) return enough;
    while (enough - from > 1.0 / 24) {
        const double middle = (from + enough) / 2;
        (content_->fits(room, middle) ? enough : from) = middle;
    }
    return enough;
}

void ElementBlock::draw_upright(const Rect& box, double shrink, Items& items) {
    const Rect inner = inside_padding(box);
    if (is_obstacle_)
        placements_->add_outline(origin_->element,
                                 panel_.outline(box).transformed(placements_->to_face));
    if (auto fill = panel_.fill(box)) items.push_back({std::move(*fill), origin_});
    GroupItem cropped;
    content_->place({inner, placements_->to_face});
    double needed = least_shrink(inner.size(), shrink);
    if (needed == 1 && content_->make_room(inner.size()))
        needed = least_shrink(inner.size(), shrink);
    content_->draw(inner, needed, content_->is_cropped() ? cropped.items : items);
    if (!cropped.items.empty()) {
        if (effects_ && element_->type == &image_element()) effects_->blur_within(cropped.items);
        cropped.clip = panel_.outline(box);
        items.push_back({std::move(cropped), origin_});
    }
    if (auto stroke = panel_.stroke(box)) items.push_back({std::move(*stroke), origin_});
}

void ElementBlock::draw(const Rect& box, double shrink, Items& items) {
    placements_->add_box(*element_, box, std::nullopt);
    const Rect upright = aligned(turned(box.size()), box, 0.5, 0.5);
    if (rotation_ == 0 && opacity_ == 1 && !effects_) return draw_upright(upright, shrink, items);
    GroupItem whole{.transform = Transform::turn(rotation_, box.centre()), .opacity = opacity_};
    const Transform outer = placements_->to_face;
    placements_->to_face = whole.transform.then(outer);
    draw_upright(upright, shrink, whole.items);
    placements_->to_face = outer;
    if (effects_) effects_->apply(whole, upright, rotation_);
    if (!whole.items.empty()) items.push_back({std::move(whole), origin_});
}

void ElementBlock::draw_within(const std::optional<Rect>& group, Items& items) {
    const Length safe = safe_margin_of(card_);
    const Rect parent = group.value_or(Rect{{}, {}, card_.width, card_.height});
    const Rect limits = group ? parent : parent.grown(is_background_ ? full_bleed : -safe);
    const Axis across{
        box_.across, {parent.x, parent.right()}, {limits.x, limits.right()}, card_.width, safe};
    const Axis down{
        box_.down, {parent.y, parent.bottom()}, {limits.y, limits.bottom()}, card_.height, safe};

    const Size room{across.room(), down.room()};
    Size size = room;
    double shrink = 0;
    if ((across.follows_content() || down.follows_content()) &&
        content_->sizing() != Content::Sizing::filling) {
        const Size upright = turned(room);
        const bool wraps = content_->sizing() == Content::Sizing::wrapping;
        if (wraps)
            shrink =
                least_shrink(inside_padding({{}, {}, upright.width, upright.height}).size(), 0);
        const Size natural = natural_size(room, shrink);
        if (across.follows_content())
            size.width = wraps ? std::min(natural.width, room.width) : natural.width;
        if (down.follows_content())
            size.height = wraps ? std::min(natural.height, room.height) : natural.height;
    }
    const Rect box{across.position(size.width), down.position(size.height), size.width,
                   size.height};
    placements_->add_box(*element_, box, parent);
    draw(box, shrink, items);
}

void make_blocks(Scope& scope, const std::vector<Element>& elements, const Attributes* column,
                 std::vector<ElementBlock>& blocks) {
    for (const Element& element : elements) {
        const Node* repeat = element.keys.find("repeat");
        if (!repeat || element.type == &group_element()) {
            add_block(scope, element, column, blocks);
            continue;
        }
        const Traced over = Attributes(scope, element, column).traced("repeat");
        for (const Repetition& each : scope.repetitions(over, repeat->place)) {
            scope.during(each, [&] { add_block(scope, element, column, blocks); });
        }
    }
}

Rect aligned(Size size, const Rect& box, double across, double down) {
    return {box.x + (box.width - size.width) * across, box.y + (box.height - size.height) * down,
            size.width, size.height};
}

Size largest_within(Size room, double proportion) {
    const Length height = std::max(std::min(room.height, room.width / proportion), Length());
    return {height * proportion, height};
}

} // namespace playproof::layout

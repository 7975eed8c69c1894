#include "layout/compose/block.hpp"
#include "layout/findings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace playproof::layout {
namespace {

using Sizing = Content::Sizing;

/// Lines of text have blank above and below, so a column may be this much too tall unharmed.
constexpr Length unseen_excess = 0.25_mm;

/// Once something must be dropped, enough goes for the rest to be no smaller than this.
constexpr double readable_shrink = 0.6;

/// A child in a row or column, and the size that it gets.
struct FlowItem {
    ElementBlock* block = nullptr;
    Size size;
};

/// One row, or the one column.
struct FlowLine {
    std::vector<FlowItem> slots;
    Size size;
};

class GroupContent : public Content {
public:
    GroupContent(const Attributes& attributes, std::vector<ElementBlock> children)
        : scope_(attributes.scope()), origin_(attributes.origin()), children_(std::move(children)),
          direction_(attributes.word("direction")), is_row_(direction_ == "row"),
          gap_(read_length(attributes.value("gap")).value_or(RelativeLength())),
          wraps_(is_row_ && attributes.value("wrap") == true),
          clips_(attributes.value("clip") == true),
          spreads_(attributes.word(is_row_ ? "align" : "valign") == "spread"),
          share_left_(attributes.share_before("align", 0)),
          share_above_(attributes.share_before("valign", is_row_ ? 0.5 : 0)) {}

    Sizing sizing() const override {
        const bool has_flow = std::ranges::any_of(
            children_, [&](const ElementBlock& child) { return !child.box().is_placed(); });
        return has_flow ? Sizing::wrapping : Sizing::filling;
    }

    bool is_cropped() const override { return clips_; }

    const Origin* main_text() const override { return longest_text_; }

    /// Remembered, or groups within groups would take time exponential in their depth.
    Size measure(Size room, double shrink) override {
        const auto [known, is_new] = measured_.try_emplace({room.width, room.height, shrink});
        if (is_new) known->second = size_of(arrange(room, shrink), room);
        return known->second;
    }

    bool fits(Size room, double shrink) override {
        return Content::fits({room.width, room.height + unseen_excess}, shrink);
    }

    bool make_room(Size room) override {
        if (direction_ == "stack" || fits(room, 1)) return false;
        std::vector<ElementBlock*> spare;
        std::vector<GroupContent*> groups;
        gather_droppable(spare, groups);
        if (spare.empty()) return false;
        // The first to be kept come first.
        std::ranges::stable_sort(spare, {}, &ElementBlock::drop);
        const auto keep = [&](std::size_t count) {
            for (std::size_t at = 0; at < spare.size(); ++at) spare[at]->is_dropped = at >= count;
            for (GroupContent* group : groups) group->measured_.clear();
        };
        std::size_t kept = 0, too_many = spare.size();
        while (too_many - kept > 1) {
            const std::size_t middle = (kept + too_many) / 2;
            keep(middle);
            (fits(room, readable_shrink) ? kept : too_many) = middle;
        }
        keep(kept);
        for (std::size_t at = kept; at < spare.size(); ++at) {
            const Origin& origin = spare[at]->origin();
            scope_.left_off().push_back(origin.field.empty() ? origin.element : origin.field);
        }
        return true;
    }

    void draw(const Rect& box, double shrink, Items& items) override {
        std::vector<FlowLine> runs = arrange(box.size(), shrink);
        if (direction_ == "column") squeeze(runs.back(), box.size());
        const Size needed = size_of(runs, box.size());
        std::vector<std::optional<Rect>> places(children_.size());
        if (direction_ != "stack") {
            report_excess(needed, box.size());
            Length y = box.y + (box.height - needed.height) * share_above_;
            for (FlowLine& run : runs) {
                place_run(run, runs.size() == 1 ? box : Rect{box.x, y, box.width, run.size.height},
                          shrink, places);
                y += run.size.height + gap_.of(box.height);
            }
        }
        for (std::size_t index = 0; index < children_.size(); ++index) {
            if (children_[index].is_dropped) continue;
            places[index] ? children_[index].draw(*places[index], shrink, items)
                          : children_[index].draw_within(box, items);
        }
    }

private:
    void gather_droppable(std::vector<ElementBlock*>& spare, std::vector<GroupContent*>& groups) {
        groups.push_back(this);
        for (ElementBlock& child : children_) {
            if (child.box().is_placed() || child.is_dropped) continue;
            if (child.drop() > 0) {
                spare.push_back(&child);
            } else if (auto* group = dynamic_cast<GroupContent*>(&child.content())) {
                group->gather_droppable(spare, groups);
            }
        }
    }

    /// Takes what a column is too tall from the texts that may be cut, the tallest first.
    void squeeze(FlowLine& run, Size room) const {
        if (run.size.height <= room.height + unseen_excess + fit_tolerance) return;
        std::vector<FlowItem*> texts;
        Length free = room.height - run.size.height;
        for (FlowItem& slot : run.slots) {
            if (!slot.block->content().may_be_cut()) continue;
            texts.push_back(&slot);
            free += slot.size.height;
        }
        std::ranges::stable_sort(texts, {}, [](const FlowItem* slot) { return slot->size.height; });
        auto left = static_cast<double>(texts.size());
        for (FlowItem* slot : texts) {
            slot->size.height = std::min(slot->size.height, std::max(free / left--, Length()));
            free -= slot->size.height;
        }
        total(run, room);
    }

    Length along(Size size) const { return is_row_ ? size.width : size.height; }
    Length& along_of(Size& size) const { return is_row_ ? size.width : size.height; }
    bool is_sized(const ElementBlock& child) const {
        return (is_row_ ? child.box().across : child.box().down).size.has_value();
    }

    Size size_of(const std::vector<FlowLine>& runs, Size room) const {
        Size size{{}, gap_.of(room.height) * (static_cast<double>(runs.size()) - 1)};
        for (const FlowLine& run : runs)
            size = {std::max(size.width, run.size.width), size.height + run.size.height};
        return size;
    }

    void total(FlowLine& run, Size room) const {
        const Length gaps =
            gap_.of(along(room)) * std::max(static_cast<double>(run.slots.size()) - 1, 0.0);
        Size sum{gaps, gaps};
        Size most;
        for (const FlowItem& slot : run.slots) {
            sum = {sum.width + slot.size.width, sum.height + slot.size.height};
            most = {std::max(most.width, slot.size.width), std::max(most.height, slot.size.height)};
        }
        run.size = is_row_                 ? Size{sum.width, most.height}
                   : direction_ == "stack" ? most
                                           : Size{most.width, sum.height};
    }

    /// Texts that are too wide together share what the rest leave, the narrowest first.
    void narrow_texts(FlowLine& run, Size room, double shrink) const {
        std::vector<FlowItem*> texts;
        Length free = room.width - run.size.width;
        for (FlowItem& slot : run.slots) {
            if (slot.block->content().sizing() != Sizing::wrapping || is_sized(*slot.block))
                continue;
            texts.push_back(&slot);
            free += slot.size.width;
        }
        std::ranges::stable_sort(texts, {}, [](const FlowItem* slot) { return slot->size.width; });
        auto left = static_cast<double>(texts.size());
        for (FlowItem* slot : texts) {
            slot->size = slot->block->measure({std::max(free / left--, Length()), room.height},
                                              room, shrink);
            free -= slot->size.width;
        }
        total(run, room);
    }

    std::vector<FlowLine> arrange(Size room, double shrink) {
        std::vector<FlowLine> runs(1);
        Length longest = -1_mm;
        for (ElementBlock& child : children_) {
            if (child.box().is_placed() || child.is_dropped) continue;
            FlowItem slot{&child, child.measure(room, room, shrink)};
            if (child.grow() > 0 && !is_sized(child) &&
                child.content().sizing() == Sizing::scaling) {
                slot.size = {};
            }
            if (child.content().main_text() && along(slot.size) > longest) {
                longest = along(slot.size);
                longest_text_ = child.content().main_text();
            }
            const Length reach = runs.back().size.width + gap_.of(room.width) + slot.size.width;
            if (wraps_ && !runs.back().slots.empty() && reach > room.width + fit_tolerance)
                runs.emplace_back();
            runs.back().slots.push_back(slot);
            if (wraps_) total(runs.back(), room);
        }
        total(runs.back(), room);
        if (is_row_ && !wraps_ && runs.back().size.width > room.width)
            narrow_texts(runs.back(), room, shrink);
        return runs;
    }

    Rect place_across(const FlowItem& slot, const Rect& box, double shrink) const {
        const ElementBlock& child = *slot.block;
        Size size = slot.size;
        const Sizing sizing = child.content().sizing();
        if (!is_row_ && !child.box().across.size) size.width = box.width;
        if (is_row_ && !child.box().down.size) {
            const bool fills =
                sizing == Sizing::filling || (sizing == Sizing::scaling && child.grow() > 0);
            if (child.grow() > 0 && !fills)
                size.height =
                    slot.block->measure({size.width, box.height}, box.size(), shrink).height;
            if (fills) size.height = box.height;
        }
        return aligned(size, box, share_left_, share_above_);
    }

    void place_run(FlowLine& run, const Rect& box, double shrink,
                   std::vector<std::optional<Rect>>& places) const {
        Length spare = along(box.size()) - along(run.size);
        double growth = 0;
        for (const FlowItem& slot : run.slots) growth += slot.block->grow();
        if (growth > 0 && spare > Length()) {
            for (FlowItem& slot : run.slots)
                along_of(slot.size) += spare * (slot.block->grow() / growth);
            spare = {};
        }
        Length gap = gap_.of(along(box.size()));
        if (spreads_ && run.slots.size() > 1 && spare > Length())
            gap += spare / static_cast<double>(run.slots.size() - 1);
        Length at = is_row_ ? box.x + spare * share_left_ : box.y + spare * share_above_;
        for (const FlowItem& slot : run.slots) {
            Rect place = place_across(slot, box, shrink);
            (is_row_ ? place.x : place.y) = at;
            places[static_cast<std::size_t>(slot.block - children_.data())] = place;
            at += along(slot.size) + gap;
        }
    }

    void report_excess(Size needed, Size room) const {
        const bool is_too_tall = needed.height > room.height + unseen_excess + fit_tolerance;
        // A column's children are given its width, and say so themselves if that is too little.
        const bool is_too_wide = is_row_ && needed.width > room.width + fit_tolerance;
        const bool is_harmless = !longest_text_ && (clips_ || (is_row_ && !wraps_ && !is_too_wide));
        if ((!is_too_tall && !is_too_wide) || is_harmless) return;
        const Origin& at = longest_text_ ? *longest_text_ : *origin_;
        scope_.resolver().report(
            at, Severity::error, longest_text_ ? Code::text_overflow : Code::group_overflow,
            fmt::format("{} does not fit: the {} \"{}\" {}", subject_of(at), direction_,
                        origin_->element, shortfall(needed, room, is_too_wide)),
            longest_text_ ? "shorten the text, use a larger card, or lower a min size in the layout"
                          : "enlarge the group, set wrap = true, or give what is in it a min size");
    }

    Scope& scope_;
    std::shared_ptr<const Origin> origin_;
    std::vector<ElementBlock> children_;
    std::string direction_;
    bool is_row_;
    RelativeLength gap_;
    bool wraps_, clips_, spreads_;
    double share_left_, share_above_;
    std::map<std::tuple<Length, Length, double>, Size> measured_;
    const Origin* longest_text_ = nullptr; ///< as last arranged
};

std::unique_ptr<Content> make_group(Attributes& attributes) {
    Scope& scope = attributes.scope();
    const Attributes* column = attributes.word("direction") == "row" ? nullptr : &attributes;
    std::vector<ElementBlock> children;
    const auto add_children = [&] {
        make_blocks(scope, attributes.element().children, column, children);
    };
    if (const Node* repeat = attributes.node("repeat")) {
        const Traced over = attributes.traced("repeat");
        attributes.attribute_to(over);
        for (const Repetition& each : scope.repetitions(over, repeat->place))
            scope.during(each, add_children);
    } else {
        add_children();
    }
    const bool shows_nothing = children.empty() && !attributes.has_own("fill") &&
                               !attributes.has_own("stroke") && !attributes.has_own("grow") &&
                               !attributes.has_own("box");
    return shows_nothing ? nullptr
                         : std::make_unique<GroupContent>(attributes, std::move(children));
}

} // namespace

const ElementType& group_element() {
    static const std::vector<Key> own{
        {"direction", form::choice, "`row`, `column`, or `stack` for one over another.",
         OneOf{"row column stack"}, Default{"row"}},
        {"gap", form::length, "The distance between neighbours. It may be negative."},
        {"wrap", form::flag, "`true` starts a new row when one is full.", Default{false}},
        {"clip", form::flag, "`true` crops what is inside to the group's shape.", Default{false}}};
    static const ElementType type{"group", styled_element_keys(own), make_group};
    return type;
}

} // namespace playproof::layout

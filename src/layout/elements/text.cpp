#include "layout/compose/block.hpp"
#include "layout/compose/text_flow.hpp"
#include "layout/compose/text_setter.hpp"
#include "layout/elements/turned_text.hpp"

#include <algorithm>
#include <utility>

namespace playproof::layout {
namespace {

/// Larger than this, a card's number is taken for a part of the game.
constexpr Length largest_numbering = 9_pt;
constexpr int curved_byte_cost = 2; // in elements

class TextContent : public Content {
public:
    TextContent(const Attributes& attributes, TextSetter setter, Paragraph paragraph,
                std::string text)
        : origin_(attributes.origin()), setter_(std::move(setter)),
          paragraph_(std::move(paragraph)), share_above_(attributes.share_before("valign", 0)),
          may_split_(attributes.word("wrap") == "anywhere"),
          may_cut_(attributes.value("cut") == true), text_(std::move(text)) {
        if (attributes.has_own("around") ||
            (attributes.has_own("inside") && attributes.value("inside") == true))
            flow_.emplace(attributes);
    }

    Sizing sizing() const override {
        return flow_ && flow_->keeps_inside() ? Sizing::filling : Sizing::wrapping;
    }
    bool may_be_cut() const override { return may_cut_; }
    const Origin* main_text() const override { return origin_.get(); }

    Size measure(Size room, double shrink) override {
        if (!flow_ || is_placed_) return measure_lines(room, shrink);
        // Room for it at any of the places that it may get.
        Size most;
        for (Paragraph::Outline& outline : flow_->guesses(room)) {
            paragraph_.flow_in(std::move(outline));
            const Size size = measure_lines(room, shrink);
            most = {std::max(most.width, size.width), std::max(most.height, size.height)};
        }
        return most;
    }

    void place(const Spot& spot) override {
        if (!flow_) return;
        is_placed_ = true;
        outline_ = flow_->place(spot);
        paragraph_.flow_in(outline_);
    }

    /// The blank above the first line and below the last may stick out of the box.
    bool fits(Size room, double shrink) override {
        const double blank = std::max(paragraph_.style().line_height - 1.1, 0.0);
        return Content::fits({room.width, room.height + setter_.sizes().at(shrink) * blank},
                             shrink);
    }

    void draw(const Rect& box, double shrink, Items& items) override {
        const Size needed = measure(box.size(), shrink);
        const bool is_tight = needed.height > box.height;
        const double share = outline_ ? 0 : is_tight ? 0.5 : share_above_;
        Rect place = aligned({box.width, needed.height}, box, 0, share);
        const bool overflows = !fits(box.size(), shrink) && !ink_fits(place, box, shrink);
        if (overflows && std::exchange(may_cut_, false) && cut_to(box.size(), shrink)) {
            setter_.report_cut();
            return draw(box, shrink, items);
        }
        if (overflows) setter_.report_overflow(needed, box.size());
        if (overflows && !outline_) place = aligned(place.size(), box, 0, share_above_);
        if (!overflows && outline_ && share_above_ > 0) place.y += lower_in_outline(box, shrink);
        setter_.draw(paragraph_, setter_.sizes().at(shrink), place, items);
    }

private:
    Size measure_lines(Size room, double shrink) {
        const Length size = setter_.sizes().at(shrink);
        paragraph_.style().split_words = false;
        const Size whole_words = paragraph_.measure(size, room.width);
        // Only a word that shrinking cannot save is split.
        const Length narrowest = whole_words.width * (setter_.sizes().min / size);
        if (!may_split_ || narrowest <= room.width + fit_tolerance) return whole_words;
        paragraph_.style().split_words = true;
        return paragraph_.measure(size, room.width);
    }

    /// Lines break differently at each height, so the one that best suits `valign` is searched for.
    Length lower_in_outline(const Rect& box, double shrink) {
        constexpr int tries = 48;
        const Length size = setter_.sizes().at(shrink);
        const auto start_at = [&](Length offset) {
            paragraph_.flow_in([outline = outline_, offset](Length top, Length bottom) {
                return outline(top + offset, bottom + offset);
            });
        };
        Length best, least_error = box.height * 2;
        for (int step = 0; step < tries; ++step) {
            const Length offset = box.height * step / tries;
            start_at(offset);
            const Size needed = paragraph_.measure(size, box.width);
            const Length above = offset + paragraph_.blank_above(size, box.width);
            const Length below = box.height - offset - needed.height;
            if (step > 0 && (below < Length() || needed.width > box.width + fit_tolerance))
                continue;
            const Length error = above - (above + below) * share_above_;
            if (std::max(error, -error) >= least_error) continue;
            least_error = std::max(error, -error);
            best = offset;
        }
        start_at(best);
        return best;
    }

    /// Keeps as much of the text as fits. False if not even its first letter does.
    bool cut_to(Size room, double shrink) {
        const bool wraps = paragraph_.style().wrap;
        const auto keep = [&](std::size_t bytes) {
            paragraph_ = setter_.paragraph(text_, false, bytes).value();
            paragraph_.style().wrap = wraps;
            paragraph_.flow_in(outline_);
        };
        std::size_t kept = 0, too_many = longest_text;
        while (too_many - kept > 1) {
            const std::size_t middle = (kept + too_many) / 2;
            keep(middle);
            (fits(room, shrink) ? kept : too_many) = middle;
        }
        keep(kept > 0 ? kept : longest_text);
        return kept > 0;
    }

    /// A number needs no room for descenders.
    bool ink_fits(const Rect& place, const Rect& box, double shrink) {
        const TextBlock block =
            paragraph_.set(setter_.sizes().at(shrink), {place.x, place.y}, place.width);
        for (const TextBlock::Line& line : block.lines) {
            for (const Item& item : line.items) {
                const Rect ink = item.bounds();
                if (ink.y < box.y - fit_tolerance || ink.bottom() > box.bottom() + fit_tolerance)
                    return false;
            }
        }
        return block.width <= box.width + fit_tolerance;
    }

    std::shared_ptr<const Origin> origin_;
    TextSetter setter_;
    Paragraph paragraph_;
    double share_above_;
    bool may_split_, may_cut_;
    std::string text_;
    std::optional<TextFlow> flow_;
    Paragraph::Outline outline_; ///< once it is placed, if anything is in its way
    bool is_placed_ = false;
};

std::unique_ptr<Content> make_text(Attributes& attributes) {
    std::string text = attributes.scope().print(*attributes.node("text"), *attributes.origin());
    if (std::ranges::all_of(text, [](unsigned char c) { return c <= ' '; })) return nullptr;
    const auto is_on = [&](std::string_view key) {
        return attributes.has_own(key) && attributes.value(key) == true;
    };
    TextSetter setter(attributes);
    if (setter.sizes().max > largest_numbering) attributes.origin()->unnumbered.reset();
    if (attributes.has_own("pips") ? is_on("pips") : attributes.origin()->field == "cost")
        setter.read_pips();
    if (is_on("vertical")) setter.set_vertical();
    if (is_on("same_size")) setter.share_size(attributes.element());
    auto paragraph = setter.paragraph(text);
    if (!paragraph) return nullptr;
    paragraph->style().wrap = attributes.value("wrap") != false;
    const bool is_curved = attributes.has_own("along") && !attributes.value("along").is_nothing();
    // Each letter on a curve is a thing of its own to draw and to check.
    if (is_curved && !attributes.scope().budget().spend(FaceBudget::Use::elements,
                                                        std::ssize(text) * curved_byte_cost,
                                                        attributes.origin()->place))
        return nullptr;
    if (is_curved) return curved_text(attributes, std::move(setter), std::move(*paragraph));
    auto content = std::make_unique<TextContent>(attributes, std::move(setter),
                                                 std::move(*paragraph), std::move(text));
    return is_on("vertical") ? vertical_text(std::move(content)) : std::move(content);
}

} // namespace

const ElementType& text_element() {
    static const std::vector<Key> own{
        {"text", form::content, "[Card text](card-text.md), with `{...}` filled in.",
         Needed{R"(text = "...")"}},
        {"wrap", form::choice,
         "`false` keeps each typed line whole. `anywhere` also splits a word, such as a link, that "
         "no shrinking would fit.",
         OneOf{"true false anywhere"}, Default{true}},
        {"cut", form::flag,
         "`true` cuts a text that does not fit and ends it with \u2026, so that `text-overflow` is "
         "only a warning.",
         Default{false}},
        {"same_size", form::flag,
         "`true` sets it at one size on all of the deck's cards: the largest that fits them all.",
         Default{false}},
        {"around", form::ids,
         "The ids of elements that its lines [flow round](typography.md#round-a-badge)."},
        {"around_gap", form::length, "How far they keep from those. `%` is of the size.",
         Default{"1mm"}},
        {"inside", form::flag,
         "`true` keeps its lines [inside its own shape](typography.md#inside-a-shape).",
         Default{false}},
        {"along", form::curve,
         "Its one line [follows](typography.md#along-a-curve) the `top` or `bottom` of the ellipse "
         "in its box, or an SVG path in the units of `view`."},
        {"vertical", form::flag,
         "`true` sets it in [columns from the right](typography.md#japanese), as Japanese is.",
         Default{false}},
        {"pips", form::flag,
         "`true` reads `2RR` as the [symbols](card-text.md#symbols) `{2}{R}{R}`.",
         Otherwise{"`true` for the field `cost`"}}};
    static const ElementType type{"text", styled_element_keys(own), make_text};
    return type;
}

} // namespace playproof::layout
